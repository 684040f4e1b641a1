// @ts-check
// Turns the service's events into the page's. The browser's hit test has the last word on a press.

import { work } from "./controls.js";
import { ElementTarget } from "./elements.js";

/** @import { Point, Target } from "./types.js" */

export class Dispatcher {
  /** What is looked at. @type {Target | null} */ target = null;
  #client;

  /** @param {EventTarget} client It gets every event too. */
  constructor(client) {
    this.#client = client;
  }

  /** @param {Target | null} target */
  look(target) {
    const before = this.target;
    const after = target?.isUsable() ? target : null;
    this.target = after;
    if (before?.thing instanceof Element) before.thing.removeAttribute("data-gaze-focus");
    if (after?.thing instanceof Element) after.thing.setAttribute("data-gaze-focus", "");
    if (before) this.notify("leave", before);
    if (after) this.notify("enter", after);
  }

  /**
   * Gives whether the press reached its target.
   * @param {string} kind "dwell" or "blink". @param {Target} target @param {Point} anchor
   */
  press(kind, target, anchor) {
    const point = target.isUsable() && target.reach(anchor);
    if (!point) return false;
    if (kind === "dwell" && target instanceof ElementTarget && target.isControl) this.#work(target, point);
    else this.notify(kind, target, point);
    return true;
  }

  /**
   * Gives false if a listener prevented the default.
   * @param {string} kind @param {Target | null} target @param {Point | null} [anchor]
   */
  notify(kind, target, anchor = null) {
    const type = `gaze${kind}`;
    const thing = target ? target.thing : document;
    const detail = { target: target?.thing ?? null, part: target?.part, anchor };
    const init = { detail, bubbles: true, composed: true, cancelable: true };
    let isUnprevented = true;
    try {
      if (thing instanceof EventTarget) isUnprevented = thing.dispatchEvent(new CustomEvent(type, init));
      else if (thing.isObject3D) thing.dispatchEvent({ type, part: detail.part, anchor });
      else if (typeof thing.emit === "function") thing.emit(type, detail);
    } catch (error) {
      reportError(error); // as the browser does with a listener of its own
    }
    return this.#client.dispatchEvent(new CustomEvent(type, init)) && isUnprevented;
  }

  /** A listener that clicks the control itself has done the work. @param {ElementTarget} target @param {Point} point */
  #work(target, point) {
    let isClicked = false;
    const noteClick = () => (isClicked = true);
    target.thing.addEventListener("click", noteClick, true);
    const isWanted = this.notify("dwell", target, point);
    target.thing.removeEventListener("click", noteClick, true);
    if (isWanted && !isClicked && target.isUsable()) work(target.thing, target.part, point);
  }
}

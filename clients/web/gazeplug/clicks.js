// @ts-check
// Real clicks. People look at what they click, which shows the tracker's drift, and the click uses up their look.

import { isInControl } from "./controls.js";
import { isDisabled, lineage } from "./dom.js";

/** @import { Session } from "./session.js" */

/** A key that has no shape. A hint for it uses up the look, and teaches nothing. */
export const UNMARKED = "gazeplug: unmarked";

/** @param {Session} session @param {AbortSignal} signal Ends its listening. */
export function watchClicks(session, signal) {
  /** @param {PointerEvent} event */
  const hint = (event) => {
    const element = elementOf(event);
    if (!element || event.button !== 0) return;
    const key = session.scene.keyOf(session.scene.targetAt(element, [event.clientX, event.clientY]));
    if (key !== null || takesClicks(element)) session.hint(key ?? UNMARKED);
  };
  /** @param {MouseEvent} event */
  const switchRest = (event) => {
    const button = lineage(elementOf(event)).find((each) => each.hasAttribute("data-gaze-rest"));
    if (button && !isDisabled(button)) session.rest(!session.resting, true);
  };
  // A dwell must not fire while the button is held. A finger that comes down may only scroll.
  const options = { signal, capture: true };
  addEventListener("pointerdown", (event) => event.pointerType !== "touch" && hint(event), options);
  addEventListener("pointerup", (event) => event.pointerType === "touch" && hint(event), options);
  addEventListener("click", switchRest, options);
}

/** What a player's own event has reached. @param {Event} event */
function elementOf(event) {
  const [element] = event.composedPath();
  return event.isTrusted && element instanceof Element ? element : null;
}

/** A click on bare ground, as a shot that misses, says nothing. @param {Element} element */
function takesClicks(element) {
  const hasHandler = lineage(element).some((each) => /** @type {HTMLElement} */ (each).onclick);
  return isInControl(element) || hasHandler || getComputedStyle(element).cursor === "pointer";
}

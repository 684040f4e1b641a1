// @ts-check
// gazeplug's web client. It tells `gazeplug serve` where the page's objects are, and turns its answers into
// events. Copy this file with the folder `gazeplug` beside it. docs/web.md is its manual.

import { Boxes } from "./gazeplug/boxes.js";
import { UNMARKED } from "./gazeplug/clicks.js";
import { Numbering } from "./gazeplug/naming.js";
import { Session } from "./gazeplug/session.js";
import { Shapes } from "./gazeplug/shapes.js";

/** @import { Camera, Object3D } from "three" */
/** @import { Item } from "./gazeplug/shapes.js" */
/** @import { Key, Layer, Settings } from "./gazeplug/types.js" */
/**
 * @typedef {object} Options
 * @property {number | "never"} [dwell] Seconds, for objects that state none.
 * @property {number} [certainty]
 * @property {boolean} [markers] Whether the service may ask with markers.
 * @property {boolean} [controls] Find the standard controls, and work them as a click would.
 * @property {boolean} [restButton] Show a button that lets the player rest and wake.
 * @property {boolean} [needsFocus] False for a game that sits beside other programs.
 * @property {boolean} [feedback] False if you draw `focus.ring`, `focus.markers` and `status` yourself.
 * @property {boolean} [notices] False if you show only `status` yourself.
 */

/**
 * It connects at once, and again whenever the service comes back. It dispatches `connect` then, `change` for
 * each answer or new condition, and every gaze event.
 */
export class Gaze extends EventTarget {
  /** Resolves once the service has first let the page in. `needsCalibration` is known from then on. @type {Promise<void>} */
  ready = new Promise((resolve) => this.addEventListener("connect", () => resolve(), { once: true }));

  #session;
  #numbering = new Numbering();
  /** By canvas. @type {Map<Element, Boxes>} */ #boxes = new Map();

  /** @param {Options & {url?: string, token?: string}} [options] Only the service's own pages need a `token`. */
  constructor({ url = "ws://127.0.0.1:4245", token, markers = true, ...options } = {}) {
    super();
    this.#session = new Session(this, url, token);
    this.set({ markers, ...options });
    this.connect();
  }

  /** The latest answer; null while there is no service. */
  get focus() {
    return this.#session.focus;
  }

  /** "ready", or why gaze does not work. */
  get condition() {
    return this.#session.condition;
  }

  /** A sentence for the player about the condition, or an empty one. */
  get status() {
    return this.#session.status;
  }

  /** Whether the tracker gives no gaze until `calibrate("full")` has run. */
  get needsCalibration() {
    return this.#session.needsCalibration;
  }

  /** Whether the pointer stands in for the eyes. */
  get isPointer() {
    return this.#session.connection.welcome?.pointer ?? false;
  }

  /** What is looked at, or null. */
  get target() {
    return this.#session.dispatcher.target?.thing ?? null;
  }

  /** Which part or instance of the target, if it has any. */
  get part() {
    return this.#session.dispatcher.target?.part;
  }

  /** The point on the target that is nearest to the gaze. */
  get anchor() {
    return this.focus?.anchor ?? null;
  }

  /** What may be looked at, likeliest first. */
  get candidates() {
    return this.#ranked(this.focus?.candidates).map(({ value, ...what }) => ({ ...what, probability: value }));
  }

  /** What draws the eye, most first, if the service has a map. */
  get importance() {
    return this.#ranked(this.focus?.importance).map(({ value, ...what }) => ({ ...what, importance: value }));
  }

  /** While true, gaze presses only rest buttons and objects that wake. */
  get resting() {
    return this.#session.resting;
  }

  set resting(resting) {
    this.#session.rest(Boolean(resting), false);
  }

  /** Change options during play. @param {Options} options */
  set({ controls, restButton, needsFocus, feedback, notices, ...settings }) {
    const session = this.#session;
    if (controls !== undefined) session.scene.findControls(controls);
    if (restButton !== undefined) session.scene.restButtons.floats = restButton;
    if (needsFocus !== undefined) session.activity.needsFocus = needsFocus;
    if (feedback !== undefined) session.showsFeedback = feedback;
    if (notices !== undefined) session.showsStatus = notices;
    session.set(settings);
  }

  /** Say that a switch was pressed. What is looked at gets its `gazedwell` without waiting. */
  press() {
    this.#session.press();
  }

  /**
   * Say that the player chose a thing by hand. Clicks on targets are reported without this.
   * @param {unknown} thing @param {string | number} [part]
   */
  hint(thing, part) {
    if (thing !== null && thing !== undefined) this.#session.hint(this.#session.scene.keyOfThing(thing, part) ?? UNMARKED);
  }

  /**
   * Show one dot to look at or, with "full", a whole calibration. It waits until the page is connected and in front.
   * @param {"recentre" | "full" | "cancel"} [how]
   * @returns Its last step, or null if it was cancelled or the service was lost.
   */
  calibrate(how = "recentre") {
    return this.#session.calibration.begin(how);
  }

  /**
   * Mark a three.js object, whose meshes count as their bounding boxes. It gets the same events as elements.
   * @param {Object3D} object
   * @param {Camera} camera
   * @param {Element} canvas
   * @param {Settings | null} [settings] With null it only hides what is behind it.
   */
  add(object, camera, canvas, settings = {}) {
    if (!object?.isObject3D || !camera?.isCamera || !(canvas instanceof Element)) {
      throw new TypeError(`gazeplug: add needs a three.js object, its camera and its canvas, for "${object?.name}".`);
    }
    for (const other of this.#boxes.values()) if (other.canvas !== canvas) other.remove(object);
    const boxes = this.#boxes.get(canvas) ?? new Boxes(canvas, this.#numbering);
    if (!this.#boxes.has(canvas)) this.addLayer(boxes);
    this.#boxes.set(canvas, boxes);
    boxes.add(object, camera, settings);
  }

  /** @param {Object3D} object */
  remove(object) {
    for (const [canvas, boxes] of this.#boxes) {
      boxes.remove(object);
      if (!boxes.isEmpty) continue;
      this.#boxes.delete(canvas);
      this.#session.scene.remove(boxes);
    }
  }

  /**
   * Mark things on a canvas by 2D shapes.
   * @param {HTMLCanvasElement} canvas
   * @param {() => Iterable<Item>} list Gives what is shown now, from back to front. It is called about ten times a second.
   * @param {{width: number, height: number}} [units] The canvas's size as the shapes count it, if not in its pixels.
   * @returns A function that takes them away.
   */
  addShapes(canvas, list, units = canvas) {
    if (!(canvas instanceof Element) || typeof list !== "function") {
      throw new TypeError("gazeplug: addShapes needs a canvas, and a function that lists its shapes.");
    }
    return this.addLayer(new Shapes(canvas, list, units, this.#numbering));
  }

  /** For modules such as the item buffer. Gives a function that takes the layer away. @param {Layer} layer */
  addLayer(layer) {
    this.#session.scene.add(layer);
    return () => this.#session.scene.remove(layer);
  }

  /** Ask for gaze again, after the player has taken it back. */
  connect() {
    this.#session.connect();
  }

  close() {
    this.#session.close();
  }

  /** @param {[Key, number][]} [pairs] */
  #ranked(pairs = []) {
    return pairs.flatMap(([key, value]) => {
      const found = this.#session.scene.find(key);
      return found ? [{ target: found.thing, part: found.part, value }] : [];
    });
  }
}

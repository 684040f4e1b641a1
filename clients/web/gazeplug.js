// @ts-check
// gazeplug's web client. It tells `gazeplug serve` where the page's objects are, and turns its answers into
// events. Elements with `data-gaze` get gazeenter, gazeleave, gazedwell, gazeunsure and gazeblink.

import { Overlay } from "./overlay.js";

/** @typedef {[number, number]} Point */
/** @typedef {{dwell?: number | "never", repeat?: number, certainty?: number, tags?: string[]}} Settings */
/** @typedef {{phase: string, message: string, target: Point | null, closing: number}} CalibrationStep */
/**
 * An answer of the service. Positions are CSS pixels from the viewport's top left, and targets are keys.
 * @typedef {object} Focus
 * @property {Point | null} point
 * @property {Point | null} ring
 * @property {number} progress
 * @property {number} degree
 * @property {"looking" | "away" | "absent"} presence
 * @property {string} status
 * @property {{kind: string, target: number | null}[]} events
 * @property {{target: number, point: Point, box: number[], line_start: Point | null, colour: number[]}[]} markers
 * @property {boolean} wants_shapes
 * @property {CalibrationStep} [calibration]
 */
/** @typedef {{elements: number[]}} Matrix */
/**
 * The parts of a three.js `Object3D` that are used.
 * @typedef {object} Object3D
 * @property {Object3D | null} parent
 * @property {boolean} [isScene]
 * @property {boolean} visible
 * @property {Matrix} matrixWorld
 * @property {{boundingBox: {min: Iterable<number>, max: Iterable<number>} | null, computeBoundingBox(): void}} [geometry]
 * @property {(visit: (part: Object3D) => void) => void} traverseVisible
 * @property {(event: {type: string}) => void} dispatchEvent
 */
/** @typedef {{camera: {projectionMatrix: Matrix, matrixWorldInverse: Matrix}, canvas: Element}} View */

const RETRY_MS = 1000;
const PERIOD_MS = 30; // between frames that are sent, unless markers or a dot are moving
const STALE_MS = 150; // shapes are sent at least this often
const NEAR_DEGREES = 9; // elements this close to the gaze are tested for being covered, the nearest first
const MOST_TESTED = 9;
const SAMPLES = [[0.5, 0.5], [0.15, 0.15], [0.85, 0.85], [0.85, 0.15], [0.15, 0.85]];
const ZOOMS = [5, 4, 3, 2.5, 2, 1.75, 1.5, 1.25, 1.1, 1, 0.9, 0.8, 0.75, 2 / 3, 0.5, 1 / 3, 0.25];

/** It connects at once, and again whenever the service comes back. It dispatches `change` for each answer. */
export class Gaze extends EventTarget {
  /** The latest answer; null while there is no service. @type {Focus | null} */
  focus = null;
  /** What is looked at. @type {Element | Object3D | null} */
  target = null;
  /** Whether the tracker gives no gaze until `calibrate` has run. */
  needsCalibration = false;

  #options;
  #overlay;
  #placement = new Placement();
  #stop = new AbortController();
  /** @type {WebSocket | null} */ #socket = null;
  /** @type {WeakMap<object, number>} */ #keys = new WeakMap();
  /** @type {Map<number, {thing: Element | Object3D, settings: string}>} */ #known = new Map();
  /** @type {Map<Object3D, View & {settings: Settings | null}>} */ #objects = new Map();
  /** @type {Record<string, unknown>} */ #pending = {};
  /** @type {((step: CalibrationStep | null) => void) | null} */ #calibrated = null;
  #lastKey = 0;
  #seq = 0;
  #sent = -Infinity;
  #scanned = -Infinity;
  #ready = false;
  #sendsPointer = false;

  /**
   * @param {object} [options]
   * @param {string} [options.url]
   * @param {string} [options.token] Not needed on a page whose origin the user has allowed.
   * @param {number} [options.dwell] Seconds, for objects that state none.
   * @param {number} [options.certainty]
   * @param {boolean} [options.markers] Whether the service may ask with markers.
   * @param {boolean} [options.feedback] False if you draw `focus.ring` and `focus.markers` yourself.
   */
  constructor({ url = "ws://127.0.0.1:4245", token, dwell, certainty, markers = true, feedback = true } = {}) {
    super();
    this.#options = { url, token, feedback, settings: { dwell, certainty, markers } };
    this.#overlay = new Overlay();
    addEventListener("pointermove", (event) => this.#placement.see(event), { signal: this.#stop.signal });
    this.#connect();
    requestAnimationFrame(this.#frame);
  }

  /** Change settings during play. @param {{dwell?: number, certainty?: number, markers?: boolean}} settings */
  set(settings) {
    Object.assign(this.#options.settings, settings);
    Object.assign(this.#pending, settings);
  }

  /**
   * Mark a three.js object, whose meshes count as their bounding boxes. It gets the same events as elements.
   * @param {Object3D} object
   * @param {View["camera"]} camera
   * @param {Element} canvas
   * @param {Settings | null} [settings] With null it only hides what is behind it.
   */
  add(object, camera, canvas, settings = {}) {
    this.#objects.set(object, { camera, canvas, settings });
  }

  /** @param {Object3D} object */
  remove(object) {
    this.#objects.delete(object);
  }

  /**
   * Show one dot to look at or, with "full", a whole calibration.
   * @param {"recentre" | "full"} [how]
   * @returns {Promise<CalibrationStep | null>} Its last step, or null if there is no service.
   */
  calibrate(how = "recentre") {
    this.#calibrated?.(null);
    if (!this.focus) return Promise.resolve(null);
    this.#pending.calibrate = how;
    return new Promise((resolve) => (this.#calibrated = resolve));
  }

  close() {
    this.#stop.abort();
    this.#socket?.close();
    this.#overlay.remove();
  }

  #connect() {
    if (this.#stop.signal.aborted) return;
    const { url, token, settings } = this.#options;
    const socket = (this.#socket = new WebSocket(url));
    socket.onopen = () => socket.send(JSON.stringify({ protocol: 1, token, ...settings, ...this.#placement.now() }));
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = () => {
      this.#ready = false;
      this.#known.clear();
      this.#look(null);
      this.#finish(null);
      this.#show(null);
      setTimeout(() => this.#connect(), RETRY_MS);
    };
  }

  /** One frame is under way at a time. @param {number} time */
  #frame = (time) => {
    if (this.#stop.signal.aborted) return;
    requestAnimationFrame(this.#frame);
    if (!this.#ready || this.#socket?.readyState !== WebSocket.OPEN) return;
    if (time < this.#sent + PERIOD_MS && !this.focus?.markers.length && !this.focus?.calibration) return;
    this.#sent = time;
    const message = { seq: ++this.#seq, ...this.#pending };
    if (!this.focus || this.focus.wants_shapes || time > this.#scanned + STALE_MS) {
      Object.assign(message, this.#placement.now(), this.#scan());
      this.#scanned = time;
    }
    if (this.#sendsPointer) Object.assign(message, { pointer: this.#placement.pointer });
    this.#socket.send(JSON.stringify(message));
    this.#pending = {};
    this.#ready = false;
  };

  /** @param {Focus & {error?: string, protocol?: number, pointer?: boolean, needs_calibration?: boolean}} message */
  #hear(message) {
    this.#ready = true;
    if (message.error) {
      console.warn(`gazeplug: ${message.error}`);
      if (!this.focus?.calibration) this.#finish(null);
    } else if (message.protocol) {
      this.#sendsPointer = Boolean(message.pointer);
      this.needsCalibration = Boolean(message.needs_calibration);
    } else {
      this.#show(message);
      if (["done", "failed"].includes(message.calibration?.phase ?? "")) this.#finish(message.calibration ?? null);
      for (const { kind, target } of message.events) this.#deliver(kind, target);
    }
  }

  /** @param {string} kind @param {number | null} key */
  #deliver(kind, key) {
    const known = this.#known.get(key ?? 0)?.thing;
    // The page may have changed since its shapes were sent.
    const thing = known && (known instanceof Element ? isUsable(known) : isInScene(known)) ? known : null;
    if (kind === "enter" || kind === "leave") this.#look(kind === "enter" ? thing : null);
    else if (thing || kind === "blink") notify(thing ?? document, kind);
  }

  /** @param {Element | Object3D | null} thing */
  #look(thing) {
    const before = this.target;
    this.target = thing;
    if (before instanceof Element) before.removeAttribute("data-gaze-focus");
    if (thing instanceof Element) thing.setAttribute("data-gaze-focus", "");
    if (before) notify(before, "leave");
    if (thing) notify(thing, "enter");
  }

  /** @param {CalibrationStep | null} step */
  #finish(step) {
    this.needsCalibration &&= step?.phase !== "done";
    this.#calibrated?.(step);
    this.#calibrated = null;
  }

  /** @param {Focus | null} focus */
  #show(focus) {
    this.focus = focus;
    if (!this.#stop.signal.aborted) this.#overlay.draw(focus?.calibration || this.#options.feedback ? focus : null);
    this.dispatchEvent(new Event("change"));
  }

  /** The shapes, and the changes to objects' settings. */
  #scan() {
    /** @type {[number, Settings | null][]} */ const objects = [];
    const gone = new Set(this.#known.keys());
    /** @param {Element | Object3D} thing @param {Settings} settings */
    const keyOf = (thing, settings) => {
      const key = this.#keys.get(thing) ?? ++this.#lastKey;
      const text = `${settings.dwell} ${settings.repeat} ${settings.certainty} ${settings.tags}`;
      if (this.#known.get(key)?.settings !== text) {
        this.#keys.set(thing, key);
        this.#known.set(key, { thing, settings: text });
        objects.push([key, settings]);
      }
      gone.delete(key);
      return key;
    };
    const shapes = [...this.#objects].flatMap(([object, view]) =>
      isInScene(object) ? boxesOf(object, view, view.settings && keyOf(object, view.settings)) : [],
    );
    const canvases = new Set([...this.#objects.values()].map((view) => view.canvas));
    const rects = rectsOf(keyOf, this.focus, canvases);
    for (const key of gone) {
      this.#known.delete(key);
      objects.push([key, null]);
    }
    return { shapes, rects, objects };
  }
}

/** @param {EventTarget | Object3D} thing @param {string} kind */
function notify(thing, kind) {
  if (thing instanceof EventTarget) thing.dispatchEvent(new Event(`gaze${kind}`, { bubbles: true }));
  else thing.dispatchEvent({ type: `gaze${kind}` });
}

/** @param {Element} element */
function isDisabled(element) {
  return element.matches(":disabled") || element.closest("[aria-disabled=true], [inert]") !== null;
}

/** @param {Element} element */
function isUsable(element) {
  const box = clipped(element.getBoundingClientRect(), element);
  return !isDisabled(element) && SAMPLES.some((at) => element.contains(hit(box, at)));
}

/** The topmost element at fractions of a box. @param {DOMRect} box @param {number[]} at */
function hit(box, [x, y]) {
  return box.width > 0 && box.height > 0 ? document.elementFromPoint(box.x + x * box.width, box.y + y * box.height) : null;
}

/** What the viewport and scrolling ancestors leave of an element's box. @param {DOMRect} box @param {Element} element */
function clipped(box, element) {
  let [left, top, right, bottom] = [0, 0, innerWidth, innerHeight];
  for (let each = /** @type {Element | null} */ (element); each && each !== document.body; each = each.parentElement) {
    const style = getComputedStyle(each);
    if (each === element || style.overflow !== "visible") {
      const its = each === element ? box : each.getBoundingClientRect();
      [left, top] = [Math.max(left, its.left), Math.max(top, its.top)];
      [right, bottom] = [Math.min(right, its.right), Math.min(bottom, its.bottom)];
    }
    if (style.position === "fixed") break;
  }
  return new DOMRect(left, top, Math.max(right - left, 0), Math.max(bottom - top, 0));
}

/**
 * The marked elements in the viewport. A disabled one stays an object that never fires, so that a look at it
 * is not taken for one at its neighbour. Hit tests are slow, so only those near the gaze get them.
 * @param {(element: Element, settings: Settings) => number} keyOf
 * @param {Focus | null} focus
 * @param {Set<Element>} canvases
 */
function rectsOf(keyOf, focus, canvases) {
  const [x, y] = focus?.point ?? [Infinity, Infinity];
  const [width, height] = [innerWidth, innerHeight];
  const shown = [];
  for (const element of document.querySelectorAll("[data-gaze]")) {
    const box = element.getBoundingClientRect();
    if (box.width && box.height && box.right > 0 && box.bottom > 0 && box.x < width && box.y < height) {
      const gap = Math.hypot(Math.max(box.x - x, 0, x - box.right), Math.max(box.y - y, 0, y - box.bottom));
      shown.push({ element, box, gap, covered: false });
    }
  }
  /** @type {Set<Element>} */ const covers = new Set();
  const near = shown.filter(({ gap }) => gap < NEAR_DEGREES * (focus?.degree ?? 0));
  for (const each of near.sort((a, b) => a.gap - b.gap).slice(0, MOST_TESTED)) {
    each.box = clipped(each.box, each.element);
    const hits = SAMPLES.slice(0, each.gap ? 1 : undefined).map((at) => hit(each.box, at));
    each.covered = !hits.some((top) => each.element.contains(top)) && !isUsable(each.element);
    for (const top of each.covered ? [] : hits) {
      if (top && !each.element.contains(top) && !top.contains(each.element)) covers.add(top);
    }
  }
  const top = canvases.size && focus?.point ? document.elementFromPoint(x, y) : null;
  if (top && ![...canvases].some((canvas) => top.contains(canvas))) covers.add(top);
  /** @param {Element | null} element @param {DOMRect} box */
  const row = (element, { x, y, width, height }) => {
    const key = element && keyOf(element, settingsOf(element));
    return [key, Math.round(x), Math.round(y), Math.round(width), Math.round(height)];
  };
  return [
    ...shown.filter(({ covered }) => !covered).map(({ element, box }) => row(element, box)),
    ...[...covers].map((cover) => row(cover.closest("[data-gaze]"), cover.getBoundingClientRect())),
  ];
}

/** @param {Element} element @returns {Settings} */
function settingsOf(element) {
  const dwell = element.getAttribute("data-gaze-dwell");
  return {
    dwell: dwell === "never" || isDisabled(element) ? "never" : number(dwell),
    repeat: number(element.getAttribute("data-gaze-repeat")),
    certainty: number(element.getAttribute("data-gaze-certainty")),
  };
}

/** @param {string | null} text */
function number(text) {
  return text && parseFloat(text) >= 0 ? parseFloat(text) : undefined;
}

/** @param {Object3D} object @returns {boolean} */
function isInScene(object) {
  return object.visible && (object.parent ? isInScene(object.parent) : Boolean(object.isScene));
}

/** @param {Object3D} object @param {View} view @param {number | null} key */
function boxesOf(object, { camera, canvas }, key) {
  const { x, y, width, height } = canvas.getBoundingClientRect();
  const [shiftX, shiftY] = [(2 * x + width) / innerWidth - 1, 1 - (2 * y + height) / innerHeight];
  const place = [width / innerWidth, 0, 0, 0, 0, height / innerHeight, 0, 0, 0, 0, 1, 0, shiftX, shiftY, 0, 1];
  const toClip = product(product(place, camera.projectionMatrix.elements), camera.matrixWorldInverse.elements);
  /** @type {unknown[]} */ const rows = [];
  object.traverseVisible(({ geometry, matrixWorld }) => {
    if (geometry && !geometry.boundingBox) geometry.computeBoundingBox();
    const [low, high] = [[...(geometry?.boundingBox?.min ?? [])], [...(geometry?.boundingBox?.max ?? [])]];
    if (Number.isFinite(low[0])) rows.push([key, low, high, product(toClip, matrixWorld.elements)]);
  });
  return rows;
}

/** Of 4×4 matrices in GL's order. @param {number[]} a @param {number[]} b */
function product(a, b) {
  return b.map((_, at) => {
    const [row, column] = [at % 4, at - (at % 4)];
    return a[row] * b[column] + a[row + 4] * b[column + 1] + a[row + 8] * b[column + 2] + a[row + 12] * b[column + 3];
  });
}

/** Where the viewport is on the monitor. A browser states that only in pointer events; till then it is inferred. */
class Placement {
  /** @type {Point | null} */ pointer = null;
  /** @type {{sizes: string, client: Point, screen: Point, zoom?: number} | null} */ #seen = null;

  /** @param {PointerEvent} event */
  see(event) {
    if (!event.isTrusted) return;
    /** @type {Point} */ const client = [event.clientX, event.clientY];
    /** @type {Point} */ const inWindow = [event.screenX - screenX, event.screenY - screenY];
    this.pointer = client;
    if (this.#seen?.sizes !== sizes()) this.#seen = { sizes: sizes(), client, screen: inWindow };
    else if (Math.abs(client[0] - this.#seen.client[0]) > 200) {
      this.#seen.zoom = (inWindow[0] - this.#seen.screen[0]) / (client[0] - this.#seen.client[0]);
    }
  }

  now() {
    const seen = this.#seen?.sizes === sizes() ? this.#seen : null;
    const { scale = 1, offsetLeft = 0, offsetTop = 0 } = visualViewport ?? {};
    // Chromium counts the screen in units that ignore the page's zoom, and does not state that zoom.
    const outermost = window.top === window;
    /** @param {number} zoom */
    const fits = (zoom) =>
      innerWidth * zoom <= outerWidth + zoom && innerHeight * zoom <= outerHeight + zoom &&
      Math.abs(((4 * devicePixelRatio) / zoom + 0.5) % 1 - 0.5) < 0.02;
    const zoom = seen?.zoom ?? ((outermost && ZOOMS.find(fits)) || 1) * scale;
    const [width, height] = [innerWidth * zoom, innerHeight * zoom];
    const spare = outerWidth - width / scale;
    const border = spare < 24 ? spare / 2 : 0; // more than that is a side panel
    const [left, top] = seen
      ? seen.screen.map((at, axis) => at - seen.client[axis] * zoom)
      : [border - offsetLeft * zoom, outerHeight - height / scale - border - offsetTop * zoom];
    // A task bar moves the corner of what is available, but not that of the main monitor.
    const { availLeft = 0, availTop = 0 } = /** @type {{availLeft?: number, availTop?: number}} */ (screen);
    const corner = [[availLeft, screen.width - screen.availWidth], [availTop, screen.height - screen.availHeight]];
    return {
      size: [innerWidth || 1, innerHeight || 1],
      window: [screenX + left, screenY + top, width, height],
      monitor: [...corner.map(([at, bar]) => (at >= 0 && at <= bar ? 0 : at)), screen.width, screen.height],
    };
  }
}

function sizes() {
  const { scale, offsetLeft, offsetTop } = visualViewport ?? {};
  return [innerWidth, innerHeight, outerWidth, outerHeight, devicePixelRatio, scale, offsetLeft, offsetTop].join();
}

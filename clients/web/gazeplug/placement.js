// @ts-check
// Where the viewport is on the monitor. Firefox states that. Other browsers do so only in pointer events,
// and until one comes it is inferred from the window's sizes.

/** @import { Point } from "./types.js" */
/** @typedef {{corner: Point, zoom: number, isSure: boolean}} Place `corner` is from the window's, in screen units. */

const ZOOMS = [5, 4, 3, 2.5, 2, 1.75, 1.5, 1.25, 1.1, 1, 0.9, 0.8, 0.75, 2 / 3, 0.5, 1 / 3, 0.25];
// In screen units. More room than this beside or above a page is a panel, which may be on either side.
const WIDEST_BORDERS = 24;
const TALLEST_BARS = 200;
const USUAL_BARS = 90;
const SHORTEST_MOVE = 80; // pixels of the pointer's, from which the zoom can be told

export class Placement {
  /** Null outside the window. @type {Point | null} */ pointer = null;
  /** @type {{layout: string, client: Point, inWindow: Point, moved: number, zoom?: number} | null} */ #seen = null;

  /** @param {AbortSignal} signal Ends its listening. */
  constructor(signal) {
    const options = { signal, capture: true, passive: true };
    addEventListener("pointermove", (event) => this.#see(event), options);
    addEventListener("pointerover", (event) => this.#see(event), options);
    document.documentElement.addEventListener("pointerleave", () => (this.pointer = null), { signal });
  }

  /** The protocol's fields. */
  now() {
    const { corner, zoom, isSure } = this.#place();
    const { innerWidth, innerHeight } = window;
    return {
      size: [innerWidth || 1, innerHeight || 1],
      window: [screenX + corner[0], screenY + corner[1], innerWidth * zoom, innerHeight * zoom],
      monitor: monitor(),
      placed: isSure,
    };
  }

  /** @param {PointerEvent} event */
  #see(event) {
    if (!event.isTrusted || document.pointerLockElement) return;
    /** @type {Point} */ const client = [event.clientX, event.clientY];
    /** @type {Point} */ const inWindow = [event.screenX - screenX, event.screenY - screenY];
    // A drag goes on outside the window, and a frame keeps the events of the pointer in it.
    const isInside = client[0] >= 0 && client[1] >= 0 && client[0] < innerWidth && client[1] < innerHeight;
    this.pointer = isInside && !(event.target instanceof HTMLIFrameElement) ? client : null;
    if (event.type !== "pointermove") return;

    const seen = this.#seen;
    if (seen?.layout !== layout()) {
      this.#seen = { layout: layout(), client, inWindow, moved: SHORTEST_MOVE };
      return;
    }
    const moved = distance(client, seen.client);
    const zoom = distance(inWindow, seen.inWindow) / moved;
    const known = seen.zoom ?? inferred().zoom;
    const drift = distance(inWindow, [
      seen.inWindow[0] + (client[0] - seen.client[0]) * known,
      seen.inWindow[1] + (client[1] - seen.client[1]) * known,
    ]);
    if (seen.zoom && drift > 3 + 0.03 * moved * known) {
      // The page round this frame has scrolled.
      this.#seen = { ...seen, client, inWindow, zoom: undefined, moved: SHORTEST_MOVE };
    } else if (moved > seen.moved) {
      seen.moved = moved;
      seen.zoom = zoom;
    }
  }

  /** @returns {Place} */
  #place() {
    const guess = inferred();
    const seen = this.#seen;
    if (!seen || seen.layout !== layout()) return guess;
    const zoom = seen.zoom ?? guess.zoom;
    /** @type {Point} */ const corner = [
      seen.inWindow[0] - seen.client[0] * zoom,
      seen.inWindow[1] - seen.client[1] * zoom,
    ];
    return { corner, zoom, isSure: guess.isSure || seen.zoom !== undefined || devicePixelRatio === 1 };
  }
}

/** @returns {Place} */
function inferred() {
  const { outermost, frame } = framing();
  const { scale = 1, offsetLeft = 0, offsetTop = 0 } = outermost.visualViewport ?? {};
  const stated = statedCorner();
  if (stated) return { corner: [stated[0] - screenX, stated[1] - screenY], zoom: scale * frame.scale, isSure: scale === 1 };
  const page = outermost === window.top ? ofPage(outermost) : ofForeignFrame(outermost);
  const zoom = page.zoom * scale;
  const left = page.corner[0] + (frame.x - offsetLeft) * zoom;
  const top = page.corner[1] + (frame.y - offsetTop) * zoom;
  return { corner: [left, top], zoom: zoom * frame.scale, isSure: page.isSure };
}

/**
 * Chromium counts the screen in units that ignore the page's zoom, and does not state that zoom.
 * @param {Window} page
 * @returns {Place}
 */
function ofPage({ innerWidth, innerHeight, outerWidth, outerHeight }) {
  const fits = (/** @type {number} */ zoom) =>
    innerWidth * zoom <= outerWidth + zoom && innerHeight * zoom <= outerHeight + zoom;
  const zoom = ZOOMS.find((each) => fits(each) && givesUsualDensity(each)) ?? 1;
  const beside = outerWidth - innerWidth * zoom;
  const bars = outerHeight - innerHeight * zoom;
  const hasPanelBeside = beside >= WIDEST_BORDERS;
  const hasPanelBelow = bars > TALLEST_BARS;
  const top = hasPanelBelow ? USUAL_BARS : bars - (hasPanelBeside ? 0 : beside / 2);
  return { corner: [beside / 2, top], zoom, isSure: fits(zoom) && !hasPanelBeside && !hasPanelBelow };
}

/** A game is most often in the middle of its page. @param {Window} frame @returns {Place} */
function ofForeignFrame({ innerWidth, innerHeight }) {
  const zoom = ZOOMS.filter(givesUsualDensity).sort((a, b) => Math.abs(Math.log(a)) - Math.abs(Math.log(b)))[0] ?? 1;
  const left = (outerWidth - innerWidth * zoom) / 2;
  const top = (USUAL_BARS + outerHeight - innerHeight * zoom) / 2;
  return { corner: [left, top], zoom, isSure: false };
}

/** Monitors are scaled in quarters. @param {number} zoom */
function givesUsualDensity(zoom) {
  const quarters = (4 * devicePixelRatio) / zoom;
  return Math.abs(quarters - Math.round(quarters)) < 0.02;
}

/** The outermost window that this one may read, and where this one lies in it. */
export function framing() {
  const frame = { x: 0, y: 0, scale: 1 };
  let outermost = /** @type {Window} */ (window);
  for (; outermost.frameElement; outermost = outermost.parent) {
    const element = /** @type {HTMLElement} */ (outermost.frameElement);
    const box = element.getBoundingClientRect();
    const style = outermost.parent.getComputedStyle(element);
    const scale = box.width / element.offsetWidth || 1;
    frame.x = box.x + (element.clientLeft + parseFloat(style.paddingLeft) + frame.x) * scale;
    frame.y = box.y + (element.clientTop + parseFloat(style.paddingTop) + frame.y) * scale;
    frame.scale *= scale;
  }
  return { outermost, frame };
}

/** Firefox's, in the page's own pixels, as all of its screen units are. @returns {Point | null} */
function statedCorner() {
  const { mozInnerScreenX: x, mozInnerScreenY: y = 0 } =
    /** @type {{mozInnerScreenX?: number, mozInnerScreenY?: number}} */ (window);
  return x === undefined ? null : [x, y];
}

/** Changes whenever the viewport may have moved within the window. */
function layout() {
  const { outermost, frame } = framing();
  const { scale, offsetLeft, offsetTop } = outermost.visualViewport ?? {};
  const sizes = [innerWidth, innerHeight, outerWidth, outerHeight, devicePixelRatio];
  return [sizes, scale, offsetLeft, offsetTop, Object.values(frame), statedCorner()].join();
}

function monitor() {
  const {
    left,
    top,
    availLeft = 0,
    availTop = 0,
  } = /** @type {Record<string, number | undefined>} */ (/** @type {unknown} */ (screen));
  const { width, height } = screen;
  // A task bar moves the corner of what is available, but not that of the main monitor.
  const edge = (/** @type {number} */ at, /** @type {number} */ bar) => (at >= 0 && at <= bar ? 0 : at);
  return [
    left ?? edge(availLeft, width - screen.availWidth),
    top ?? edge(availTop, height - screen.availHeight),
    width,
    height,
  ];
}

/** @param {Point} a @param {Point} b */
function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

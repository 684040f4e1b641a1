// @ts-check
// Arrows that scroll the page, and each box in it that has more to show.

import { lineage } from "./dom.js";
import { bounds, hasArea, intersection } from "./geometry.js";
import { keyOf } from "./naming.js";
import { Region } from "./region.js";
import { gazeButton } from "./widgets.js";

/** @import { Box } from "./types.js" */
/** @typedef {{region: Region | null, arrows: Map<Direction, HTMLButtonElement>}} Scroller The page has no region. */
/** @typedef {{name: string, label: string, x: number, y: number}} Direction */

/** @type {Direction[]} */
const DIRECTIONS = [
  { name: "up", label: "▲", x: 0, y: -1 },
  { name: "down", label: "▼", x: 0, y: 1 },
  { name: "left", label: "◀", x: -1, y: 0 },
  { name: "right", label: "▶", x: 1, y: 0 },
];
const SIDE = 80; // pixels, unless the box is small
const MARGIN = 6;
const STEP = 0.4; // of the box's side
const REPEAT = "1"; // seconds
const SEARCH_MS = 500;

export class ScrollArrows {
  /** @type {Map<Element, Scroller>} */ #scrollers = new Map();
  #root;
  #searched = -Infinity;

  /** @param {ShadowRoot} root Where the arrows go. */
  constructor(root) {
    this.#root = root;
  }

  /** Gives the regions of the boxes on screen. @param {Element[]} elements @param {Box} screen @param {number} time */
  locate(elements, screen, time) {
    if (time >= this.#searched + SEARCH_MS) {
      this.#searched = time;
      this.#keep(elements.filter(isScroller));
    }
    return [...this.#scrollers.values()].flatMap(({ region }) => (region?.locate(screen) ? [region] : []));
  }

  /** Put the arrows in their places. @param {Box | null} page Null under a modal dialog. */
  place(page) {
    /** @type {Box[]} */ const taken = [];
    for (const [element, { region, arrows }] of this.#scrollers) {
      const pieces = region?.isOnScreen ? region.pieces : [];
      const area = region ? pieces.length && bounds(pieces) : page;
      for (const direction of DIRECTIONS) {
        if (area && canScroll(element, direction)) {
          const box = boxOf(direction, area, taken);
          taken.push(box);
          put(arrows.get(direction) ?? this.#addArrow(element, arrows, direction), box);
        } else {
          arrows.get(direction)?.remove();
          arrows.delete(direction);
        }
      }
    }
  }

  clear() {
    this.#keep([]);
    this.#searched = -Infinity;
  }

  /** @param {Element[]} elements */
  #keep(elements) {
    for (const [element, { arrows }] of this.#scrollers) {
      if (elements.includes(element)) continue;
      for (const arrow of arrows.values()) arrow.remove();
      this.#scrollers.delete(element);
    }
    for (const element of elements.filter((each) => !this.#scrollers.has(each))) {
      const region = element === document.scrollingElement ? null : new Region(element, false);
      this.#scrollers.set(element, { region, arrows: new Map() });
    }
  }

  /** @param {Element} element @param {Scroller["arrows"]} arrows @param {Direction} direction */
  #addArrow(element, arrows, direction) {
    const arrow = gazeButton(direction.label, () => {
      const left = direction.x * STEP * element.clientWidth;
      const top = direction.y * STEP * element.clientHeight;
      element.scrollBy({ left, top, behavior: matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth" });
    });
    arrow.ariaLabel = `Scroll ${direction.name}`;
    arrow.tabIndex = -1;
    arrow.dataset.gazeKey = `${keyOf(element)}/${direction.name}`;
    arrow.dataset.gazeRepeat = REPEAT;
    arrows.set(direction, arrow);
    return this.#root.appendChild(arrow);
  }
}

/** @param {Element} element */
function isScroller(element) {
  if (element.scrollHeight <= element.clientHeight + 1 && element.scrollWidth <= element.clientWidth + 1) return false;
  if (element.matches("select, input") || lineage(element).some((each) => each.hasAttribute("data-gaze-ignore")))
    return false;
  // The body's overflow is the viewport's, unless the root has one of its own.
  const isViewport = element === document.body && getComputedStyle(document.documentElement).overflow === "visible";
  if (isViewport && element !== document.scrollingElement) return false;
  return scrolls(element, "overflowX") || scrolls(element, "overflowY");
}

/** Whether the wheel would scroll it. @param {Element} element @param {"overflowX" | "overflowY"} axis */
function scrolls(element, axis) {
  if (element !== document.scrollingElement) return ["auto", "scroll"].includes(getComputedStyle(element)[axis]);
  return [document.documentElement, document.body].every(
    (each) => !["hidden", "clip"].includes(getComputedStyle(each)[axis]),
  );
}

/** @param {Element} element @param {Direction} direction */
function canScroll(element, { x, y }) {
  const range = y ? element.scrollHeight - element.clientHeight : element.scrollWidth - element.clientWidth;
  if (range <= 1 || !scrolls(element, y ? "overflowY" : "overflowX")) return false;
  // A box that starts at its right or its bottom counts backwards from there.
  const { direction, flexDirection } = getComputedStyle(element);
  const isBackwards = y ? flexDirection === "column-reverse" : (direction === "rtl") !== (flexDirection === "row-reverse");
  const position = (y ? element.scrollTop : element.scrollLeft) + (isBackwards ? range : 0);
  return x + y < 0 ? position > 1 : position < range - 1;
}

/**
 * Up and down lie at the right, away from where lines start.
 * @param {Direction} direction
 * @param {Box} area
 * @param {Box[]} taken
 */
function boxOf({ x, y }, area, taken) {
  const side = Math.min(SIDE, area.width / 2.5, area.height / 2.5);
  const left = x < 0 ? area.x + MARGIN : area.x + area.width - side - MARGIN;
  const top = area.y + MARGIN + ((area.height - side - 2 * MARGIN) * (y + 1)) / 2;
  const box = { x: left, y: top, width: side, height: side };
  while (taken.some((other) => hasArea(intersection(other, box)))) box.x += (x < 0 ? 1 : -1) * (side + MARGIN);
  return box;
}

/** @param {HTMLElement} arrow @param {Box} box */
function put(arrow, box) {
  const sides = { left: box.x, top: box.y, width: box.width, height: box.height };
  for (const [name, value] of Object.entries(sides)) arrow.style.setProperty(name, `${Math.round(value)}px`);
}

// @ts-check
// The part of an element that a click would reach, as the browser's hit test gives it.
// Covers, clips, transforms, dialogs and `inert` therefore need no rules here.

import {
  above,
  asIfClickable,
  contains,
  hitAt,
  isBehindCurtain,
  isFrameExposed,
  isRendered,
  isShown,
  lineage,
} from "./dom.js";
import { bounds, cells, centre, clamp, gap, hasArea, intersection, merged } from "./geometry.js";

/** @import { Box, Point } from "./types.js" */

const DIVISIONS = 8; // of each side, for outlines that are not upright rectangles
const CORNER = 0.16; // of the shorter side: a point so far in from both edges is inside any rounded corner
const EDGE = 2; // pixels
const MOST_COVERS = 8;

export class Region {
  /** The element's box, within the viewport. @type {Box} */
  box = { x: 0, y: 0, width: 0, height: 0 };
  isOnScreen = false;
  /** Whether it was last found on screen, where it had been before. */
  isAtRest = false;
  /** Whether it should be measured again. */
  isStale = true;
  /** Whether it has `pointer-events: none`, and need only be seen. */
  ignoresMouse = false;
  /** The survey's version of the page when it was last checked, or 0 if it has moved since. */
  checkedIn = 0;
  /** How many hit tests it has made. */
  tests = 0;

  #isInline;
  /** Whether it has no area of its own, as when all of its children float. */ #isHollow = false;
  /** @type {"whole" | "part" | "none"} */ #state = "whole";
  /**
   * Of a part: its cells and pieces, when its box was `box`.
   * @type {{box: Box, cells: Box[], reached: Box[], pieces: Box[]}}
   */
  #measured = { box: this.box, cells: [], reached: [], pieces: [] };
  /** What was hit in its place. @type {Set<Element>} */ #covers = new Set();
  #turn = 0;

  /** @param {Element} element @param {boolean} mayIgnoreMouse */
  constructor(element, mayIgnoreMouse) {
    this.element = element;
    this.mayIgnoreMouse = mayIgnoreMouse;
    this.#isInline = element.childElementCount > 0 && getComputedStyle(element).display === "inline";
  }

  /** The boxes that make it up. */
  get pieces() {
    if (this.#state === "part") return this.#measured.pieces.map((piece) => this.#moved(piece));
    return this.#state === "whole" ? [this.box] : [];
  }

  /** Follow the element's box, with no hit test. Gives whether it is on screen. @param {Box} screen */
  locate(screen) {
    const own = this.element.getBoundingClientRect();
    this.#isHollow = !hasArea(own) && isRendered(this.element);
    const box = intersection(this.#isInline || this.#isHollow ? bounds(this.#fragments()) : own, screen);
    const old = this.box;
    const isStill = box.x === old.x && box.y === old.y && box.width === old.width && box.height === old.height;
    const isOnScreen = hasArea(box) && isRendered(this.element);
    this.box = box;
    this.isAtRest = isStill && isOnScreen && this.isOnScreen;
    this.isOnScreen = isOnScreen;
    if (!isOnScreen) this.#state = "whole";
    if (!this.isAtRest) this.checkedIn = 0;
    this.isStale ||= !isOnScreen || (!isStill && this.#state !== "whole");
    return isOnScreen;
  }

  /**
   * Test one point, which is the gaze if that is inside, and measure again if the answer is news.
   * @param {Point} gaze @returns {boolean} Whether it was.
   */
  check(gaze) {
    if (!isShown(this.element)) return this.#hide();
    const point = gap(this.box, gaze) ? this.#nextSample() : gaze;
    return this.#testing(() => {
      const isNews = !this.#isAsKnown(point);
      if (isNews) this.#measure([point]);
      return isNews;
    });
  }

  /** Whether a click would reach any of it now. */
  isExposed() {
    const [piece] = this.pieces;
    if (piece) this.check(centre(piece));
    return this.pieces.length > 0;
  }

  measure() {
    if (isShown(this.element)) this.#testing(() => this.#measure([]));
    else this.#hide();
  }

  /**
   * Where a click at an anchor reaches the element now, if it does.
   * @param {Point} anchor @param {(hit: Element | null) => boolean} isRival Whether something else takes clicks.
   */
  reach(anchor, isRival) {
    if (!isShown(this.element)) return null;
    const point = this.#testing(() => {
      const hit = hitAt(anchor);
      if (this.#isOwn(hit, anchor)) return anchor;
      // The service knows only rectangles, so its anchor may lie just outside a round or slanting edge.
      const isBeside = gap(this.box, anchor) <= EDGE && !above(this.element, anchor) && !isRival(hit);
      const inner = this.#inwards(anchor);
      return isBeside && this.#isOwn(hitAt(inner), inner) ? inner : null;
    });
    return point && isFrameExposed(point) && !isBehindCurtain(this.element, point) ? point : null;
  }

  #hide() {
    const isNews = this.#state !== "none";
    this.#state = "none";
    this.isStale = false;
    return isNews;
  }

  /** @template T @param {() => T} test */
  #testing(test) {
    this.ignoresMouse = this.mayIgnoreMouse && getComputedStyle(this.element).pointerEvents === "none";
    return this.ignoresMouse ? asIfClickable(this.element, test) : test();
  }

  /** @param {Point[]} extra Points to test besides the usual ones. */
  #measure(extra) {
    const fragments = this.#fragments();
    const points = [...extra, ...samplesOf(this.box), ...(fragments.length > 1 ? fragments.map(centre) : [])];
    this.isStale = false;
    this.#covers.clear();
    const reached = points.filter((point) => this.#test(point)).length;
    this.#state = reached === points.length ? "whole" : reached ? "part" : "none";
    if (this.#state !== "part") return;
    const clips = lineage(this.element).filter((each) => getComputedStyle(each).overflow !== "visible");
    const covers = [...this.#covers].filter((each) => !contains(each, this.element)).slice(0, MOST_COVERS);
    const edges = [...fragments, ...[...clips, ...covers].map((each) => each.getBoundingClientRect())];
    const all = cells(
      this.box,
      edges.filter((box) => hasArea(intersection(box, this.box))),
      DIVISIONS,
    );
    const inside = all.filter((cell) => this.#test(centre(cell)));
    this.#measured = { box: this.box, cells: all, reached: inside, pieces: merged(inside) };
  }

  /** @param {Point} point */
  #test(point) {
    const hit = hitAt(point);
    const isOwn = this.#isOwn(hit, point);
    this.tests += 1;
    if (hit && !isOwn) this.#covers.add(hit);
    return isOwn;
  }

  /** A canvas may lie behind the page's own body. @param {Element | null} hit @param {Point} point */
  #isOwn(hit, point) {
    if (contains(this.element, hit)) return true;
    if (!(this.element instanceof HTMLCanvasElement)) return false;
    return above(this.element, point)?.every((each) => contains(each, this.element)) ?? false;
  }

  /** @param {Point} point */
  #isAsKnown(point) {
    const known = this.#covers.size;
    const isReached = this.#test(point);
    if (this.#state !== "part") return isReached === (this.#state === "whole");
    const cell = this.#cellAt(point);
    const isListed = this.#measured.reached.includes(cell);
    if (isReached === isListed) return true;
    // A cell on a slanting edge is partly in and partly out.
    return this.#covers.size === known && this.#test(centre(this.#moved(cell))) === isListed;
  }

  #nextSample() {
    const { cells } = this.#measured;
    const turn = this.#turn++;
    if (this.#state === "part") return centre(this.#moved(cells[Math.floor(((turn * 0.618) % 1) * cells.length)]));
    const samples = samplesOf(this.box);
    return samples[turn % samples.length];
  }

  /** @param {Point} point */
  #cellAt(point) {
    return this.#measured.cells.reduce((a, b) => (gap(this.#moved(b), point) < gap(this.#moved(a), point) ? b : a));
  }

  /** A point near another that was found to be inside. @param {Point} point @returns {Point} */
  #inwards(point) {
    if (this.#state === "part") return centre(this.#moved(this.#cellAt(point)));
    const { x, y, width, height } = this.box;
    const inset = CORNER * Math.min(width, height);
    return [clamp(point[0], x + inset, x + width - inset), clamp(point[1], y + inset, y + height - inset)];
  }

  /** Where a measured box is now. @param {Box} piece @returns {Box} */
  #moved(piece) {
    const then = this.#measured.box;
    const across = this.box.width / then.width;
    const down = this.box.height / then.height;
    const x = this.box.x + (piece.x - then.x) * across;
    const y = this.box.y + (piece.y - then.y) * down;
    return { x, y, width: piece.width * across, height: piece.height * down };
  }

  /** One box for each line of text. An inline element's own leave out what sticks out of them, such as a picture. */
  #fragments() {
    const children = this.#isInline || this.#isHollow ? [...this.element.children] : [];
    return [this.element, ...children].flatMap((each) => [...each.getClientRects()]).filter(hasArea);
  }
}

/** A box's centre, corners and the middles of its sides. @param {Box} box @returns {Point[]} */
function samplesOf(box) {
  const [x, y] = centre(box);
  const shorter = Math.min(box.width, box.height);
  const sideX = box.width / 2 - Math.min(EDGE, shorter / 2);
  const sideY = box.height / 2 - Math.min(EDGE, shorter / 2);
  const cornerX = box.width / 2 - CORNER * shorter;
  const cornerY = box.height / 2 - CORNER * shorter;
  return [
    [x, y],
    [x, y - sideY],
    [x, y + sideY],
    [x - sideX, y],
    [x + sideX, y],
    [x - cornerX, y - cornerY],
    [x + cornerX, y + cornerY],
    [x + cornerX, y - cornerY],
    [x - cornerX, y + cornerY],
  ];
}

// @ts-check
// Boxes and points.

/** @import { Box, Point } from "./types.js" */

/** @param {number} left @param {number} top @param {number} right @param {number} bottom @returns {Box} */
export function between(left, top, right, bottom) {
  return { x: left, y: top, width: Math.max(right - left, 0), height: Math.max(bottom - top, 0) };
}

/** @returns {Box} */
export function viewport() {
  return { x: 0, y: 0, width: innerWidth, height: innerHeight };
}

/** @param {Box} a @param {Box} b */
export function intersection(a, b) {
  const right = Math.min(a.x + a.width, b.x + b.width);
  const bottom = Math.min(a.y + a.height, b.y + b.height);
  return between(Math.max(a.x, b.x), Math.max(a.y, b.y), right, bottom);
}

/** The smallest box round some others. @param {Box[]} boxes */
export function bounds(boxes) {
  const left = Math.min(...boxes.map((box) => box.x));
  const top = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return between(left, top, right, bottom);
}

/** @param {Box} box */
export function hasArea(box) {
  return box.width > 0 && box.height > 0;
}

/** @param {Box} box @returns {Point} */
export function centre(box) {
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** The distance from a box to a point, which is 0 inside it. @param {Box} box @param {Point} point */
export function gap(box, point) {
  const across = Math.max(box.x - point[0], 0, point[0] - box.x - box.width);
  const down = Math.max(box.y - point[1], 0, point[1] - box.y - box.height);
  return Math.sqrt(across * across + down * down);
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/**
 * The cells into which lines cut a box, row by row. Cells less than 2 pixels across are not made.
 * @param {Box} box @param {Box[]} others Their edges are the lines.
 * @param {number} [divisions] Each side is also cut evenly into so many.
 */
export function cells(box, others, divisions = 1) {
  const xs = cuts(
    box.x,
    box.width,
    others.flatMap((other) => [other.x, other.x + other.width]),
    divisions,
  );
  const ys = cuts(
    box.y,
    box.height,
    others.flatMap((other) => [other.y, other.y + other.height]),
    divisions,
  );
  return ys.slice(1).flatMap((bottom, row) => xs.slice(1).map((right, at) => between(xs[at], ys[row], right, bottom)));
}

/** @param {number} start @param {number} length @param {number[]} edges @param {number} divisions */
function cuts(start, length, edges, divisions) {
  const even = Array.from({ length: divisions - 1 }, (_, at) => start + ((at + 1) * length) / divisions);
  const kept = [start, start + length];
  for (const line of [...edges, ...even]) {
    const isInside = line > start && line < start + length;
    if (isInside && kept.every((other) => Math.abs(other - line) >= 2)) kept.push(line);
  }
  return kept.sort((a, b) => a - b);
}

/** The same area in fewer boxes. @param {Box[]} boxes Some of the result of `cells`, in its order. */
export function merged(boxes) {
  /** @param {number} a @param {number} b */
  const same = (a, b) => Math.abs(a - b) < 0.01;
  /** @type {Box[]} */ const runs = [];
  for (const box of boxes) {
    const last = runs.at(-1);
    if (last && same(last.y, box.y) && same(last.x + last.width, box.x)) last.width += box.width;
    else runs.push({ ...box });
  }
  /** @type {Box[]} */ const blocks = [];
  for (const run of runs) {
    const above = blocks.find((it) => same(it.x, run.x) && same(it.width, run.width) && same(it.y + it.height, run.y));
    if (above) above.height += run.height;
    else blocks.push(run);
  }
  return blocks;
}

/** By the even-odd rule. @param {number[]} corners x1, y1, x2, y2, ... @param {Point} point */
export function isInPolygon(corners, [x, y]) {
  let inside = false;
  for (let at = 0; at < corners.length; at += 2) {
    const [x1, y1] = corners.slice(at, at + 2);
    const [x2, y2] = at ? corners.slice(at - 2, at) : corners.slice(-2);
    if (y1 > y !== y2 > y && x < x1 + ((y - y1) / (y2 - y1)) * (x2 - x1)) inside = !inside;
  }
  return inside;
}

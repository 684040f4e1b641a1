// @ts-check
// The rows of the protocol's `shapes` and `rects`.

import { cells, centre, gap, merged } from "./geometry.js";

/** @import { Box, Point, Row, Target } from "./types.js" */

const MOST_RECTANGLES = 4800; // a little under the protocol's limit, to leave room for what only hides

/** @param {Target | null} target @param {Box} box @returns {Row} */
export function rectangle(target, box) {
  const left = Math.round(box.x);
  const top = Math.round(box.y);
  return { target, box, shape: [left, top, Math.round(box.x + box.width) - left, Math.round(box.y + box.height) - top] };
}

/** @param {Row[]} rows @param {Row[] | undefined} others */
export function areSame(rows, others) {
  if (rows.length !== others?.length) return false;
  return rows.every((row, at) => row.target === others[at].target && isEqual(row.shape, others[at].shape));
}

/** Of numbers, or nested lists of them. @param {unknown} a @param {unknown} b @returns {boolean} */
function isEqual(a, b) {
  if (!Array.isArray(a) || !Array.isArray(b)) return a === b;
  return a.length === b.length && a.every((each, at) => isEqual(each, b[at]));
}

/** Rows that hide whatever is drawn outside the visible parts of the canvases. @param {Box[]} pieces @param {Box} screen */
export function outside(pieces, screen) {
  const hidden = cells(screen, pieces).filter((cell) => pieces.every((piece) => gap(piece, centre(cell))));
  return merged(hidden).map((box) => rectangle(null, box));
}

/**
 * Past the service's limit, the rows that are farthest from the gaze are left out.
 * @param {Row[]} shapes
 * @param {Row[]} rects
 * @param {Point} gaze
 */
export function withinLimit(shapes, rects, gaze) {
  const all = shapes.concat(rects);
  if (all.reduce((sum, row) => sum + costOf(row), 0) <= MOST_RECTANGLES) return { shapes, rects };
  const ranked = all.map((row) => ({ row, gap: gap(row.box, gaze) })).sort((a, b) => a.gap - b.gap);
  const kept = new Set();
  let cost = 0;
  for (const { row } of ranked) {
    cost += costOf(row);
    if (cost > MOST_RECTANGLES) break;
    kept.add(row);
  }
  return { shapes: shapes.filter((row) => kept.has(row)), rects: rects.filter((row) => kept.has(row)) };
}

/** In rectangles, as the service counts. @param {Row} row */
function costOf({ shape }) {
  if (!Array.isArray(shape[0])) return 1;
  return shape.length === 1 ? 1 + shape[0].length / 2 : 3;
}

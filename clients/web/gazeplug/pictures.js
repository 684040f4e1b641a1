// @ts-check
// Pictures that were read from a canvas, and the protocol's binary messages.

import { clamp, viewport } from "./geometry.js";

/** @import { Box, Point } from "./types.js" */
/** @typedef {{width: number, height: number, pixels: Uint32Array}} Picture Its bottom row is first. */

const HEADER = 3; // 32-bit words of a message

/** @param {Picture} picture @param {Box} area Where it is shown. @param {Point} point @returns {Point} */
export function pixelAt({ width, height }, area, [x, y]) {
  const column = Math.floor(((x - area.x) / area.width) * width);
  const row = Math.floor((1 - (y - area.y) / area.height) * height);
  return [clamp(column, 0, width - 1), clamp(row, 0, height - 1)];
}

/** @param {string} kind @param {number} width @param {number} height */
function header(kind, width, height) {
  const words = new Uint32Array(HEADER + width * height);
  new TextEncoder().encodeInto(kind, new Uint8Array(words.buffer));
  words.set([width, height], 1);
  return words;
}

/**
 * A binary message, which covers the whole viewport, with the picture where its canvas is.
 * @param {string} kind @param {Picture} picture @param {Box} area
 */
export function message(kind, picture, area) {
  const screen = viewport();
  const scale = Math.min(picture.width / area.width, 1);
  const width = Math.max(Math.round(screen.width * scale), 1);
  const height = Math.max(Math.round(screen.height * scale), 1);
  const words = header(kind, width, height);
  // The picture's edge goes on outside the canvas, where a border would be salient. Shapes hide the ids there.
  const columns = Array.from(
    { length: width },
    (_, x) => pixelAt(picture, area, [((x + 0.5) * screen.width) / width, 0])[0],
  );
  for (let y = 0; y < height; y++) {
    const source = picture.width * pixelAt(picture, area, [0, ((y + 0.5) * screen.height) / height])[1];
    for (let x = 0; x < width; x++) words[HEADER + y * width + x] = picture.pixels[source + columns[x]];
  }
  return words.buffer;
}

/** The message that takes the ids back. */
export function noIds() {
  return header("IDS4", 0, 0).buffer;
}

/** The ids in a square round a pixel. @param {Picture} ids @param {Point} pixel @param {number} reach Half of its side. */
export function idsNear({ width, height, pixels }, [column, row], reach) {
  /** @type {Set<number>} */ const found = new Set();
  for (let y = Math.max(row - reach, 0); y < Math.min(row + reach, height); y++) {
    const end = y * width + Math.min(column + reach, width);
    let last = 0;
    for (let at = y * width + Math.max(column - reach, 0); at < end; at++) {
      if (pixels[at] === last) continue;
      last = pixels[at];
      found.add(last);
    }
  }
  return found;
}

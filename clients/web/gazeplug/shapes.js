// @ts-check
// Things on a canvas as plain 2D shapes, in the forms that Phaser and PixiJS give them.

import { pictureBox } from "./canvas.js";
import { between, gap, hasArea, intersection, isInPolygon } from "./geometry.js";
import { labelOf } from "./naming.js";

/** @import { Numbering } from "./naming.js" */
/** @import { Region } from "./region.js" */
/** @import { Box, Layer, Point, Row, Settings, Target } from "./types.js" */
/** @typedef {Box | {x: number, y: number, radius: number} | {points: (number | {x: number, y: number})[]}} Shape */
/** @typedef {Settings & {thing?: unknown, part?: string | number, shape: Shape}} Item Without a thing it only hides. */

const FARTHEST = 1e5; // pixels, well within what the service takes

/** @implements {Layer} */
export class Shapes {
  /** By thing and part. @type {Map<unknown, Map<unknown, Target>>} */ #targets = new Map();
  /** @type {Region | null} */ #region = null;
  /** @type {Set<string>} */ #warned = new Set();
  #list;
  #units;
  #numbering;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => Iterable<Item>} list
   * @param {{width: number, height: number}} units The canvas's size, as the shapes count it.
   * @param {Numbering} numbering
   */
  constructor(canvas, list, units, numbering) {
    this.canvas = canvas;
    this.#list = list;
    this.#units = units;
    this.#numbering = numbering;
  }

  /** @param {Region} region */
  scan(region) {
    this.#region = region;
    return { rows: this.#rows().filter(({ box }) => hasArea(intersection(box, region.box))) };
  }

  /** @param {Point} point */
  targetAt(point) {
    return this.#rows().findLast((row) => isInside(row, point))?.target ?? null;
  }

  /** What the game lists now. A bad item is left out. @returns {Row[]} */
  #rows() {
    const area = pictureBox(this.canvas);
    const before = this.#targets;
    const rows = [];
    this.#targets = new Map();
    for (const item of this.#items()) {
      const { thing, part, shape, ...settings } = item;
      const placed = shape && place(shape, area, this.#units);
      if (!placed) {
        this.#warn(
          `The shape of ${labelOf(thing) ?? "a thing"} is no rectangle, circle or polygon of finite numbers.`,
          item,
        );
        continue;
      }
      const target = thing === undefined || thing === null ? null : this.#targetOf(thing, part, before);
      if (target) target.settings = settings;
      rows.push({ target, ...placed });
    }
    return rows;
  }

  #items() {
    try {
      return [...this.#list()].filter(Boolean);
    } catch (error) {
      this.#warn(`The function that was given to addShapes must return a list: ${error}`, this.canvas);
      return [];
    }
  }

  /** @param {unknown} thing @param {string | number | undefined} part @param {Map<unknown, Map<unknown, Target>>} before */
  #targetOf(thing, part, before) {
    const parts = this.#targets.get(thing) ?? new Map();
    const name = labelOf(thing);
    /** @type {Target} */ const target = parts.get(part) ??
      before.get(thing)?.get(part) ?? {
        thing,
        part,
        key: this.#numbering.keyOf(thing, "shape") + (part === undefined ? "" : `/${String(part).slice(0, 40)}`),
        name: name && part !== undefined ? `${name} (${part})` : name,
        settings: {},
        isUsable: () => this.#targets.get(thing)?.get(part) === target,
        reach: (/** @type {Point} */ anchor) => this.#reach(target, anchor),
      };
    this.#targets.set(thing, parts.set(part, target));
    return target;
  }

  /** It must still be listed, with nothing over it at the anchor. @param {Target} target @param {Point} anchor */
  #reach(target, anchor) {
    const rows = this.#rows();
    const depth = rows.findLastIndex((row) => row.target === target);
    const top = rows.findLastIndex((row) => isInside(row, anchor));
    const isOnTop = rows[top]?.target === target || top < depth;
    return depth >= 0 && isOnTop ? (this.#region?.reach(anchor, () => true) ?? null) : null;
  }

  /** @param {string} message @param {unknown} subject */
  #warn(message, subject) {
    if (!this.#warned.has(message)) console.warn(`gazeplug: ${message}`, subject);
    this.#warned.add(message);
  }
}

/**
 * A shape in the viewport's pixels, or null if it is not valid.
 * @param {Shape} shape @param {Box} area @param {{width: number, height: number}} units
 * @returns {Omit<Row, "target"> | null}
 */
function place(shape, area, units) {
  const across = area.width / units.width;
  const down = area.height / units.height;
  const corners = cornersOf(shape)?.map((value, at) => (at % 2 ? area.y + value * down : area.x + value * across));
  if (!corners?.every((value) => Math.abs(value) < FARTHEST)) return null;
  const xs = corners.filter((_, at) => at % 2 === 0);
  const ys = corners.filter((_, at) => at % 2 === 1);
  const box = between(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys));
  if ("width" in shape && !("points" in shape)) return { box, shape: [box.x, box.y, box.width, box.height] };
  return { box, shape: [corners] };
}

/**
 * Two opposite corners of a rectangle, or all of a polygon. A circle becomes one, since the canvas may be stretched.
 * @param {Shape} shape
 */
function cornersOf(shape) {
  if (typeof shape !== "object") return null;
  if ("points" in shape) {
    const numbers = Array.from(shape.points ?? []).flatMap((each) =>
      typeof each === "number" ? [each] : [each?.x, each?.y],
    );
    return numbers.length >= 6 && numbers.length % 2 === 0 ? numbers : null;
  }
  if ("width" in shape) return [shape.x, shape.y, shape.x + shape.width, shape.y + shape.height];
  const angles = Array.from({ length: 12 }, (_, at) => (at * Math.PI) / 6);
  return angles.flatMap((angle) => [shape.x + shape.radius * Math.cos(angle), shape.y + shape.radius * Math.sin(angle)]);
}

/** @param {Row} row @param {Point} point */
function isInside({ box, shape }, point) {
  return !gap(box, point) && (!Array.isArray(shape[0]) || isInPolygon(shape[0], point));
}

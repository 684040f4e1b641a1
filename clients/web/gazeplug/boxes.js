// @ts-check
// three.js objects as their bounding boxes. It needs nothing of three.js itself.

import { pictureBox } from "./canvas.js";
import { between, gap, viewport } from "./geometry.js";
import { labelOf } from "./naming.js";

/** @import { Camera, Mesh, Object3D } from "three" */
/** @import { Numbering } from "./naming.js" */
/** @import { Region } from "./region.js" */
/** @import { Box, Layer, Point, Row, Settings, Target } from "./types.js" */
/**
 * `matrix` leads to the screen's clip space.
 * @typedef {{camera: Camera, matrix: number[], visible: Box, screen: Box}} View
 */

/** @implements {Layer} */
export class Boxes {
  /** @type {Map<Object3D, {camera: Camera, target: Target | null}>} */ #objects = new Map();
  /** @type {Row[]} */ #rows = [];
  /** @type {Region | null} */ #region = null;
  #numbering;

  /** @param {Element} canvas @param {Numbering} numbering */
  constructor(canvas, numbering) {
    this.canvas = canvas;
    this.#numbering = numbering;
  }

  get isEmpty() {
    return !this.#objects.size;
  }

  /** @param {Object3D} object @param {Camera} camera @param {Settings | null} settings */
  add(object, camera, settings) {
    /** @type {Target | null} */ const target = settings && {
      thing: object,
      key: this.#numbering.keyOf(object, object.type),
      name: labelOf(object),
      settings,
      isUsable: () => this.#objects.has(object) && isInScene(object),
      reach: (anchor) => this.#region?.reach(anchor, () => true) ?? null,
    };
    const old = this.#objects.get(object)?.target;
    this.#objects.set(object, { camera, target: old && target ? Object.assign(old, target) : target });
  }

  /** @param {Object3D} object */
  remove(object) {
    this.#objects.delete(object);
  }

  /** @param {Region} region */
  scan(region) {
    const screen = viewport();
    const place = placeOf(pictureBox(this.canvas), screen);
    /** @type {Map<Camera, number[]>} */ const views = new Map();
    this.#region = region;
    this.#rows = [];
    for (const [object, { camera, target }] of this.#objects) {
      if (!isInScene(object)) continue;
      const { projectionMatrix, matrixWorldInverse } = camera;
      const view = views.get(camera) ?? product(product(place, projectionMatrix.elements), matrixWorldInverse.elements);
      views.set(camera, view);
      this.#collect(object, target, { camera, matrix: view, visible: region.box, screen });
    }
    return { rows: this.#rows };
  }

  /** Only the outlines' bounds are known here, so a point in several of them names none. @param {Point} point */
  targetAt(point) {
    const targets = new Set(this.#rows.filter((row) => !gap(row.box, point)).map((row) => row.target));
    return targets.size === 1 ? [...targets][0] : null;
  }

  /** @param {Object3D} part @param {Target | null} target @param {View} view */
  #collect(part, target, view) {
    const { geometry } = /** @type {Partial<Mesh>} */ (part);
    if (geometry && !geometry.boundingBox) geometry.computeBoundingBox();
    if (geometry?.boundingBox && part.layers.test(view.camera.layers)) {
      const low = geometry.boundingBox.min.toArray();
      const high = geometry.boundingBox.max.toArray();
      const matrix = product(view.matrix, part.matrixWorld.elements);
      const box = onScreen(low, high, matrix, view);
      if (box) this.#rows.push({ target, box, shape: [low, high, matrix] });
    }
    for (const child of part.children) {
      if (child.visible && !this.#objects.has(child)) this.#collect(child, target, view);
    }
  }
}

/** @param {Object3D} object @returns {boolean} */
export function isInScene(object) {
  return object.visible && (object.parent ? isInScene(object.parent) : "isScene" in object);
}

/** The matrix from a canvas's clip space to the viewport's. @param {Box} canvas @param {Box} screen */
function placeOf({ x, y, width, height }, screen) {
  const shiftX = (2 * x + width) / screen.width - 1;
  const shiftY = 1 - (2 * y + height) / screen.height;
  return [width / screen.width, 0, 0, 0, 0, height / screen.height, 0, 0, 0, 0, 1, 0, shiftX, shiftY, 0, 1];
}

/**
 * The bounds of a 3D box on the screen, or null if none of it can be within `visible`.
 * @param {number[]} low @param {number[]} high @param {number[]} m @param {View} view
 */
function onScreen(low, high, m, { visible, screen: { width, height } }) {
  const left = (2 * visible.x) / width - 1;
  const right = left + (2 * visible.width) / width;
  const top = 1 - (2 * visible.y) / height;
  const bottom = top - (2 * visible.height) / height;
  const xs = [];
  const ys = [];
  let common = 0b111111; // the planes that all corners lie beyond, as in Cohen and Sutherland's clipping
  for (let corner = 0; corner < 8; corner++) {
    const a = (corner & 1 ? high : low)[0];
    const b = (corner & 2 ? high : low)[1];
    const c = (corner & 4 ? high : low)[2];
    const x = m[0] * a + m[4] * b + m[8] * c + m[12];
    const y = m[1] * a + m[5] * b + m[9] * c + m[13];
    const z = m[2] * a + m[6] * b + m[10] * c + m[14];
    const w = m[3] * a + m[7] * b + m[11] * c + m[15];
    if (!Number.isFinite(x + y + z + w)) return null;
    common &= outcode(x, left * w, right * w) | (outcode(y, bottom * w, top * w) << 2) | (outcode(z, -w, w) << 4);
    xs.push(w > 0 ? ((1 + x / w) * width) / 2 : NaN);
    ys.push(((1 - y / w) * height) / 2);
  }
  if (common) return null;
  return xs.includes(NaN) ? visible : between(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys));
}

/** @param {number} value @param {number} low @param {number} high */
function outcode(value, low, high) {
  return (value < low ? 1 : 0) | (value > high ? 2 : 0);
}

/** Of 4×4 matrices in GL's order. @param {number[]} a @param {number[]} b */
function product(a, b) {
  const result = [];
  for (let column = 0; column < 16; column += 4) {
    for (let row = 0; row < 4; row++) {
      result.push(
        a[row] * b[column] + a[row + 4] * b[column + 1] + a[row + 8] * b[column + 2] + a[row + 12] * b[column + 3],
      );
    }
  }
  return result;
}

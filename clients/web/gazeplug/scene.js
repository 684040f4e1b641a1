// @ts-check
// Everything on screen that gaze can choose, as the protocol's shapes and objects.

import { pictureBox } from "./canvas.js";
import { contains } from "./dom.js";
import { Elements } from "./elements.js";
import { Finder } from "./finder.js";
import { centre, hasArea, intersection, viewport } from "./geometry.js";
import { Region } from "./region.js";
import { Registry } from "./registry.js";
import { RestButtons } from "./rest.js";
import { areSame, outside, withinLimit } from "./rows.js";
import { ScrollArrows } from "./scrolling.js";
import { Survey } from "./survey.js";
import { FloatingLayer, topmostModal } from "./widgets.js";

/** @import { Box, Key, Layer, Point, Row, Target } from "./types.js" */

export class Scene {
  registry = new Registry();
  elements = new Elements();
  /** The sliders' halves on screen. @type {Row[]} */ steppers = [];

  #finder = new Finder();
  #survey = new Survey();
  #floating = new FloatingLayer();
  #arrows = new ScrollArrows(this.#floating.root);
  restButtons = new RestButtons(this.#floating.root);
  /** @type {Map<Layer, Region>} */ #layers = new Map();
  /** @type {ArrayBuffer[]} */ #withdrawn = [];
  /** @type {Element[]} */ #dialogs = [];
  /** The service keeps these until they are replaced. @type {{shapes: Row[], rects: Row[]} | null} */ #sent = null;
  #isListed = false;

  /** Whether a layer has something that should not wait for the next scan. */
  get hasNews() {
    for (const layer of this.#layers.keys()) if (layer.hasNews) return true;
    return false;
  }

  /** @param {boolean} wanted */
  findControls(wanted) {
    this.elements.findsControls = wanted;
    this.#isListed = false;
  }

  /** @param {Layer} layer */
  add(layer) {
    const shared = [...this.#layers.values()].find((region) => region.element === layer.canvas);
    this.#layers.set(layer, shared ?? new Region(layer.canvas, true));
  }

  /** @param {Layer} layer */
  remove(layer) {
    if (this.#layers.delete(layer)) this.#withdrawn.push(...(layer.withdraw?.() ?? []));
  }

  /** @param {number} time @param {Point | null} point The gaze. @param {{resting: boolean, choseRest: boolean}} player */
  scan(time, point, { resting, choseRest }) {
    const screen = viewport();
    const gaze = point ?? centre(screen);
    if (this.#finder.refresh(time) || !this.#isListed) this.#list();
    const hasArrows = this.elements.findsControls && !resting;
    const scrollers = hasArrows ? this.#arrows.locate(this.#finder.all, screen, time) : [];
    const canvases = [...new Set(this.#layers.values())].filter((region) => region.locate(screen));
    this.#survey.run([...this.elements.locate(screen, gaze), ...canvases, ...scrollers], gaze);

    const drawn = [...this.#layers].map(([layer, region]) => {
      const isSeen = region.isOnScreen && region.pieces.length > 0;
      return isSeen ? layer.scan(region, gaze) : { rows: [], buffers: layer.withdraw?.() };
    });
    const { shapes, rects } = withinLimit(
      drawn.flatMap(({ rows }) => rows),
      this.elements.rows(),
      gaze,
    );
    const targets = new Set(drawn.flatMap((each) => each.targets ?? []));
    for (const { target } of shapes.concat(rects)) if (target) targets.add(target);
    const objects = this.registry.sync(targets);
    this.steppers = hasArrows ? rects.filter(({ target }) => target?.part) : [];

    const modal = topmostModal(this.#dialogs) ?? document.fullscreenElement;
    if (hasArrows) this.#arrows.place(modal ? null : innerBox());
    else this.#arrows.clear();
    this.restButtons.place(choseRest, targets);
    this.restButtons.label(resting);
    this.#floating.show(modal);

    const written = (/** @type {Row} */ row) => [this.registry.keyOf(row.target), ...row.shape];
    const covers = canvases.length ? outside(canvases.flatMap(shownPicture), screen) : [];
    const rows = { shapes, rects: covers.concat(rects) };
    const isAsSent = !objects.length && areSame(rows.shapes, this.#sent?.shapes) && areSame(rows.rects, this.#sent?.rects);
    this.#sent = rows;
    return {
      fields: isAsSent ? {} : { shapes: rows.shapes.map(written), rects: rows.rects.map(written), objects },
      buffers: [...this.#withdrawn.splice(0), ...drawn.flatMap((each) => each.buffers ?? [])],
    };
  }

  /** @param {Key | null} key @returns {Target | null} */
  find(key) {
    if (key === null || this.registry.has(key)) return this.registry.find(key);
    return [...this.#layers.keys()].map((layer) => layer.find?.(key)).find(Boolean) ?? null;
  }

  /** The key under which the service knows a target, if it does. @param {Target | null} target */
  keyOf(target) {
    return this.registry.keyOf(target) ?? (typeof target?.key === "number" ? target.key : null);
  }

  /** The key of a thing, or of a part of it. @param {unknown} thing @param {string | number} [part] */
  keyOfThing(thing, part) {
    const inLayers = [...this.#layers.keys()].map((layer) => layer.targetOf?.(thing, part));
    return this.keyOf(this.registry.targetOf(thing, part) ?? inLayers.find(Boolean) ?? null);
  }

  /** What a click on an element has reached. @param {Element} element @param {Point} point */
  targetAt(element, point) {
    const layers = [...this.#layers.keys()].filter((layer) => contains(layer.canvas, element)).reverse();
    return layers.map((layer) => layer.targetAt(point)).find(Boolean) ?? this.elements.targetAt(element, point);
  }

  /** The service is gone, and with it what it was told. */
  reset() {
    this.registry.clear();
    this.#sent = null;
    this.steppers = [];
    this.#floating.remove();
  }

  close() {
    this.reset();
    this.#finder.close();
  }

  #list() {
    this.#isListed = true;
    this.elements.find(this.#finder);
    this.#dialogs = this.#finder.matching("dialog");
    this.restButtons.set(this.#finder.matching("[data-gaze-rest]"));
    this.#survey.doubtAll();
  }
}

/** The visible pieces of a canvas's picture. @param {Region} canvas */
function shownPicture({ element, pieces }) {
  const picture = pictureBox(element);
  return pieces.map((piece) => intersection(piece, picture)).filter(hasArea);
}

/** The viewport without its scroll bars. @returns {Box} */
function innerBox() {
  const { clientWidth, clientHeight } = document.scrollingElement ?? document.documentElement;
  return { x: 0, y: 0, width: clientWidth, height: clientHeight };
}

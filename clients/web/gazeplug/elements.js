// @ts-check
// The page's elements as targets: the marked ones and, if asked for, the standard controls.

import { CONTROLS, SLIDERS, halvesOf, labelled } from "./controls.js";
import { isDisabled, lineage } from "./dom.js";
import { gap, hasArea, intersection } from "./geometry.js";
import { keyOf, nameOf } from "./naming.js";
import { Region } from "./region.js";
import { rectangle } from "./rows.js";

/** @import { Finder } from "./finder.js" */
/** @import { Box, Point, Row, Settings, Target } from "./types.js" */

const MARKED = "[data-gaze], [data-gaze-rest]";
const NEAR = 120; // pixels from the gaze
const TURNS = 4;
const SLIDER_REPEAT = 0.8; // seconds

/** @implements {Target} */
export class ElementTarget {
  /** Its own and its labels'. @type {Region[]} */ regions = [];
  /** @type {Settings | null} */ #settings = null;
  /** @type {string | null} */ #key = null;

  /** @param {Element} thing @param {boolean} isControl Whether the client works it. @param {string} [part] */
  constructor(thing, isControl, part) {
    this.thing = thing;
    this.isControl = isControl;
    this.part = part;
  }

  get key() {
    return (this.#key ??= keyOf(this.thing) + (this.part ? `/${this.part}` : ""));
  }

  get name() {
    return nameOf(this.thing) + (this.part ? ` (${this.part})` : "");
  }

  get settings() {
    return (this.#settings ??= Object.freeze(settingsOf(this.thing, this.part ? SLIDER_REPEAT : undefined)));
  }

  /** Its attributes may have changed. */
  forget() {
    this.regions = [];
    this.#settings = null;
  }

  isUsable() {
    return !isDisabled(this.thing) && this.regions.some((region) => region.isExposed());
  }

  /** @param {Point} anchor */
  reach(anchor) {
    const isRival = (/** @type {Element | null} */ hit) => {
      const others = lineage(hit).filter((each) => !lineage(this.thing).includes(each));
      return others.some((each) => each.matches(`${MARKED}, ${CONTROLS}`));
    };
    for (const region of this.regions.toSorted((a, b) => gap(a.box, anchor) - gap(b.box, anchor)).slice(0, 2)) {
      const point = region.reach(anchor, isRival);
      if (point) return point;
    }
    return null;
  }
}

export class Elements {
  /** Whether standard controls count without a mark. */
  findsControls = false;
  /** @type {Map<Element, {region: Region, targets: ElementTarget[]}>} */ #found = new Map();
  /** @type {Map<Element, ElementTarget[]>} */ #targets = new Map();
  /** @type {{region: Region, targets: ElementTarget[]}[]} */ #onScreen = [];
  #turn = 0;

  /** List them afresh. Those that stay keep what is known of them. @param {Finder} finder */
  find(finder) {
    const before = { found: this.#found, targets: this.#targets };
    const ignored = new Set(finder.matching("[data-gaze-ignore]"));
    this.#found = new Map();
    this.#targets = new Map();
    for (const element of finder.matching(this.findsControls ? `${MARKED}, ${CONTROLS}, label` : MARKED)) {
      const isMarked = element.matches(MARKED);
      const thing = (!isMarked && labelled(element)) || element;
      const isControl = this.findsControls && thing.matches(CONTROLS) && !thing.hasAttribute("data-gaze-rest");
      const isIgnored = ignored.size > 0 && lineage(thing).some((each) => ignored.has(each));
      if (!isMarked && (!isControl || isIgnored)) continue;
      const targets = this.#targets.get(thing) ?? renewed(before.targets.get(thing), thing, isControl);
      const old = before.found.get(element)?.region;
      const region = old?.mayIgnoreMouse === isMarked ? old : new Region(element, isMarked);
      region.isAtRest = false;
      for (const target of targets) target.regions.push(region);
      this.#targets.set(thing, targets);
      this.#found.set(element, { region, targets });
    }
  }

  /**
   * Gives the regions that are on screen. While none moves, those that are far from the gaze take turns.
   * @param {Box} screen @param {Point} gaze
   */
  locate(screen, gaze) {
    const all = [...this.#found.values()];
    const turn = this.#turn++ % TURNS;
    /** @type {Region[]} */ const skipped = [];
    let hasMotion = false;
    all.forEach(({ region }, at) => {
      if (region.isAtRest && at % TURNS !== turn && gap(region.box, gaze) > NEAR) skipped.push(region);
      else {
        const wasOnScreen = region.isOnScreen;
        region.locate(screen);
        hasMotion ||= (wasOnScreen || region.isOnScreen) && !region.isAtRest;
      }
    });
    if (hasMotion) for (const region of skipped) region.locate(screen);
    this.#onScreen = all.filter(({ region }) => region.isOnScreen);
    return this.#onScreen.map(({ region }) => region);
  }

  /** The rectangles of what was located, with children over their parents. @returns {Row[]} */
  rows() {
    /** @type {Row[]} */ const rows = [];
    /** @type {Row[]} */ const seenOnly = []; // hit tests pass through these, so what is under them has no hole
    for (const { region, targets } of this.#onScreen) {
      for (const target of targets) {
        const half = target.part && halvesOf(target.thing)[target.part];
        const pieces = half ? region.pieces.map((piece) => intersection(piece, half)).filter(hasArea) : region.pieces;
        for (const box of pieces) (region.ignoresMouse ? seenOnly : rows).push(rectangle(target, box));
      }
    }
    return rows.concat(seenOnly);
  }

  /** The target that an element belongs to. @param {Element} element @param {Point} point On it. */
  targetAt(element, point) {
    const targets =
      lineage(element)
        .map((each) => this.#found.get(each)?.targets)
        .find(Boolean) ?? [];
    return targets.find(({ thing, part }) => !part || !gap(halvesOf(thing)[part], point)) ?? null;
  }
}

/**
 * An element's targets, which are the old ones if they still fit.
 * @param {ElementTarget[] | undefined} old
 * @param {Element} thing
 * @param {boolean} isControl
 */
function renewed(old, thing, isControl) {
  const parts = isControl && thing.matches(SLIDERS) ? ["less", "more"] : [undefined];
  if (old?.length !== parts.length || old[0].isControl !== isControl) {
    return parts.map((part) => new ElementTarget(thing, isControl, part));
  }
  for (const target of old) target.forget();
  return old;
}

/**
 * A disabled element stays an object that never fires, so that a look at it is not taken for one at its neighbour.
 * @param {Element} element @param {number} [repeat] Unless it states another. @returns {Settings}
 */
function settingsOf(element, repeat) {
  if (isDisabled(element)) return { dwell: "never" };
  if (element.hasAttribute("data-gaze-rest")) return { rests: true };
  return {
    dwell: numberOf(element, "data-gaze-dwell"),
    repeat: numberOf(element, "data-gaze-repeat") ?? repeat,
    certainty: numberOf(element, "data-gaze-certainty"),
    wakes: element.hasAttribute("data-gaze-wakes") || undefined,
    tags: element
      .getAttribute("data-gaze-tags")
      ?.split(/[\s,]+/)
      .filter(Boolean),
  };
}

/** Other text goes to the service as it is, to be refused there. @param {Element} element @param {string} attribute */
function numberOf(element, attribute) {
  const text = element.getAttribute(attribute)?.trim();
  if (!text) return undefined;
  return Number.isNaN(parseFloat(text)) ? text : parseFloat(text);
}

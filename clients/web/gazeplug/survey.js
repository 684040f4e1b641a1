// @ts-check
// Which regions get hit tests in a scan. Those are slow, so a token bucket rations them, nearest to the gaze first.

import { gap } from "./geometry.js";

/** @import { Region } from "./region.js" */
/** @import { Point } from "./types.js" */

const PER_SCAN = 20; // hit tests, on average at most
const BURST = 500;
const WATCHED = 3; // so many of the nearest regions are checked in every scan
const MEASURED = 12; // and so many are measured in full

export class Survey {
  #credit = BURST;
  #turn = 0;
  /** Those that were checked since the page last changed. @type {WeakSet<Region>} */
  #checked = new WeakSet();

  /** The page has changed, so any region may have. */
  doubtAll() {
    this.#checked = new WeakSet();
  }

  /** @param {Region[]} regions @param {Point} gaze */
  run(regions, gaze) {
    const ranked = regions.map((region) => ({ region, gap: gap(region.box, gaze) })).sort((a, b) => a.gap - b.gap);
    const inTurn = this.#turn++ % regions.length;
    let hasChanged = false;
    this.#credit = Math.min(this.#credit + PER_SCAN, BURST);
    for (let rank = 0; rank < ranked.length && this.#credit > 0; rank++) {
      const { region } = ranked[rank];
      const isDue = region.isStale && rank < MEASURED;
      const wasChecked = this.#checked.has(region);
      if (!isDue && wasChecked && rank >= WATCHED && rank !== inTurn && !hasChanged) continue;
      const before = region.tests;
      if (isDue) region.measure();
      if (region.check(gaze) && wasChecked && !hasChanged) {
        hasChanged = true;
        this.doubtAll();
      }
      this.#checked.add(region);
      this.#credit -= Math.max(region.tests - before, 1);
    }
  }
}

// @ts-check
// Which regions get hit tests in a scan. Those are slow, so a token bucket rations them, nearest to the gaze first.

import { gap } from "./geometry.js";

/** @import { Region } from "./region.js" */
/** @import { Point } from "./types.js" */

const PER_SCAN = 20; // hit tests, on average at most
const BURST = 500;
const WATCHED = 2; // so many of the nearest regions are checked in every scan
const MEASURED = 12; // and so many are measured in full

export class Survey {
  #credit = BURST;
  #turn = 0;
  /** It rises whenever the page changes. */
  #version = 1;

  /** The page has changed, so any region may have. */
  doubtAll() {
    this.#version += 1;
  }

  /** @param {Region[]} regions @param {Point} gaze */
  run(regions, gaze) {
    const ranked = regions.map((region) => ({ region, gap: gap(region.box, gaze) })).sort((a, b) => a.gap - b.gap);
    const inTurn = this.#turn++ % regions.length;
    this.#credit = Math.min(this.#credit + PER_SCAN, BURST);
    for (let rank = 0; rank < ranked.length && this.#credit > 0; rank++) {
      const { region } = ranked[rank];
      const isDue = region.isStale && rank < MEASURED;
      const wasChecked = region.checkedIn === this.#version;
      if (!isDue && wasChecked && rank >= WATCHED && rank !== inTurn) continue;
      const before = region.tests;
      if (isDue) region.measure();
      if (region.check(gaze) && wasChecked) this.doubtAll();
      region.checkedIn = this.#version;
      this.#credit -= Math.max(region.tests - before, 1);
    }
  }
}

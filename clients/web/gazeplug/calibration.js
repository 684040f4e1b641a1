// @ts-check
// A game's wish for a calibration, from the call until its last step.

/** @import { CalibrationStep } from "./types.js" */

export class CalibrationRequest {
  /** @type {string | null} */ #unsent = null;
  /** @type {((step: CalibrationStep | null) => void) | null} */ #resolve = null;
  #hasBegun = false;

  /** Whether one is wished for or under way. */
  get isOpen() {
    return this.#resolve !== null;
  }

  /** @param {string} how @returns {Promise<CalibrationStep | null>} */
  begin(how) {
    if (!["recentre", "full", "cancel"].includes(how)) {
      throw new TypeError(`gazeplug: calibrate was given "${how}"; it takes "recentre", "full" or "cancel".`);
    }
    this.end(null);
    this.#unsent = how;
    return how === "cancel" ? Promise.resolve(null) : new Promise((resolve) => (this.#resolve = resolve));
  }

  cancel() {
    if (this.isOpen) this.begin("cancel");
  }

  /** The value of a frame's `calibrate`, once. */
  take() {
    const how = this.#unsent ?? undefined;
    this.#unsent = null;
    return how;
  }

  /** Take in the step of an answer, or its lack. Gives the step if it was the last. @param {CalibrationStep} [step] */
  follow(step) {
    if (this.#unsent || !this.#resolve) return null;
    this.#hasBegun ||= Boolean(step);
    const refusal = { phase: "failed", message: "Another game is calibrating the tracker.", target: null, closing: 0 };
    const last = step ?? (this.#hasBegun ? null : refusal);
    if (last && !isOver(last)) return null;
    this.end(last);
    return last;
  }

  /** The connection is lost. A wish that was not yet sent waits for the next. */
  interrupt() {
    if (!this.#unsent) this.end(null);
  }

  /** @param {CalibrationStep | null} step */
  end(step) {
    this.#resolve?.(step);
    this.#resolve = null;
    this.#hasBegun = false;
  }
}

/** @param {CalibrationStep} step */
export function isOver(step) {
  return step.phase === "done" || step.phase === "failed";
}

// @ts-check
// Rest buttons: the page's own, which have `data-gaze-rest`, and one that floats over it.

/** @import { Target } from "./types.js" */

export class RestButtons {
  /** Whether the floating one is always shown. */
  floats = false;
  /** @type {Element[]} */ #buttons = [];
  /** Those that came without a label. @type {WeakSet<Element>} */ #labelled = new WeakSet();
  #floating = document.createElement("button");
  #root;

  /** @param {ShadowRoot} root Where the floating one goes. */
  constructor(root) {
    this.#root = root;
    this.#floating.id = "rest";
    this.#floating.toggleAttribute("data-gaze-rest");
    this.#floating.style.cssText = "left: 12px; top: 12px; width: 150px; height: 110px";
  }

  /** @param {Element[]} buttons All that the page now has. */
  set(buttons) {
    this.#buttons = buttons;
    for (const button of buttons) if (!button.textContent.trim() && !button.childElementCount) this.#labelled.add(button);
  }

  /** @param {boolean} resting */
  label(resting) {
    for (const button of this.#buttons) {
      const label = resting ? "Wake" : "Rest";
      if (button.hasAttribute("data-gaze-resting") !== resting) button.toggleAttribute("data-gaze-resting");
      if (this.#labelled.has(button) && button.textContent !== label) button.textContent = label;
    }
  }

  /**
   * A player who chose to rest must be able to wake, even if the page has since hidden or covered its button.
   * @param {boolean} choseRest @param {Set<Target>} onScreen
   */
  place(choseRest, onScreen) {
    const wakes = (/** @type {Target} */ { thing, settings }) =>
      thing !== this.#floating && (settings.rests || settings.wakes);
    if (!(this.floats || (choseRest && ![...onScreen].some(wakes)))) this.#floating.remove();
    else if (!this.#floating.parentNode) this.#root.append(this.#floating);
  }
}

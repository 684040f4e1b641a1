// @ts-check
// The sentence that tells the player why gaze does not work.

const DELAY_MS = 700; // so that a blink or a quick restart does not flash it
const RESULT_MS = 5000;

export class Notice {
  #root = document.createElement("div");
  #wanted = "";
  #result = "";
  #timer = 0;
  #resultTimer = 0;

  constructor() {
    this.#root.popover = "manual";
    this.#root.role = "status";
    this.#root.className = "gazeplug-notice";
    this.#root.style.cssText = `inset: auto 0 12px; width: fit-content; height: auto; max-width: min(80vw, 40em);
      margin: 0 auto; padding: 10px 20px; border: 2px solid #8fa3bf; border-radius: 12px; background: #0a0c12e0;
      color: white; font: 18px/1.35 system-ui; text-align: center; pointer-events: none`;
  }

  /** @param {string} sentence Empty for none. */
  show(sentence) {
    if (sentence === this.#wanted) return;
    this.#wanted = sentence;
    clearTimeout(this.#timer);
    if (sentence) this.#timer = window.setTimeout(() => this.#draw(), DELAY_MS);
    else this.#draw();
  }

  /** Show how something ended, for a few seconds. @param {string} sentence */
  flash(sentence) {
    this.#result = sentence;
    clearTimeout(this.#resultTimer);
    if (sentence) this.#resultTimer = window.setTimeout(() => this.flash(""), RESULT_MS);
    this.#draw();
  }

  remove() {
    this.show("");
    this.flash("");
  }

  #draw() {
    const text = this.#result || this.#wanted;
    this.#root.remove();
    if (!text) return;
    this.#root.textContent = text;
    document.documentElement.append(this.#root);
    this.#root.showPopover();
  }
}

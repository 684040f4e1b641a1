// @ts-check
// Whether the page is in front of the player.

import { framing } from "./placement.js";

export class Activity {
  /** False for a game that sits beside other programs. */
  needsFocus = true;
  #outermost = framing().outermost;
  #hadFocus = false;

  /** @param {() => void} changed Called when it may have. @param {AbortSignal} signal Ends its listening. */
  constructor(changed, signal) {
    document.addEventListener("visibilitychange", changed, { signal });
    // While the focus passes between frames, neither has it.
    for (const type of ["focus", "blur"]) this.#outermost.addEventListener(type, () => setTimeout(changed), { signal });
  }

  /** Ask the browser whether the page is active. */
  poll() {
    if (document.hidden) return false;
    const hasFocus = this.#outermost.document.hasFocus();
    this.#hadFocus ||= hasFocus;
    // A frame from another origin has no focus until it is clicked, and may not ask about the page round it.
    const canTell = this.#outermost === window.top || this.#hadFocus;
    return hasFocus || !canTell || !this.needsFocus;
  }
}

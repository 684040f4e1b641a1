// @ts-check
// Lists a page's elements, those in open shadow roots too, and notices when the list may have changed.

const SETTINGS = ["", "-dwell", "-repeat", "-certainty", "-wakes", "-rest", "-tags", "-name", "-key", "-ignore"];
const WATCHED = {
  subtree: true,
  childList: true,
  attributeFilter: [
    ...SETTINGS.map((ending) => `data-gaze${ending}`),
    ...["disabled", "aria-disabled", "inert", "open", "hidden", "href", "role", "type", "for", "contenteditable"],
  ],
};
const SEARCH_MS = 1000; // no observer hears of a new shadow root

export class Finder {
  /** Every element, each after its ancestors. @type {Element[]} */
  all = [];
  /** @type {(Document | ShadowRoot)[]} */ #roots = [];
  #observer = new MutationObserver((records) => this.#note(records));
  #hasChanged = true;
  #searched = -Infinity;

  /** Bring the list up to date. Gives whether the page has changed. @param {number} time */
  refresh(time) {
    this.#note(this.#observer.takeRecords());
    if (!this.#hasChanged && time < this.#searched + SEARCH_MS) return false;
    const known = this.#roots.length;
    const hadChanged = this.#hasChanged;
    this.all = [];
    this.#roots = [];
    this.#observer.disconnect();
    this.#search(document);
    this.#hasChanged = false;
    this.#searched = time;
    return hadChanged || this.#roots.length !== known;
  }

  /** In the order of `all`. @param {string} selector */
  matching(selector) {
    const found = this.#roots.flatMap((root) => [...root.querySelectorAll(selector)]);
    if (this.#roots.length === 1) return found;
    const set = new Set(found);
    return this.all.filter((element) => set.has(element));
  }

  close() {
    this.#observer.disconnect();
  }

  /** @param {Document | ShadowRoot} root */
  #search(root) {
    this.#roots.push(root);
    this.#observer.observe(root, WATCHED);
    const elements = root.querySelectorAll("*");
    for (let at = 0; at < elements.length; at++) {
      const element = elements[at];
      this.all.push(element);
      if (element.shadowRoot) this.#search(element.shadowRoot);
    }
  }

  /** A change of text alone, as of a score, does not count. @param {MutationRecord[]} records */
  #note(records) {
    this.#hasChanged ||= records.some(
      (record) =>
        record.attributeName || [...record.addedNodes, ...record.removedNodes].some((node) => node instanceof Element),
    );
  }
}

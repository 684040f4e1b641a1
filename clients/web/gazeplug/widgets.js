// @ts-check
// The client's own buttons. They lie in shadow roots, out of reach of the page's styles and handlers.

import { hitAt, lineage } from "./dom.js";

const EVENTS = ["click", "pointerdown", "pointerup", "mousedown", "mouseup"];
const GAZE_EVENTS = ["gazeenter", "gazeleave", "gazedwell", "gazeunsure", "gazeblink"];
const STYLE = `
  button { box-sizing: border-box; padding: 0 12px; border: 2px solid #8fa3bf; border-radius: 14px; background: #1b2740;
    color: white; font: 22px system-ui; pointer-events: auto; cursor: pointer }
  button:disabled { color: #8794a8; border-color: #44506a }
  [data-gaze-focus] { outline: 3px solid white }
  [hidden] { display: none }`;

/** An element with a styled shadow root. @param {string} style */
export function widgetHost(style) {
  const host = document.createElement("gazeplug-widget");
  const root = host.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE + style);
  root.adoptedStyleSheets = [sheet];
  for (const type of [...EVENTS, ...GAZE_EVENTS]) host.addEventListener(type, (event) => event.stopPropagation());
  return { host, root };
}

/** A button for the eye or the mouse. @param {string} label @param {() => void} action */
export function gazeButton(label, action) {
  const button = document.createElement("button");
  button.textContent = label;
  button.toggleAttribute("data-gaze");
  button.addEventListener("click", action);
  button.addEventListener("gazedwell", () => button.click());
  return button;
}

/** Holds buttons over the page. It moves into a modal dialog or a full-screen element, since all else is inert. */
export class FloatingLayer {
  #host;

  constructor() {
    const { host, root } = widgetHost(":host > * { position: fixed }");
    host.popover = "manual";
    host.dataset.gazeKey = "gazeplug";
    host.style.cssText = "inset: 0; width: 0; height: 0; margin: 0; padding: 0; border: 0; overflow: visible";
    this.#host = host;
    this.root = root;
  }

  /** @param {Element | null} modal */
  show(modal) {
    if (!this.root.firstChild) return this.remove();
    const parent = modal ?? document.documentElement;
    if (this.#host.parentNode !== parent) parent.append(this.#host);
    if (this.#host.isConnected) this.#host.togglePopover(true);
  }

  remove() {
    this.#host.remove();
  }
}

/** @param {Element[]} dialogs */
export function topmostModal(dialogs) {
  const open = dialogs.filter((dialog) => dialog.matches(":modal"));
  if (open.length < 2) return open[0] ?? null;
  return lineage(hitAt([0, 0])).find((each) => open.includes(each)) ?? open[open.length - 1];
}

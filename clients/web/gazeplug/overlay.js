// @ts-check
// The default feedback: the progress ring, the markers, calibration's dot, and the signs on sliders.

import { isOver } from "./calibration.js";
import { centre, clamp } from "./geometry.js";

/** @import { Focus, Point, Row } from "./types.js" */
/** @typedef {[string, Record<string, string | number>]} Part An SVG element's name and attributes. */

const DARK = "#0a0c12";
const AMBER = "#ffc428";
const TRACK = "#787e8a";
const GROUND = "#343a46";
const SVG = "http://www.w3.org/2000/svg";

/** Each part has a dark rim, to show on any ground. As a popover, it lies over modal dialogs too. */
export class Overlay {
  #root = document.createElement("div");
  // Closed, so that neither the page's styles nor the search for elements reach in.
  #inside = this.#root.attachShadow({ mode: "closed" });
  #picture = this.#inside.appendChild(document.createElementNS(SVG, "svg"));
  #message = this.#inside.appendChild(document.createElement("p"));
  /** @type {Part[]} */ #parts = [];
  /** What it is open for. */
  #use = "";

  constructor() {
    this.#root.popover = "manual";
    this.#root.ariaHidden = "true";
    this.#root.style.cssText = `inset: 0; width: 100vw; height: 100vh; margin: 0; padding: 0; border: 0;
      overflow: hidden; pointer-events: none; color: white; font: 24px system-ui; text-align: center;
      forced-color-adjust: none`;
    this.#picture.style.cssText = "position: absolute; inset: 0; width: 100%; height: 100%; fill: none";
    this.#message.style.cssText = "margin-top: 60vh; white-space: pre-line";
  }

  remove() {
    this.#root.remove();
  }

  /** @param {Focus | null} focus @param {Row[]} steppers The halves of sliders. */
  draw(focus, steppers) {
    const step = focus?.calibration && !isOver(focus.calibration) ? focus.calibration : null;
    const isActing = Boolean(step || focus?.ring || focus?.markers.length);
    const parts = focus && (isActing || steppers.length) ? partsOf(focus, step ? [] : steppers, step) : [];
    const use = step ? "calibration" : isActing ? "feedback" : parts.length ? "signs" : "";
    if (use) this.#paint(parts);
    const text = step?.phase === "place" ? `${step.message}\n\nEscape cancels.` : step?.message;
    if (text !== undefined && this.#message.textContent !== text) this.#message.textContent = text;
    if (use !== this.#use || (use && !this.#root.isConnected)) this.#open(use);
  }

  /** The top layer is in the order of opening, and a dialog may have opened since. @param {string} use */
  #open(use) {
    this.#use = use;
    this.#message.hidden = use !== "calibration";
    this.#root.style.background = use === "calibration" ? GROUND : "none";
    if (!this.#root.isConnected) document.documentElement.append(this.#root);
    this.#root.togglePopover(false);
    if (use) this.#root.togglePopover(true);
  }

  /** While only a ring fills or a dot moves, the elements stay, and only their attributes change. @param {Part[]} parts */
  #paint(parts) {
    const shown = this.#picture.children;
    parts.forEach(([name, attributes], at) => {
      const [oldName, old] = this.#parts[at] ?? [];
      if (!old) this.#picture.append(element([name, attributes]));
      else if (name !== oldName) shown[at].replaceWith(element([name, attributes]));
      else {
        for (const key in old) if (!(key in attributes)) shown[at].removeAttribute(key);
        for (const key in attributes) if (attributes[key] !== old[key]) shown[at].setAttribute(key, `${attributes[key]}`);
      }
    });
    while (shown.length > parts.length) shown[parts.length].remove();
    this.#parts = parts;
  }
}

/** @param {Focus} focus @param {Row[]} steppers @param {Focus["calibration"] | null} step @returns {Part[]} */
function partsOf(focus, steppers, step) {
  const degree = clamp(focus.degree, 14, 160);
  return [
    ...steppers.flatMap(sign),
    ...focus.markers.flatMap((marker) => tie(marker, degree)),
    ...focus.markers.flatMap(({ point, colour }) => dot(point, 0.36 * degree, `rgb(${colour})`)),
    ...(step?.target ? dot(step.target, (0.6 - 0.3 * step.closing) * degree, AMBER) : []),
    ...(focus.ring ? ring(focus.ring, focus.progress, degree) : []),
  ];
}

/** A minus or a plus. @param {Row} half @returns {Part[]} */
function sign({ target, box }) {
  const [cx, cy] = centre(box);
  const d = `M${cx - 6},${cy} h12${target?.part === "more" ? ` M${cx},${cy - 6} v12` : ""}`;
  return [
    ["circle", { cx, cy, r: 11, fill: DARK, stroke: TRACK, opacity: 0.8 }],
    ["path", { d, stroke: "white", "stroke-width": 2 }],
  ];
}

/** @param {Part} part */
function element([name, attributes]) {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  return made;
}

/** @param {Point} centre @param {number} radius @param {string} colour @returns {Part[]} */
function dot([cx, cy], radius, colour) {
  return [
    ["circle", { cx, cy, r: radius, fill: DARK }],
    ["circle", { cx, cy, r: 0.76 * radius, fill: colour }],
    ["circle", { cx, cy, r: 0.22 * radius, fill: DARK }],
  ];
}

/**
 * The outline of a marker's object, and the line from it to the dot.
 * @param {Focus["markers"][number]} marker
 * @param {number} degree
 * @returns {Part[]}
 */
function tie({ point, box: [x, y, width, height], line_start, colour }, degree) {
  const thickness = Math.max(Math.round(0.07 * degree), 2);
  const inset = thickness / 2 + 1; // so that the outlines of neighbours do not cover each other
  const outline = `M${x + inset},${y + inset} H${x + width - inset} V${y + height - inset} H${x + inset} Z`;
  const d = line_start ? `${outline} M${line_start} L${point}` : outline;
  return [
    ["path", { d, stroke: DARK, "stroke-width": thickness + 2 }],
    ["path", { d, stroke: `rgb(${colour})`, "stroke-width": thickness }],
  ];
}

/** @param {Point} centre @param {number} progress @param {number} degree @returns {Part[]} */
function ring([cx, cy], progress, degree) {
  const circle = { cx, cy, r: 0.78 * degree, pathLength: 1, transform: `rotate(-90 ${cx} ${cy})` };
  return [
    ["circle", { ...circle, stroke: DARK, "stroke-width": 0.25 * degree }],
    ["circle", { ...circle, stroke: TRACK, "stroke-width": 0.15 * degree }],
    ["circle", { ...circle, stroke: "white", "stroke-width": 0.15 * degree, "stroke-dasharray": `${progress} 1` }],
  ];
}

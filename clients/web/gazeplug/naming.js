// @ts-check
// Keys and names. Reports add up objects by their key, so it must not depend on what a player saw first.

const LONGEST_KEY = 200;
const LONGEST_NAME = 60;

/** Its `data-gaze-key`, its id, or the path to it from an ancestor that has one. @param {Element} element */
export function keyOf(element) {
  return pathOf(element).slice(-LONGEST_KEY);
}

/** @param {Element} element @returns {string} */
function pathOf(element) {
  const given = element.getAttribute("data-gaze-key");
  if (given) return given;
  const root = element.getRootNode();
  const host = root instanceof ShadowRoot ? root.host : null;
  if (element.id) return `${host ? `${pathOf(host)} ` : ""}#${element.id}`;
  const parent = element.parentElement ?? host;
  if (!parent || element === document.body) return element.localName;
  let place = 1;
  for (let each = element.previousElementSibling; each; each = each.previousElementSibling) {
    if (each.localName === element.localName) place += 1;
  }
  return `${pathOf(parent)}>${element.localName}:${place}`;
}

/** What a player would call it. What was typed into it is never used. @param {Element} element */
export function nameOf(element) {
  const field = /** @type {HTMLInputElement} */ (element);
  const holdsInput = field.isContentEditable || element.matches("select, textarea");
  const ownText = (/** @type {Element} */ label) => [...label.childNodes].filter((node) => !node.contains(element));
  const names = [
    element.getAttribute("data-gaze-name"),
    element.ariaLabel,
    field.labels?.[0] &&
      ownText(field.labels[0])
        .map((node) => node.textContent)
        .join(" "),
    element.matches("input:is([type=button], [type=submit], [type=reset])") ? field.value : null,
    holdsInput || element.querySelector("textarea, [contenteditable]") ? null : element.textContent,
    element.getAttribute("alt") ?? element.querySelector("[alt]")?.getAttribute("alt"),
    element.getAttribute("title"),
  ];
  const name = names.find((each) => each?.trim()) ?? "";
  return [
    ...name
      .trim()
      .replace(/\s+/g, " ")
      .slice(0, 2 * LONGEST_NAME),
  ]
    .slice(0, LONGEST_NAME)
    .join("");
}

/** Gives the things on a canvas their keys: a name, and then a number in the order in which the game made them. */
export class Numbering {
  /** @type {Map<string, number>} */ #counts = new Map();
  /** @type {WeakMap<object, string>} */ #keys = new WeakMap();

  /** @param {any} thing @param {string} fallback Its name, if it has none. */
  keyOf(thing, fallback) {
    if (Object(thing) !== thing) return String(thing).slice(0, LONGEST_KEY);
    const known = this.#keys.get(thing);
    if (known) return known;
    const name = (labelOf(thing) ?? fallback).slice(0, LONGEST_KEY);
    const count = (this.#counts.get(name) ?? 0) + 1;
    const key = count > 1 ? `${name}:${count}` : name;
    this.#counts.set(name, count);
    this.#keys.set(thing, key);
    return key;
  }
}

/** PixiJS has a `label`, and three.js and Phaser have a `name`. @param {any} thing @returns {string | undefined} */
export function labelOf(thing) {
  const label = Object(thing) !== thing ? thing : "label" in thing ? thing.label : thing.name;
  return typeof label === "string" && label ? label.slice(0, LONGEST_NAME) : undefined;
}

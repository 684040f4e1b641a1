// @ts-check
// What the browser says of an element. Ancestors and hit tests go through open shadow roots.

/** @import { Point } from "./types.js" */

const FAINTEST = 0.25; // the opacity below which a thing counts as unseen, as in the Python hosts
const OPAQUE = 0.9;
/** Options for `checkVisibility`, under their present and their earlier names. */
const VISIBLE = { opacityProperty: true, visibilityProperty: true, checkOpacity: true, checkVisibilityCSS: true };

/** @param {Element} element @returns {Element | null} */
export function parentOf(element) {
  return (
    element.assignedSlot ?? element.parentElement ?? /** @type {ShadowRoot | null} */ (element.parentNode)?.host ?? null
  );
}

/** An element and its ancestors, from the inside out. @param {Element | null} element */
export function lineage(element) {
  const found = [];
  for (let each = element; each; each = parentOf(each)) found.push(each);
  return found;
}

/** @param {Element} outer @param {Element | null} inner */
export function contains(outer, inner) {
  while (inner && inner !== outer) inner = parentOf(inner);
  return inner !== null;
}

/** The element that a click would reach. @param {Point} point */
export function hitAt([x, y]) {
  let hit = document.elementFromPoint(x, y);
  while (hit?.shadowRoot) {
    const root = hit.shadowRoot;
    let inner = root.elementFromPoint(x, y);
    // Slotted text counts as the host's, though a click on it goes to what is round the slot.
    if (inner === hit) inner = root.elementsFromPoint(x, y).find((each) => root.contains(each)) ?? null;
    if (!inner || inner === hit || !contains(hit, inner)) break;
    hit = inner;
  }
  return hit;
}

/**
 * What lies over an element at a point, or null if the element is not there.
 * @param {Element} element
 * @param {Point} point
 */
export function above(element, [x, y]) {
  const stack = /** @type {Document} */ (element.getRootNode()).elementsFromPoint(x, y);
  const depth = stack.findIndex((each) => contains(element, each));
  return depth < 0 ? null : stack.slice(0, depth);
}

/** One with `display: contents` has no box for the browser to ask about. @param {Element} element @returns {boolean} */
export function isRendered(element) {
  if (element.checkVisibility(VISIBLE)) return true;
  return getComputedStyle(element).display === "contents" && [...element.children].some(isRendered);
}

/** @param {Element} element */
export function isShown(element) {
  return isRendered(element) && opacityOf(element) >= FAINTEST;
}

/** @param {Element} element */
export function isDisabled(element) {
  return element.matches(":disabled") || lineage(element).some((each) => each.ariaDisabled === "true");
}

/** @param {Element} element */
function opacityOf(element) {
  let product = 1;
  for (const each of lineage(element)) {
    const { opacity, filter } = getComputedStyle(each);
    product *= Number(opacity) * Number(/opacity\(([\d.]+)\)/.exec(filter)?.[1] ?? 1);
  }
  return product;
}

/**
 * Run hit tests as if an element with `pointer-events: none` took the mouse. An animation changes no attribute.
 * @template T @param {Element} element @param {() => T} test
 */
export function asIfClickable(element, test) {
  const animation = element.animate({ pointerEvents: ["auto", "auto"] }, { fill: "both" });
  try {
    return test();
  } finally {
    animation.cancel();
  }
}

/**
 * Whether an opaque background that lets clicks through hides an element at a point. It restyles the whole page.
 * @param {Element} element @param {Point} point
 */
export function isBehindCurtain(element, point) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { pointer-events: auto !important }");
  document.adoptedStyleSheets.push(sheet);
  try {
    return (above(element, point) ?? []).some((each) => !contains(each, element) && isOpaque(each));
  } finally {
    document.adoptedStyleSheets.pop();
  }
}

/** @param {Element} element */
function isOpaque(element) {
  const { backgroundColor, mixBlendMode, maskImage } = getComputedStyle(element);
  const alpha = Number(/(?:^rgba\(.*,|\/) ([\d.]+)\)$/.exec(backgroundColor)?.[1] ?? 1);
  return mixBlendMode === "normal" && maskImage === "none" && alpha * opacityOf(element) >= OPAQUE;
}

/** Whether the pages round this frame let a click through to a point, as far as they may be read. @param {Point} point */
export function isFrameExposed([x, y]) {
  for (let view = /** @type {Window} */ (window); view.frameElement; view = view.parent) {
    const frame = view.frameElement;
    const box = frame.getBoundingClientRect();
    const scale = box.width / /** @type {HTMLElement} */ (frame).offsetWidth;
    x = box.x + (frame.clientLeft + x) * scale;
    y = box.y + (frame.clientTop + y) * scale;
    const hit = /** @type {Document} */ (frame.getRootNode()).elementFromPoint(x, y);
    if (hit !== frame || !isShown(frame)) return false;
  }
  return true;
}

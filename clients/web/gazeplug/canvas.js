// @ts-check
// Where a canvas shows its picture.

import { between } from "./geometry.js";

/** @import { Box } from "./types.js" */

/** Inside its border and padding, and fitted by `object-fit`, as in full screen. @param {Element} canvas @returns {Box} */
export function pictureBox(canvas) {
  const box = canvas.getBoundingClientRect();
  const style = getComputedStyle(canvas);
  const { offsetWidth } = /** @type {HTMLElement} */ (canvas);
  const scale = offsetWidth ? box.width / offsetWidth : 1;
  const inset = (/** @type {string} */ side) =>
    scale *
    (parseFloat(style.getPropertyValue(`border-${side}-width`)) + parseFloat(style.getPropertyValue(`padding-${side}`)));
  const content = between(
    box.left + inset("left"),
    box.top + inset("top"),
    box.right - inset("right"),
    box.bottom - inset("bottom"),
  );
  return canvas instanceof HTMLCanvasElement ? fitted(canvas, content, style, scale) : content;
}

/**
 * @param {HTMLCanvasElement} canvas @param {Box} content @param {CSSStyleDeclaration} style
 * @param {number} scale By which the canvas is transformed.
 */
function fitted(canvas, content, { objectFit, objectPosition }, scale) {
  const ratios = [content.width / canvas.width, content.height / canvas.height];
  const contain = Math.min(...ratios);
  const zoom = { contain, cover: Math.max(...ratios), none: scale, "scale-down": Math.min(contain, scale) }[objectFit];
  if (!zoom || !Number.isFinite(zoom)) return content;
  const width = zoom * canvas.width;
  const height = zoom * canvas.height;
  const [across, down] = objectPosition.match(/calc\(.*?\)|\S+/g) ?? [];
  const x = content.x + offset(content.width - width, scale, across);
  const y = content.y + offset(content.height - height, scale, down);
  return { x, y, width, height };
}

/** @param {number} room @param {number} scale @param {string} position A percentage, pixels, or `calc` of their sum. */
function offset(room, scale, position = "50%") {
  const terms = [...position.replaceAll(" ", "").matchAll(/(-?[\d.]+)(%|px)/g)];
  return terms.reduce((sum, [, value, unit]) => sum + Number(value) * (unit === "%" ? room / 100 : scale), 0);
}

// @ts-check
// The standard controls, and how each is worked.

import { chooseFrom } from "./chooser.js";
import { contains, hitAt, lineage } from "./dom.js";

/** @import { Box, Point } from "./types.js" */

const ROLES = ["button", "link", "checkbox", "radio", "switch", "tab", "option", "slider", "treeitem"];
const FIELDS = "input, textarea, [contenteditable]:not([contenteditable=false])";
const BY_ROLE = ROLES.map((role) => `[role=${role}]`).join();
export const CONTROLS = `button, a[href], select, summary, ${FIELDS}, [role^=menuitem], ${BY_ROLE}`;
export const SLIDERS = "input[type=range], [role=slider]";
const STEPS = 10; // from one end of a slider to the other, unless its own steps are larger

/** The control that a label works, if that is more than giving it the focus. @param {Element} element */
export function labelled(element) {
  const control = element instanceof HTMLLabelElement ? element.control : null;
  return control?.matches("[type=checkbox], [type=radio], [type=file]") ? control : null;
}

/** The halves of a slider that lower and raise it. @param {Element} slider @returns {Record<string, Box>} */
export function halvesOf(slider) {
  const { x, y, width, height } = slider.getBoundingClientRect();
  const isUpright = height > width;
  const first = isUpright ? { x, y, width, height: height / 2 } : { x, y, width: width / 2, height };
  const second = isUpright ? { ...first, y: y + height / 2 } : { ...first, x: x + width / 2 };
  const { direction, writingMode } = getComputedStyle(slider);
  const isReversed = direction === "rtl" || (isUpright && writingMode === "horizontal-tb");
  return isReversed ? { less: second, more: first } : { less: first, more: second };
}

/** @param {Element} control @param {string | number | undefined} part @param {Point} point */
export function work(control, part, point) {
  if (control instanceof HTMLSelectElement) chooseFrom(control);
  else if (control.matches(SLIDERS)) step(/** @type {HTMLElement} */ (control), part === "more" ? 1 : -1);
  else click(control, point);
}

/** The events of a real click, in their order. @param {Element} control @param {Point} point */
function click(control, point) {
  const hit = hitAt(point);
  const target = hit && contains(control, hit) ? hit : control;
  const common = { bubbles: true, cancelable: true, composed: true, view: window, clientX: point[0], clientY: point[1] };
  const pointer = { ...common, pointerId: "mozInnerScreenX" in window ? 0 : 1, pointerType: "mouse", isPrimary: true };
  const isPlain = target.dispatchEvent(new PointerEvent("pointerdown", { ...pointer, buttons: 1 }));
  const mayFocus = !isPlain || target.dispatchEvent(new MouseEvent("mousedown", { ...common, buttons: 1, detail: 1 }));
  if (mayFocus) /** @type {HTMLElement} */ (control).focus({ preventScroll: true });
  target.dispatchEvent(new PointerEvent("pointerup", pointer));
  if (isPlain) target.dispatchEvent(new MouseEvent("mouseup", { ...common, detail: 1 }));
  target.dispatchEvent(new PointerEvent("click", { ...pointer, detail: 1 }));
}

/** @param {HTMLElement} slider @param {1 | -1} sign */
function step(slider, sign) {
  slider.focus({ preventScroll: true });
  if (!(slider instanceof HTMLInputElement)) {
    // A slider that a script draws takes the arrow keys, by the ARIA pattern.
    const key = sign > 0 ? "ArrowUp" : "ArrowDown";
    const init = { key, code: key, bubbles: true, cancelable: true, composed: true };
    for (const type of ["keydown", "keyup"]) slider.dispatchEvent(new KeyboardEvent(type, init));
    return;
  }
  const share = (Number(slider.max || 100) - Number(slider.min || 0)) / STEPS;
  const own = slider.step === "any" ? share : Number(slider.step) || 1;
  const before = slider.value;
  slider.valueAsNumber += sign * own * Math.max(Math.round(share / own), 1);
  if (slider.value === before) return;
  slider.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  slider.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Whether a click on an element would work a standard control. @param {Element | null} element */
export function isInControl(element) {
  return lineage(element).some((each) => each.matches(CONTROLS) || labelled(each));
}

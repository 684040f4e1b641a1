// @ts-check
// A select's options as large buttons. The browser's own list is outside the page, where gaze cannot reach it.

import { lineage } from "./dom.js";
import { nameOf } from "./naming.js";
import { gazeButton, widgetHost } from "./widgets.js";

const STYLE = `
  dialog { box-sizing: border-box; width: min(76vw, 1000px); max-height: 86vh; padding: 20px 124px 28px 28px;
    border: 2px solid #8fa3bf; border-radius: 18px; background: #10182a; color: white; font: 22px system-ui }
  dialog::backdrop { background: #000a }
  p { margin: 0 0 18px; font-weight: 600 }
  div { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(260px, 100%), 1fr)); gap: 24px }
  button { min-height: 110px }
  [aria-pressed=true]::before { content: "✓ " }
  .close { border-style: dashed; background: none }`;

/** @param {HTMLSelectElement} select */
export function chooseFrom(select) {
  const { host, root } = widgetHost(STYLE);
  const dialog = root.appendChild(document.createElement("dialog"));
  const title = dialog.appendChild(document.createElement("p"));
  const grid = dialog.appendChild(document.createElement("div"));
  title.textContent = nameOf(select) || "Choose";
  host.dataset.gazeKey = `options of ${select.id || title.textContent}`;

  const close = gazeButton(select.multiple ? "Done" : "Cancel", () => dialog.close());
  close.className = "close";
  grid.append(close);
  for (const option of [...select.options].filter((each) => !each.hidden)) {
    const button = gazeButton(option.label, () => {
      if (!select.multiple) dialog.close();
      choose(select, option);
      button.ariaPressed = String(option.selected);
    });
    button.disabled = option.matches(":disabled");
    button.ariaPressed = String(option.selected);
    grid.append(button);
  }
  dialog.addEventListener("close", () => host.remove());
  // A modal dialog closes the popovers that it is not in.
  const popover = lineage(select).find((each) => each.matches(":popover-open"));
  (popover ?? document.documentElement).append(host);
  select.focus({ preventScroll: true });
  dialog.showModal();
}

/** @param {HTMLSelectElement} select @param {HTMLOptionElement} option */
function choose(select, option) {
  if (!select.contains(option) || option.matches(":disabled") || select.matches(":disabled")) return;
  if (option.selected && !select.multiple) return;
  option.selected = !option.selected;
  select.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  select.dispatchEvent(new Event("change", { bubbles: true }));
}

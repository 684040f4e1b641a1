// @ts-check
// Lights out, played by eye. The first three statements are all that a page needs.
import { Gaze } from "./gazeplug.js";

const gaze = new Gaze({ url: `ws://${location.host}`, token: location.hash.slice(1), dwell: 0.9 });
addEventListener("gazedwell", ({ target }) => target instanceof HTMLElement && target.click());

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const tiles = Array.from({ length: 9 }, (_, n) => {
  const tile = find("main").appendChild(document.createElement("button"));
  tile.toggleAttribute("data-gaze");
  tile.ariaLabel = `Tile ${n + 1}`;
  tile.onclick = () => {
    flip(n);
    moves += 1;
    report();
  };
  return tile;
});
let moves = 0;
let greeted = false;

/** @param {number} at */
function flip(at) {
  tiles.forEach((tile, n) => {
    const apart = Math.abs((n % 3) - (at % 3)) + Math.abs(Math.floor(n / 3) - Math.floor(at / 3));
    if (apart <= 1) tile.ariaPressed = String(tile.ariaPressed !== "true");
  });
}

function deal() {
  const unused = [...tiles.keys()];
  for (const tile of tiles) tile.ariaPressed = "false";
  for (let n = 0; n < 3; n++) flip(unused.splice(Math.random() * unused.length, 1)[0]);
  moves = 0;
  report();
}

function report() {
  const won = tiles.every((tile) => tile.ariaPressed === "false");
  const score = won ? `All out in ${moves} moves.` : `Three moves can put them all out. Moves: ${moves}`;
  const text = gaze.focus ? gaze.focus.status || score : "Waiting for gazeplug serve.";
  if (find("[role=status]").textContent !== text) find("[role=status]").textContent = text;
}

find("#deal").onclick = deal;
find("#recentre").onclick = () => gaze.calibrate(gaze.needsCalibration ? "full" : "recentre");
gaze.addEventListener("change", () => {
  if (gaze.focus && !greeted && gaze.needsCalibration) gaze.calibrate("full");
  greeted ||= Boolean(gaze.focus);
  report();
});
deal();

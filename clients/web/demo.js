// @ts-check
// Lights out, played by eye. With `controls`, gaze works the page's buttons as a click would.
import { Gaze } from "./gazeplug.js";

const gaze = new Gaze({ url: `ws://${location.host}`, token: location.hash.slice(1), dwell: 0.9, controls: true });

const BY_POINTER =
  "Hold the pointer on a tile to switch it and its neighbours. If a dot leaves it, move along with that dot.";

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const introduction = /** @type {HTMLDialogElement} */ (find("dialog"));
const tiles = Array.from({ length: 9 }, (_, n) => {
  const tile = find("main").appendChild(document.createElement("button"));
  tile.ariaLabel = `Tile ${n + 1}`;
  tile.onclick = () => play(n);
  return tile;
});
let moves = 0;

/** @param {number} at */
function flip(at) {
  tiles.forEach((tile, n) => {
    const apart = Math.abs((n % 3) - (at % 3)) + Math.abs(Math.floor(n / 3) - Math.floor(at / 3));
    if (apart <= 1) tile.ariaPressed = String(tile.ariaPressed !== "true");
  });
}

/** @param {number} at */
function play(at) {
  flip(at);
  moves += 1;
  show();
}

function deal() {
  const unused = [...tiles.keys()];
  for (const tile of tiles) tile.ariaPressed = "false";
  for (let n = 0; n < 3; n++) flip(unused.splice(Math.random() * unused.length, 1)[0]);
  moves = 0;
  show();
}

function show() {
  const won = tiles.every((tile) => tile.ariaPressed === "false");
  const score = won ? `You won! They are all out. Moves: ${moves}` : `Three moves can put them all out. Moves: ${moves}`;
  const text = gaze.resting ? "Resting. Stay on Wake for two seconds to go on." : score;
  for (const tile of tiles) tile.toggleAttribute("disabled", won);
  document.body.classList.toggle("won", won);
  document.body.classList.toggle("resting", gaze.resting);
  if (find("[role=status]").textContent !== text) find("[role=status]").textContent = text;
}

find("#deal").onclick = deal;
find("#start").onclick = () => introduction.close();
find("#recentre").onclick = () => gaze.calibrate(gaze.needsCalibration ? "full" : "recentre");
gaze.addEventListener("change", show);
// After a restart, gazeplug gives this address with another token.
addEventListener("hashchange", () => location.reload());
deal();

await gaze.ready;
if (gaze.needsCalibration) gaze.calibrate("full");
if (gaze.isPointer) {
  find("#how").textContent = BY_POINTER;
  introduction.showModal();
}

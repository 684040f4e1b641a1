// @ts-check
// The player's page. It shows what the service says on /control, and is worked by the ordinary client.

import { Gaze } from "./gazeplug.js";
import { Control } from "./player/control.js";
import { QuestionDialog, button, byId } from "./player/question.js";
import { describe, kindOf, summary } from "./player/words.js";

/** @import { Question } from "./player/question.js" */
/**
 * @typedef {object} State
 * @property {string[]} sources
 * @property {string} source
 * @property {boolean} tracking
 * @property {string} status
 * @property {boolean} needs_calibration
 * @property {boolean} remembers
 * @property {string[]} requests Origins.
 * @property {[string, boolean][]} allowed Each origin, and whether it is remembered.
 */

const url = `ws://${location.host}`;
const token = location.hash.slice(1);
const gaze = new Gaze({ url, token, dwell: 1.2, controls: true, notices: false });
const control = new Control(`${url}/control`, token, { heard, ended });
const dialog = new QuestionDialog();

/** @type {State | null} */ let state = null;
/** What the player must confirm. @type {Question | null} */ let confirmation = null;
/** The tracker that they have just chosen. @type {string | null} */ let chosen = null;
let farewell = "gazeplug has stopped. Start it again to play with your eyes. You can close this page.";

/** @param {object} command */
function say(command) {
  byId("error").textContent = "";
  control.send(command);
}

/** @param {string} title @param {string} consequence @param {string} label @param {() => void} action */
function confirmFirst(title, consequence, label, action) {
  const close = () => {
    confirmation = null;
    show();
  };
  const accept = () => {
    close();
    action();
  };
  const answers = [
    { label: "Go back", action: close },
    { label, isCostly: true, action: accept },
  ];
  confirmation = { key: title, title, consequence, answers };
  show();
}

/** @param {string} origin @returns {Question} */
function request(origin) {
  const allow = (/** @type {boolean} */ remember) => () => say({ allow: origin, remember });
  return {
    key: origin,
    title: "Let this web game have your gaze?",
    subject: origin,
    consequence: "It will know where you look while its page is open. It never gets the camera's picture.",
    answers: [
      { label: "Refuse", action: () => say({ refuse: origin }) },
      { label: "Allow", note: "Until gazeplug quits", isCostly: true, action: allow(false) },
      { label: "Always allow", note: "This is remembered", isCostly: true, action: allow(true) },
    ],
  };
}

/** A player who has no hands could not undo this. @param {string} source @param {State} now */
function choose(source, now) {
  const change = () => {
    chosen = source;
    say({ source });
  };
  const isByEye = gaze.condition === "ready" && !gaze.isPointer;
  if (source === now.source) return;
  if (!isByEye) return change();
  const consequence =
    kindOf(source) === "mouse" ? "Your eyes will no longer work this page." : "Gaze stops until that one works.";
  confirmFirst(`Switch to: ${describe(source, now.sources).name}?`, consequence, "Switch", change);
}

/**
 * Fill a row with buttons, unless it shows the same already: new ones would restart a dwell.
 * @param {string} id
 * @param {unknown} content
 * @param {() => HTMLElement[]} make
 */
function fill(id, content, make) {
  const key = JSON.stringify(content);
  if (byId(id).dataset.content !== key) byId(id).replaceChildren(...make());
  byId(id).dataset.content = key;
}

/** @param {State} now */
function trackerButtons(now) {
  return now.sources.map((source) => {
    const { name, note } = describe(source, now.sources);
    const made = button(name, note, () => choose(source, now));
    made.ariaPressed = String(source === now.source);
    if (source === now.source) made.dataset.gazeDwell = "never";
    return made;
  });
}

/** @param {State} now */
function gameButtons(now) {
  return now.allowed.map(([origin, isRemembered]) => {
    const note = `${isRemembered ? "Always allowed" : "Allowed until gazeplug quits"}. Press to take that back`;
    const made = button(origin, note, () => say({ revoke: origin }));
    made.dataset.gazeDwell = "2.5"; // it must be read first
    return made;
  });
}

function show() {
  const now = state;
  for (const part of document.querySelectorAll("main, header > button")) part.toggleAttribute("hidden", !now);
  dialog.show(now && (confirmation ?? (now.requests.length ? request(now.requests[0]) : null)));
  showStatus();
  if (!now) return;
  fill("trackers", [now.sources, now.source], () => trackerButtons(now));
  fill("games", now.allowed, () => gameButtons(now));
  byId("no-trackers").hidden = now.sources.some((source) => kindOf(source) !== "mouse");
  byId("no-games").hidden = now.allowed.length > 0;
  byId("remember").ariaPressed = String(now.remembers);
  byId("calibrate").classList.toggle("wanted", now.needs_calibration);
  byId("recentre").toggleAttribute("disabled", now.needs_calibration);
  // Leave room for the arrows that scroll.
  document.body.classList.toggle("long", document.documentElement.scrollHeight > innerHeight);
}

function showStatus() {
  if (!control.hasEnded && !state) return;
  const { isGood, text } = state ? summary(state, gaze) : { isGood: false, text: farewell };
  const shown = state && gaze.resting ? "Resting. Stay on Wake for two seconds to go on." : text;
  if (byId("status").textContent !== shown) byId("status").textContent = shown;
  byId("status").classList.toggle("good", isGood);
  document.body.classList.toggle("resting", gaze.resting);
}

/** @param {any} message */
function heard(message) {
  if (message.condition) farewell = message.error;
  else if (message.error) byId("error").textContent = message.error;
  else state = message;
  show();
}

function ended() {
  state = null;
  gaze.close();
  show();
}

gaze.addEventListener("change", showStatus);
// A webcam gives no gaze with which to choose Calibrate.
gaze.addEventListener("connect", () => {
  if (chosen && gaze.needsCalibration) gaze.calibrate("full");
  chosen = null;
});
byId("calibrate").onclick = () => gaze.calibrate("full");
byId("recentre").onclick = () => gaze.calibrate("recentre");
byId("search").onclick = () => say({ search: true });
byId("remember").onclick = () => {
  if (!state?.remembers) say({ remember: true });
  else confirmFirst("Forget this tracker?", "Its calibration is deleted too.", "Forget", () => say({ remember: false }));
};
// This page may have opened over a game, and a player who has no hands cannot change tabs.
byId("leave").onclick = () => {
  window.close();
  byId("error").textContent = "The browser does not let this page close itself.";
};
byId("quit").onclick = () =>
  confirmFirst("Quit gazeplug?", "Your eyes will stop working in every game, and on this page.", "Quit", () =>
    say({ quit: true }),
  );
addEventListener("hashchange", () => location.reload());

// @ts-check
// Trackers and their state, in a player's words.

/** @import { State } from "../player.js" */

/** @type {Record<string, [string, string]>} */
const KINDS = {
  mouse: ["The mouse", "To try things out. It is made inaccurate on purpose, like a webcam"],
  webcam: ["Webcam", "Its pictures stay on this computer"],
  tobii: ["Tobii eye tracker", "Plugged into this computer"],
  gazepoint: ["Gazepoint eye tracker", "Through Gazepoint Control"],
  pupil: ["Pupil Labs headset", "Through Pupil Capture"],
  udp: ["Another program", "It sends your gaze over UDP"],
  lsl: ["Another program", "It sends your gaze over Lab Streaming Layer"],
  replay: ["A recording", "Gaze from a file"],
};

/** @param {string} source As `gazeplug serve` takes it. */
export function kindOf(source) {
  return source.split(/[:,]/)[0].trim().toLowerCase();
}

/** A tracker's name and a line about it. @param {string} source @param {string[]} all */
export function describe(source, all) {
  const kind = kindOf(source);
  const [name, note] = Object.hasOwn(KINDS, kind) ? KINDS[kind] : [source, ""];
  const alike = all.filter((each) => kindOf(each) === kind);
  const isExact = kind === "mouse" && !source.includes(":");
  return {
    name: alike.length > 1 ? `${name} ${alike.indexOf(source) + 1}` : name,
    note: isExact ? "To try things out" : note,
  };
}

/** How things stand, and whether that is good. @param {State} state @param {{condition: string, status: string}} gaze */
export function summary(state, gaze) {
  if (state.needs_calibration)
    return { isGood: false, text: state.status || "The webcam must learn your eyes. Choose Calibrate." };
  if (kindOf(state.source) === "mouse")
    return { isGood: true, text: "The pointer stands in for your eyes. Hold it on a button to press it." };
  if (state.status || !state.tracking) return { isGood: false, text: state.status || "Waiting for the tracker." };
  if (!["ready", "connecting", "calibrating"].includes(gaze.condition)) return { isGood: false, text: gaze.status };
  return { isGood: true, text: "Your eyes are seen. Look at a button to press it." };
}

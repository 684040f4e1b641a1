// @ts-check
// The dialog in which the player's page asks one thing at a time.

/** @typedef {{label: string, note?: string, isCostly?: boolean, action: () => void}} Answer */
/**
 * The safe answer is first.
 * @typedef {{key: string, title: string, subject?: string, consequence: string, answers: Answer[]}} Question
 */

// Longer than any fixation of a reader, and surer than usual.
const COSTLY = { gazeDwell: "2.5", gazeCertainty: "0.9" };
const GUARD_MS = 800; // so that a click which was meant for what was there before does not answer

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} label @param {string | undefined} note @param {() => void} action */
export function button(label, note, action) {
  const made = document.createElement("button");
  made.textContent = label;
  if (note) made.appendChild(document.createElement("small")).textContent = note;
  made.onclick = action;
  return made;
}

export class QuestionDialog {
  #dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));
  /** @type {Question | null} */ #shown = null;

  constructor() {
    // Escape closes it, and gives the safe answer.
    this.#dialog.addEventListener("close", () => this.#dialog.open || this.#shown?.answers[0].action());
  }

  /** Each question gets new buttons, so that no look carries over from the last. @param {Question | null} question */
  show(question) {
    if (question?.key === this.#shown?.key) return;
    this.#shown = question;
    this.#dialog.close();
    if (!question) return;
    byId("question").textContent = question.title;
    byId("subject").textContent = question.subject ?? "";
    byId("consequence").textContent = question.consequence;
    byId("answers").replaceChildren(...question.answers.map(answerButton));
    this.#dialog.showModal();
  }
}

/** @param {Answer} answer */
function answerButton({ label, note, isCostly, action }) {
  const made = button(label, note, action);
  if (isCostly) {
    Object.assign(made.dataset, COSTLY);
    made.disabled = true;
    setTimeout(() => (made.disabled = false), GUARD_MS);
  }
  return made;
}

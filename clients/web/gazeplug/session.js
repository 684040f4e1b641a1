// @ts-check
// A page's exchange with the service: what goes into each frame, and what becomes of each answer.

import { Activity } from "./activity.js";
import { CalibrationRequest } from "./calibration.js";
import { watchClicks } from "./clicks.js";
import { Connection } from "./connection.js";
import { Dispatcher } from "./dispatcher.js";
import { Notice } from "./notice.js";
import { Overlay } from "./overlay.js";
import { Placement } from "./placement.js";
import { withNever } from "./registry.js";
import { Scene } from "./scene.js";

/** @import { Fault } from "./connection.js" */
/** @import { Condition, Focus, Key, Welcome } from "./types.js" */

const PERIOD_MS = 30; // between frames that are sent, unless markers or a dot are moving
const STALE_MS = 150; // shapes are sent at least this often
/** The client's own words, where it has more to say than the service. @type {Partial<Record<Condition, string>>} */
const SENTENCES = {
  inactive: "Gaze is paused while this page is not in front. Click it to go on.",
  "place unknown":
    "Gaze waits until this page is found on the screen. Move the pointer over it. " +
    "Or look at its middle, close your eyes for a second, and then look at the dot.",
};

export class Session {
  /** @type {Focus | null} */ focus = null;
  /** @type {Condition} */ condition = "connecting";
  status = "";
  needsCalibration = false;
  resting = false;
  showsFeedback = true;
  showsStatus = true;
  scene = new Scene();
  calibration = new CalibrationRequest();

  #client;
  #stop = new AbortController();
  #placement = new Placement(this.#stop.signal);
  #overlay = new Overlay();
  #notice = new Notice();
  /** The hook's. @type {Record<string, unknown>} */ #settings = {};
  /** For the next frame. @type {Record<string, unknown>} */ #pending = {};
  #sent = -Infinity;
  #scanned = -Infinity;
  #placeText = "";
  #isActive = true;
  #choseRest = false;
  /** Whether a click has used up the look since the last frame was sent. */ #isClicked = false;

  /** @param {EventTarget} client @param {string} url @param {string | undefined} token */
  constructor(client, url, token) {
    const { signal } = this.#stop;
    this.#client = client;
    this.dispatcher = new Dispatcher(client);
    this.connection = new Connection(url, token, {
      hello: () => this.#placement.now(),
      welcomed: (welcome) => this.#welcomed(welcome),
      answered: (focus, isLate) => this.#answered(focus, isLate),
      faulted: (fault) => this.#faulted(fault),
      failed: (condition, status) => this.#failed(condition, status),
    });
    this.activity = new Activity(() => this.#followActivity(), signal);
    watchClicks(this, signal);
    addEventListener("keydown", ({ key }) => key === "Escape" && this.calibration.cancel(), { signal });
    requestAnimationFrame(this.#frame);
  }

  connect() {
    if (!this.#stop.signal.aborted) this.connection.open();
  }

  /** Change settings of the hook. @param {Record<string, unknown>} settings */
  set(settings) {
    Object.assign(this.#settings, withNever(settings));
    Object.assign(this.#pending, withNever(settings));
  }

  /** @param {boolean} resting @param {boolean} isPlayers Whether the player chose it, and not the game. */
  rest(resting, isPlayers) {
    this.resting = resting;
    this.#choseRest = resting && isPlayers;
    this.#pending.resting = resting;
  }

  press() {
    if (this.condition === "place unknown") this.#findPlace();
    else if (this.focus && this.#isActive) this.#pending.press = true;
  }

  /** It leaves at once, since the click may be the page's last act. @param {Key} key */
  hint(key) {
    this.#isClicked = true;
    this.connection.send({ hint: key });
  }

  close() {
    this.#stop.abort();
    this.connection.close();
    this.calibration.end(null);
    this.#failed("no service", "");
    this.scene.close();
    this.#overlay.remove();
    this.#notice.remove();
  }

  /** @param {number} time */
  #frame = (time) => {
    if (this.#stop.signal.aborted) return;
    requestAnimationFrame(this.#frame);
    this.connection.watch(time);
    const isMoving = this.focus?.markers.length || this.focus?.calibration;
    if (!this.connection.isFree || (time < this.#sent + PERIOD_MS && !isMoving)) return;
    const isDue = !this.focus || this.focus.wants_shapes || time > this.#scanned + STALE_MS || this.scene.hasNews;
    const fields = this.#pending;
    if (isDue) Object.assign(fields, this.#scan(time));
    if (this.#isActive) fields.calibrate = this.calibration.take();
    if (this.connection.welcome?.pointer) fields.pointer = this.#placement.pointer;
    this.#pending = {};
    this.#sent = time;
    this.#isClicked = false;
    this.connection.sendFrame(fields);
  };

  /** @param {number} time */
  #scan(time) {
    this.#scanned = time;
    this.#followActivity();
    const player = { resting: this.resting, choseRest: this.#choseRest };
    const { fields, buffers } = this.scene.scan(time, this.focus?.point ?? null, player);
    for (const buffer of buffers) this.connection.send(buffer);
    const place = this.#placement.now();
    const before = this.#placeText;
    this.#placeText = JSON.stringify(place);
    return this.#placeText === before ? fields : { ...place, ...fields };
  }

  /** A hidden page gets no animation frames, so this cannot wait for one. */
  #followActivity() {
    const active = this.activity.poll();
    if (active === this.#isActive || this.#stop.signal.aborted) return;
    this.#isActive = active;
    this.connection.send({ active });
    if (active || !this.focus) return;
    this.dispatcher.look(null);
    this.#show({ ...this.focus, presence: "away", ring: null, markers: [], events: [] }, "inactive", "");
  }

  /** @param {Welcome} welcome */
  #welcomed(welcome) {
    this.needsCalibration = welcome.needs_calibration;
    this.#placeText = "";
    this.#isActive = this.activity.poll();
    this.connection.send({ active: this.#isActive });
    this.#pending = { ...this.#settings, resting: this.resting };
    this.#client.dispatchEvent(new Event("connect"));
  }

  /** @param {Focus} focus @param {boolean} isLate */
  #answered(focus, isLate) {
    if (focus.warning) console.warn(`gazeplug: ${focus.warning}`);
    const last = this.calibration.follow(focus.calibration);
    if (last && this.showsFeedback) this.#notice.flash(last.message);
    if (["ready", "not calibrated"].includes(focus.condition) || last?.phase === "done") {
      this.needsCalibration = focus.condition === "not calibrated";
    }
    this.#show(focus, this.#isActive ? focus.condition : "inactive", focus.status);
    for (const event of focus.events) if (this.focus === focus) this.#deliver(event, !isLate && !this.#isClicked);
  }

  /** @param {Focus["events"][number]} event @param {boolean} mayPress */
  #deliver({ kind, target: key, anchor }, mayPress) {
    const target = this.scene.find(key);
    if (kind === "enter" || kind === "leave")
      return this.dispatcher.look(kind === "enter" && this.#isActive ? target : null);
    const isWanted = mayPress && this.activity.poll();
    const point = anchor ?? this.focus?.point;
    if (kind === "unsure") {
      if (isWanted && target?.isUsable()) this.dispatcher.notify(kind, target);
    } else if (kind === "dwell" && target?.settings.rests) {
      // The service has switched already, and is put back if the press did not count.
      const isReached = Boolean(isWanted && point && target.isUsable() && target.reach(point));
      this.rest(isReached ? !this.resting : this.resting, isReached || this.#choseRest);
      if (isReached) this.dispatcher.notify(kind, target, point);
    } else if (isWanted) {
      const isReached = target && point && this.dispatcher.press(kind, target, point);
      if (kind === "blink" && this.condition === "place unknown") this.#findPlace();
      else if (kind === "blink" && !isReached) this.dispatcher.notify(kind, null);
    }
  }

  /** The dot is shown only when the player asks: one who looked elsewhere would misplace the page. */
  #findPlace() {
    if (!this.calibration.isOpen) this.calibration.begin("recentre");
  }

  /** @param {Fault} fault */
  #faulted({ error, targets = [] }) {
    const refused = targets.flatMap((key) => this.scene.registry.refuse(key) ?? []);
    const names = refused.map(({ key, name }) => (name ? `${key} ("${name}")` : key));
    const consequence = names.length ? ` Gaze will not press ${names.join(", ")}.` : "";
    console.warn(`gazeplug: ${error}${consequence}`, ...refused.map(({ thing }) => thing));
  }

  /** @param {Condition} condition @param {string} status */
  #failed(condition, status) {
    if (!this.connection.welcome) this.scene.reset();
    this.calibration.interrupt();
    this.dispatcher.look(null);
    this.#show(null, condition, status);
  }

  /** @param {Focus | null} focus @param {Condition} condition @param {string} status */
  #show(focus, condition, status) {
    this.focus = focus;
    this.condition = condition;
    this.status = SENTENCES[condition] ?? status;
    const isDrawn = this.showsFeedback || focus?.calibration;
    this.#overlay.draw(isDrawn ? focus : null, this.scene.steppers);
    this.#notice.show(this.showsFeedback && this.showsStatus ? this.status : "");
    this.#client.dispatchEvent(new Event("change"));
  }
}

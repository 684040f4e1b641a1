// @ts-check
// The socket to `gazeplug serve`: asking for gaze, coming back after a loss, and one frame under way at a time.

/** @import { Condition, Focus, Key, Welcome } from "./types.js" */
/** @typedef {{error: string, seq: number | null, targets?: Key[], condition?: Condition}} Fault */
/**
 * @typedef {object} Listener
 * @property {() => object} hello The fields of the first message.
 * @property {(welcome: Welcome) => void} welcomed
 * @property {(focus: Focus, isLate: boolean) => void} answered
 * @property {(fault: Fault) => void} faulted
 * @property {(condition: Condition, status: string) => void} failed There are no answers, for this reason.
 */

const RETRY_MS = 1000;
const PATIENCE_MS = 2000;
const NO_SERVICE = "Start gazeplug to play with your eyes.";
const NO_ANSWER = "gazeplug does not answer. If this lasts, start it again.";
const NO_CONNECTION = "gazeplug does not answer. If the browser asks to let this page reach it, allow that.";

export class Connection {
  /** Null while there is no connection. @type {Welcome | null} */ welcome = null;

  #url;
  #token;
  #listener;
  /** @type {WebSocket | null} */ #socket = null;
  /** When the message that waits for its answer was sent. @type {number | null} */ #askedAt = null;
  #isOverdue = false;
  #seq = 0;
  #retry = 0;

  /** @param {string} url @param {string | undefined} token @param {Listener} listener */
  constructor(url, token, listener) {
    if (!URL.canParse(url) || !/^wss?:/.test(url)) {
      throw new TypeError(`gazeplug: url is "${url}"; it must be the service's, such as ws://127.0.0.1:4245.`);
    }
    this.#url = new URL("/ask", url).href;
    this.#token = token;
    this.#listener = listener;
  }

  /** Whether a frame may be sent. */
  get isFree() {
    return this.welcome !== null && this.#askedAt === null;
  }

  /** Connect, unless that is done or under way. */
  open() {
    if (this.#socket) return;
    this.#askedAt = performance.now();
    this.#connect();
  }

  close() {
    clearTimeout(this.#retry);
    this.#drop();
  }

  /** @param {object} fields */
  sendFrame(fields) {
    this.#askedAt = performance.now();
    this.send({ seq: ++this.#seq, ...fields });
  }

  /** A message that gets no answer. @param {object | ArrayBuffer} message */
  send(message) {
    if (!this.welcome || this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(message instanceof ArrayBuffer ? message : JSON.stringify(message));
  }

  /** Notice a service that has hung. @param {number} time */
  watch(time) {
    if (this.#askedAt === null || this.#isOverdue || time < this.#askedAt + PATIENCE_MS) return;
    this.#isOverdue = true;
    this.#listener.failed("not responding", this.welcome ? NO_ANSWER : NO_CONNECTION);
  }

  #connect() {
    clearTimeout(this.#retry);
    try {
      this.#socket = new WebSocket(this.#url);
    } catch (error) {
      // The page's own policy forbids it.
      this.#askedAt = null;
      queueMicrotask(() => this.#listener.failed("not allowed", `The browser keeps this page from gazeplug. ${error}`));
      return;
    }
    const socket = this.#socket;
    socket.onopen = () => {
      const token = this.#token ?? storedToken(this.#url);
      this.#askedAt = performance.now();
      socket.send(JSON.stringify({ protocol: 1, token, ...this.#listener.hello() }));
    };
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = () => this.#lose("no service", NO_SERVICE, RETRY_MS);
  }

  /** @param {any} message */
  #hear(message) {
    const isLate = this.#askedAt !== null && performance.now() > this.#askedAt + PATIENCE_MS;
    if (!this.welcome || message.seq === this.#seq) {
      this.#askedAt = null;
      this.#isOverdue = false;
    }
    if (message.error && this.welcome && !message.condition) this.#listener.faulted(message);
    else if (message.error) this.#hearRefusal(message);
    else if (message.waiting) this.#listener.failed(message.condition, message.status);
    else if (message.protocol) this.#hearWelcome(message);
    else this.#listener.answered(message, isLate);
  }

  /** @param {Welcome} welcome */
  #hearWelcome(welcome) {
    if (welcome.token) {
      this.#token = welcome.token;
      storeToken(this.#url, welcome.token);
    }
    this.welcome = welcome;
    this.#listener.welcomed(welcome);
  }

  /** A player who has taken their gaze back is not asked again until the game calls for it. @param {Fault} fault */
  #hearRefusal({ condition = "no service", error }) {
    const isRevoked = this.welcome !== null;
    if (isRevoked) storeToken(this.#url, null);
    this.#lose(condition, error, isRevoked ? null : 3 * RETRY_MS);
  }

  /** @param {Condition} condition @param {string} status @param {number | null} retryAfter In milliseconds. */
  #lose(condition, status, retryAfter) {
    this.#drop();
    if (retryAfter) this.#retry = window.setTimeout(() => this.#connect(), retryAfter);
    this.#listener.failed(condition, status);
  }

  #drop() {
    const socket = this.#socket;
    this.#socket = null;
    this.welcome = null;
    this.#askedAt = null;
    this.#isOverdue = false;
    if (!socket) return;
    socket.onmessage = null;
    socket.onclose = null;
    socket.close();
  }
}

/** @param {string} url */
function storedToken(url) {
  try {
    return localStorage.getItem(`gazeplug token ${url}`) ?? undefined;
  } catch {
    return undefined; // storage is blocked
  }
}

/** @param {string} url @param {string | null} token */
function storeToken(url, token) {
  try {
    if (token) localStorage.setItem(`gazeplug token ${url}`, token);
    else localStorage.removeItem(`gazeplug token ${url}`);
  } catch {
    // With storage blocked, the token lasts as long as the page.
  }
}

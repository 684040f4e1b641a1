// @ts-check
// The socket on which the player's page commands the service.

/**
 * It is open only while the page can be seen. With none open, the service shows a game's request in a new tab,
 * and a player who has no hands could not have turned to this one.
 */
export class Control {
  /** Whether the service has gone, or has refused the page. */
  hasEnded = false;

  /** @type {WebSocket | null} */ #socket = null;
  #url;
  #token;
  #listener;

  /** @param {string} url @param {string} token @param {{heard: (message: any) => void, ended: () => void}} listener */
  constructor(url, token, listener) {
    this.#url = url;
    this.#token = token;
    this.#listener = listener;
    document.addEventListener("visibilitychange", () => this.#followVisibility());
    this.#followVisibility();
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #followVisibility() {
    if (document.hidden) this.#close();
    else if (!this.#socket && !this.hasEnded) this.#open();
  }

  #open() {
    this.#socket = new WebSocket(this.#url);
    this.#socket.onopen = () => this.send({ token: this.#token });
    this.#socket.onmessage = ({ data }) => this.#listener.heard(JSON.parse(data));
    this.#socket.onclose = () => {
      this.hasEnded = true;
      this.#listener.ended();
    };
  }

  #close() {
    if (!this.#socket) return;
    this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}

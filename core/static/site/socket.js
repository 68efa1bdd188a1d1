// A WebSocket that reconnects after any close, after a silence, and after a tablet has slept.

import { onActivity, secondsIdle } from "./activity.js";

const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 5000;
const PING_EVERY_MS = 15000;
const ANSWER_WITHIN_MS = 5000;

export class Socket {
  /**
   * @param {string} path Such as "/ws/home/".
   * @param {(message: object) => void} onMessage Gets every message but `pong`.
   * @param {(connected: boolean) => void} onState Called when the socket connects or drops.
   */
  constructor(path, onMessage, onState = () => {}) {
    this.url = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;
    this.onMessage = onMessage;
    this.onState = onState;
    this.failures = 0;
    this.ended = false;

    document.addEventListener("visibilitychange", () => {
      this.sayIfLooking();
      if (!document.hidden) this.check();
    });
    window.addEventListener("online", () => this.check());
    window.addEventListener("pageshow", (event) => event.persisted && this.check());
    window.addEventListener("offline", () => this.check());
    onActivity(() => this.sayIfActive());
    setInterval(() => this.check(), PING_EVERY_MS);
    this.open();
  }

  /** Returns whether the socket was open, and so whether the message was sent. */
  send(message) {
    if (this.line?.readyState !== WebSocket.OPEN) return false;
    this.line.send(JSON.stringify(message));
    return true;
  }

  /** Connects if the socket is closed, and pings it if it is open. */
  check() {
    if (this.ended) return;
    if (!this.line) this.open();
    else if (this.send({ type: "ping" })) this.expectAnswer();
  }

  open() {
    clearTimeout(this.retry);
    this.line = new WebSocket(this.url);
    this.line.onopen = () => {
      if (document.hidden) this.sayIfLooking();
      this.sayIfActive();
    };
    this.line.onmessage = (event) => this.receive(JSON.parse(event.data));
    this.line.onclose = () => this.drop();
    this.expectAnswer();
  }

  receive(message) {
    this.stopExpecting();
    // A refusal of no particular request means the server rejects this socket: keep backing off.
    const turnedAway = message.type === "refused" && message.id == null;
    if (!this.connected && !turnedAway) {
      this.connected = true;
      this.failures = 0;
      this.onState(true);
    }
    if (message.type === "gone") this.ended = true;
    if (message.type !== "pong") this.onMessage(message);
  }

  drop() {
    this.stopExpecting();
    this.line.onclose = this.line.onmessage = this.line.onopen = null;
    this.line.close();
    this.line = null;
    this.connected = false;
    if (this.ended) return;
    this.onState(false);
    const wait = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.failures++);
    // The jitter spreads out everyone who comes back after a restart.
    this.retry = setTimeout(() => this.open(), wait * (0.5 + Math.random() / 2));
  }

  expectAnswer() {
    // The timeout grows with each attempt, so that a slow network can connect in the end.
    const patience = ANSWER_WITHIN_MS * Math.min(1 + this.failures, 3);
    this.watchdog ??= setTimeout(() => this.drop(), patience);
  }

  stopExpecting() {
    clearTimeout(this.watchdog);
    this.watchdog = null;
  }

  sayIfActive() {
    this.send({ type: "active", ago: secondsIdle() });
  }

  sayIfLooking() {
    this.send({ type: "looking", value: !document.hidden });
  }
}

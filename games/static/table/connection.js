// Requests over the table's socket, or by POST without one: some iPads cannot hold a socket.
// A move is sent until it is answered, and the server counts it once.

import { reload } from "../site/fresh.js";
import { Socket } from "../site/socket.js";
import { addresses, one, post } from "./page.js";

const PATIENCE_MS = 4000;
const PAUSE_MS = 1000;
const POLL_EVERY_MS = 2000;
const TRIES_WHEN_UNSAVED = 3;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms, null));

/** Resolves to the response, or to null if none comes in good time. */
const patiently = (request) => Promise.race([request.catch(() => null), pause(2 * PATIENCE_MS)]);
const isAnswer = (response) => response?.ok && !response.redirected;

export class Connection {
  constructor(onMessage, onState) {
    this.onMessage = onMessage;
    this.onState = onState;
    this.waiting = new Map();
    this.lastId = 0;
    this.socket = new Socket(
      addresses.socket,
      (message) => (message.id == null ? onMessage(message) : this.settle(message.id, message)),
      (connected) => {
        if (connected) return onState(true);
        [...this.waiting.keys()].forEach((id) => this.settle(id, null));
        this.pollUntilConnected();
      },
    );
  }

  /** Without a socket the page asks for the screen itself, and has a connection while that works. */
  async pollUntilConnected() {
    if (this.polling) return;
    this.polling = true;
    this.onState(false);
    for (let reached = false; !this.socket.connected && !this.socket.ended; ) {
      if (!document.hidden) reached = await this.poll(reached);
      if (!this.socket.connected) this.onState(reached);
      await pause(POLL_EVERY_MS);
    }
    this.polling = false;
  }

  /** Resolves to whether the server answered. */
  async poll(onlyIfChanged) {
    const query = onlyIfChanged ? `?revision=${one("#table").dataset.revision}` : "";
    const response = await patiently(fetch(addresses.screen + query));
    if (response?.status === 403) reload();
    if (!isAnswer(response)) return false;
    const screen = await response.json().catch(() => null);
    if (screen) this.onMessage({ ...screen, posted: true });
    return true;
  }

  /** Resolves to `preview` or `refused`, or to null if the server cannot be reached. */
  async preview(request) {
    const message = { type: "preview", request };
    const reply = await this.ask(message);
    if (reply) return reply;
    const response = await patiently(post(addresses.preview, JSON.stringify(message)));
    return isAnswer(response) ? response.json().catch(() => null) : null;
  }

  /** Resolves to the reply, or to null if none came. */
  ask(message) {
    const id = ++this.lastId;
    if (!this.socket.send({ ...message, id })) return Promise.resolve(null);
    return new Promise((resolve) => {
      this.waiting.set(id, resolve);
      setTimeout(() => this.settle(id, null) && this.socket.check(), PATIENCE_MS);
    });
  }

  /** Returns whether anything was still waiting for this reply. */
  settle(id, reply) {
    this.waiting.get(id)?.(reply);
    return this.waiting.delete(id);
  }

  /** Resolves to `done` or `refused`. */
  async move(version, move) {
    const message = { type: "move", version, move };
    for (let unsaved = 0; ; await pause(PAUSE_MS)) {
      const reply = (await this.ask(message)) ?? (await this.postMove(message));
      if (reply && !(reply.retry && ++unsaved < TRIES_WHEN_UNSAVED)) return reply;
    }
  }

  async postMove(message) {
    try {
      const response = await post(addresses.move, JSON.stringify({ ...message, id: 0 }));
      if (response.status >= 500) return null;
      if (!response.ok || response.redirected) {
        return { type: "refused", reason: "That move was not played. Please reload the page." };
      }
      const { screen, ...reply } = await response.json();
      if (screen) this.onMessage({ ...screen, posted: true });
      return reply;
    } catch {
      return null;
    }
  }

  /** A new socket starts with the whole screen. */
  catchUp() {
    if (this.socket.connected) this.socket.drop();
    else this.poll(true);
  }
}

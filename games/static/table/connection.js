// Requests over the table's socket. A move is sent until it is answered: the server counts it once.

import { Socket } from "../site/socket.js";
import { addresses, post } from "./page.js";

const PATIENCE_MS = 4000;
const PAUSE_MS = 1000;
const TRIES_WHEN_UNSAVED = 3;

const pause = () => new Promise((resolve) => setTimeout(resolve, PAUSE_MS));

export class Connection {
  constructor(onMessage, onState) {
    this.onMessage = onMessage;
    this.waiting = new Map();
    this.lastId = 0;
    this.socket = new Socket(
      addresses.socket,
      (message) => (message.id == null ? onMessage(message) : this.settle(message.id, message)),
      (connected) => {
        if (!connected) [...this.waiting.keys()].forEach((id) => this.settle(id, null));
        onState(connected);
      },
    );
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
    for (let unsaved = 0; ; await pause()) {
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
  }
}

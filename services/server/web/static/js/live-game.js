// A game that is being played: its latest state and its steps. Each move is applied exactly once.

import { Problem, call, coalesced, follow, get, withRetries } from "./api.js";
import { me } from "./identity.js";
import { randomHex, readStored, writeStored } from "./storage.js";
import { keepReceipt } from "./receipts.js";

export class LiveGame {
  steps = [];
  connected = true;
  sending = false;
  refusal = "";
  onChange = () => {};

  constructor(id, signal) {
    Object.assign(this, { id, signal, path: `/games/${id}` });
  }

  async load() {
    [this.sight, this.names] = await Promise.all([get(this.path), get(`${this.path}/seats`)]);
  }

  start() {
    follow(`${this.path}/stream`, {
      signal: this.signal,
      onEvents: (steps) => this.#heard(steps),
      onLive: (live) => this.#change({ connected: live }),
    });
    const unanswered = readStored(this.#outbox, sessionStorage);
    if (unanswered) this.#send(unanswered);
  }

  /** Sends a move and says whether it was accepted. It is stored until it is answered, so a reload sends it again. */
  async move(move) {
    if (this.sending) return false;
    // Where several may act at once, another's move must not make ours stale.
    const alone = this.sight.awaited.length === 1 && this.sight.awaited[0] === this.sight.seat;
    const pending = { key: randomHex(), body: { move, expected_version: alone ? this.sight.version : null } };
    writeStored(this.#outbox, pending, sessionStorage);
    return this.#send(pending);
  }

  refresh = coalesced(async () => {
    const sight = await withRetries((signal) => get(this.path, {}, signal), this.signal);
    if (`${sight.players}` !== `${this.sight.players}`) {
      this.names = await withRetries((signal) => get(`${this.path}/seats`, {}, signal), this.signal);
    }
    this.#see(sight);
  });

  get #outbox() {
    return `move.${this.id}.${me()?.id}`;
  }

  async #send({ key, body }) {
    this.#change({ sending: true, refusal: "" });
    try {
      const headers = { "Idempotency-Key": key };
      const sight = await withRetries((signal) => call("POST", `${this.path}/moves`, { body, headers, signal }), this.signal);
      writeStored(this.#outbox, null, sessionStorage);
      keepReceipt(this.id, sight.receipt);
      this.#see(sight);
      return true;
    } catch (error) {
      if (!(error instanceof Problem)) return false; // The visitor is leaving, and the move is resent on return.
      writeStored(this.#outbox, null, sessionStorage);
      this.refusal = error.code === "stale" ? "The game went on just before your move. Look again, and move." : error.message;
      return false;
    } finally {
      this.#change({ sending: false });
    }
  }

  #heard(steps) {
    this.steps.push(...steps);
    if (this.sight.seat !== null) keepReceipt(this.id, steps.at(-1).receipt);
    if (steps.at(-1).n > this.sight.version) this.refresh();
    this.onChange();
  }

  #see(sight) {
    if (sight.version > this.sight.version || (sight.version === this.sight.version && sight.seat !== this.sight.seat)) {
      this.#change({ sight });
    }
  }

  #change(fields) {
    Object.assign(this, fields);
    this.onChange();
  }
}

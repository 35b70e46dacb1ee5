// A game that is being played: its latest state and its steps. Each move is applied exactly once.

import { Problem, call, coalesced, follow, get, withRetries } from "./api.js";
import { deviceKey, signMove } from "./device-key.js";
import { me } from "./identity.js";
import { ReceiptChecker } from "./receipt-checker.js";
import { randomHex, readStored, writeStored } from "./storage.js";
import { keepReceipt } from "./receipts.js";

const STALE = "The game went on just before your move. Look again, and move.";

export class LiveGame {
  steps = [];
  connected = true;
  sending = false;
  refusal = "";
  /** Whether the player has chosen to go on signing moves, although a receipt has failed its check. */
  playsOn = false;
  onChange = () => {};

  constructor(id, signal) {
    Object.assign(this, { id, signal, path: `/games/${id}`, checker: new ReceiptChecker(id, () => this.onChange()) });
  }

  async load() {
    [this.sight, this.names, this.device] = await Promise.all([get(this.path), get(`${this.path}/seats`), deviceKey()]);
    this.checker.checkHash(this.sight.version, this.sight.head);
  }

  /** The public key that the player's seat has, if it has one. */
  get seatKey() {
    return this.sight.keys?.[this.sight.seat] ?? null;
  }

  /** A signature vouches for the game so far. So none is given unasked once the host has been caught out. */
  get isHalted() {
    return Boolean(this.checker.fault && this.seatKey) && !this.playsOn && !this.sight.finished;
  }

  start() {
    follow(`${this.path}/stream`, {
      signal: this.signal,
      onEvents: (steps) => this.#heard(steps),
      onLive: (live) => this.#change({ connected: live }),
    });
    const unanswered = readStored(this.#outbox, sessionStorage);
    if (unanswered) this.#send(() => unanswered);
  }

  /** Sends a move and says whether it was accepted. It is stored until it is answered, so a reload sends it again. */
  async move(move) {
    if (this.sending) return false;
    return this.#send(async () => {
      const { sight, signed } = this.seatKey ? await this.#sign(move) : { sight: this.sight };
      // Where several may act at once, another's move must not make ours stale.
      const alone = sight.awaited.length === 1 && sight.awaited[0] === sight.seat;
      const pending = { key: randomHex(), body: { move, expected_version: alone ? sight.version : null, ...signed } };
      writeStored(this.#outbox, pending, sessionStorage);
      return pending;
    });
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

  /** Signs a move after the step at which the player chose it. A seat that was played elsewhere first gets this device's key. */
  async #sign(move) {
    let { sight } = this;
    if (!this.device) throw new Problem(403, "no-key", "You cannot sign a move in this browser: see the warning above.");
    if (this.seatKey !== this.device.publicKey) sight = await this.#takeOver(sight);
    if (this.isHalted) throw new Problem(403, "halted", "Your move was not sent: see the warning above.");
    return { sight, signed: await signMove(this.device, sight, move) };
  }

  async #takeOver(shown) {
    const body = { key: this.device.publicKey };
    const sight = await withRetries((signal) => call("PUT", `${this.path}/seats/key`, { body, signal }), this.signal);
    keepReceipt(this.id, sight.receipt);
    this.checker.checkKey(sight.receipt, body.key);
    this.#see(sight);
    if (sight.version !== shown.version + 1) throw new Problem(409, "stale", STALE);
    return sight;
  }

  async #send(prepare) {
    this.#change({ sending: true, refusal: "" });
    try {
      const { key, body } = await prepare();
      const headers = { "Idempotency-Key": key };
      const sight = await withRetries((signal) => call("POST", `${this.path}/moves`, { body, headers, signal }), this.signal);
      writeStored(this.#outbox, null, sessionStorage);
      keepReceipt(this.id, sight.receipt);
      this.checker.checkMove(sight.receipt, this.sight.seat, body);
      this.#see(sight);
      return true;
    } catch (error) {
      if (!(error instanceof Problem)) return false; // The visitor is leaving, and the move is resent on return.
      writeStored(this.#outbox, null, sessionStorage);
      this.refusal = error.code === "stale" ? STALE : error.message;
      return false;
    } finally {
      this.#change({ sending: false });
    }
  }

  #heard(steps) {
    for (const step of steps) {
      this.checker.checkStep(step, this.steps.at(-1));
      this.steps.push(step);
    }
    if (this.sight.seat !== null) keepReceipt(this.id, steps.at(-1).receipt);
    if (steps.at(-1).n > this.sight.version) this.refresh();
    this.onChange();
  }

  #see(sight) {
    this.checker.checkHash(sight.version, sight.head);
    if (sight.version > this.sight.version || (sight.version === this.sight.version && sight.seat !== this.sight.seat)) {
      this.#change({ sight });
    }
  }

  #change(fields) {
    Object.assign(this, fields);
    this.onChange();
  }
}

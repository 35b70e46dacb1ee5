// A game that is being played: its latest state and its steps. Each move is applied exactly once.

import { Problem, call, coalesced, get, serverTime, withRetries } from "../api.js";
import { me } from "../identity.js";
import { deviceKey, signMove } from "../signing/device-key.js";
import { ReceiptChecker } from "../signing/receipt-checker.js";
import { keepReceipt } from "../signing/receipts.js";
import { randomHex, readStored, writeStored } from "../storage.js";
import { follow } from "../stream/shared.js";
import { toast } from "../widgets.js";

export const CONNECTION_TEXTS = { sending: "Sending…", lost: "The connection is lost. Trying again: your move is kept." };

const RESIGN = "resign";
const STALE = "The game went on just before your move. Look again, and move.";
const BUSY = "Your last move is still on its way, so this one was not sent.";

export class LiveGame {
  steps = [];
  connected = true;
  sending = false;
  refusal = "";
  /** Whether the player has chosen to go on signing moves, although a receipt has failed its check. */
  playsOn = false;
  onChange = () => {};
  #player = me()?.id;
  #chosen = null;
  #sent = null;
  #lostAt = null;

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

  /** "lost", "sending" or null. `CONNECTION_TEXTS` has the words for each. */
  get connection() {
    if (!this.connected) return "lost";
    return this.sending ? "sending" : null;
  }

  /** The time from which to count the clocks. It stands still while the connection is lost, since an outage is not charged. */
  get now() {
    return this.#lostAt ?? serverTime();
  }

  start() {
    follow(`games/${this.id}`, { signal: this.signal, onEvents: (steps) => this.#heard(steps), onLive: (live) => this.#setLive(live) });
    const unanswered = this.#recall("move");
    if (unanswered) this.#send(() => unanswered);
    if (this.#recall(RESIGN)) this.#resign();
  }

  /** Sends a move and says whether it was accepted. It is stored until it is answered, so a reload sends it again. */
  async move(move) {
    if (move === RESIGN) return this.#resign();
    if (!this.sending) return this.#send(() => this.#prepare(move));
    if (move !== this.#chosen) this.#change({ refusal: BUSY });
    return false;
  }

  refresh = coalesced(async () => {
    const sight = await withRetries((signal) => get(this.path, {}, signal), this.signal);
    if (`${sight.players}` !== `${this.sight.players}`) {
      this.names = await withRetries((signal) => get(`${this.path}/seats`, {}, signal), this.signal);
    }
    if (this.connected) this.#lostAt = null;
    this.#see(sight);
  });

  #recall(name) {
    return readStored(`${name}.${this.id}.${this.#player}`, sessionStorage);
  }

  #remember(name, value) {
    writeStored(`${name}.${this.id}.${this.#player}`, value, sessionStorage);
  }

  #setLive(live) {
    if (live === this.connected) return;
    this.#lostAt ??= serverTime();
    this.#change({ connected: live });
    if (live) this.refresh();
  }

  /** A resignation waits for the move that is on its way. */
  async #resign() {
    this.#remember(RESIGN, true);
    while (this.sending) await this.#sent;
    this.#remember(RESIGN, null);
    return !this.sight.finished && this.#send(() => this.#prepare(RESIGN));
  }

  async #prepare(move) {
    this.#chosen = move;
    const { sight, signed } = this.seatKey ? await this.#sign(move) : { sight: this.sight };
    // Where several may act at once, another's move must not make ours stale.
    const alone = move !== RESIGN && sight.awaited.length === 1 && sight.awaited[0] === sight.seat;
    const pending = { key: randomHex(), body: { move, expected_version: alone ? sight.version : null, ...signed } };
    this.#remember("move", pending);
    return pending;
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
    const sight = await this.#write("PUT", "/seats/key", { body });
    keepReceipt(this.id, sight.receipt);
    this.checker.checkKey(sight.receipt, body.key);
    this.#see(sight);
    if (sight.version !== shown.version + 1) throw new Problem(409, "stale", STALE);
    return sight;
  }

  #send(prepare) {
    this.#change({ sending: true, refusal: "" });
    return (this.#sent = this.#deliver(prepare).finally(() => this.#change({ sending: false })));
  }

  /** It goes on trying after the visitor has left the table, since the clock goes on too. */
  async #deliver(prepare) {
    try {
      const { key, body } = await prepare();
      const sight = await this.#write("POST", "/moves", { body, headers: { "Idempotency-Key": key } });
      this.refusal = "";
      keepReceipt(this.id, sight.receipt);
      this.checker.checkMove(sight.receipt, this.sight.seat, body);
      this.#see(sight);
      return true;
    } catch (error) {
      this.refusal = error.code === "stale" ? STALE : error.message;
      if (this.signal.aborted) toast(`Your move was not made. ${this.refusal}`);
      return false;
    } finally {
      this.#remember("move", null);
    }
  }

  #write(method, route, options) {
    return withRetries((signal) => {
      if (me()?.id !== this.#player) throw new Problem(401, "signed-out", "You are no longer signed in as that player.");
      return call(method, this.path + route, { ...options, signal });
    });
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
    // An outage moves `time` before it is a step.
    const differs = sight.seat !== this.sight.seat || sight.time > this.sight.time;
    if (sight.version > this.sight.version || (sight.version === this.sight.version && differs)) this.#change({ sight });
  }

  #change(fields) {
    Object.assign(this, fields);
    this.onChange();
  }
}

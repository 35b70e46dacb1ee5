// Checks a game's receipts as they come. The first fault is stored, so that its warning outlasts a reload.

import { readStored, writeStored } from "../storage.js";
import { isSupported } from "./ed25519.js";
import { pinnedKey, signerOf, textOf } from "./host-key.js";
import { receiptsOf } from "./receipts.js";

export class ReceiptChecker {
  /** The key that signs the receipts, if it is not the pinned one. */
  newKey = null;
  #hashes = new Map();
  #signatures = Promise.resolve();

  constructor(id, onChange = () => {}) {
    Object.assign(this, { id, onChange });
    for (const { n, hash } of receiptsOf(id).map(fieldsOf)) this.checkHash(n, hash);
  }

  /** What was found wrong first, or null. */
  get fault() {
    return readStored(`fault.${this.id}`);
  }

  /** Resolves once the signatures of all receipts so far are checked. */
  get settled() {
    return this.#signatures;
  }

  /** Checks a receipt's signature and its hash, and that it has the `wanted` fields. Returns its fields. */
  check(note, wanted) {
    const fields = fieldsOf(note ?? "");
    for (const [name, value] of Object.entries({ decklog: "receipt v1", id: this.id, ...wanted })) {
      if (fields[name] !== value?.toString()) this.#fail(`Its ${name} is ${fields[name] ?? "missing"}, not ${value ?? "missing"}.`);
    }
    this.checkHash(fields.n, fields.hash);
    if (isSupported) this.#signatures = this.#signatures.then(() => this.#checkSignature(note ?? ""));
    return fields;
  }

  checkStep({ n, hash, prev, receipt }, before) {
    this.check(receipt, { n: before ? before.n + 1 : 0, hash });
    if (n > 0) this.checkHash(n - 1, prev);
  }

  checkMove(note, seat, { move, expected_version: version }) {
    const logged = this.check(note, { seat, ...(version !== null && { n: version + 1 }) }).move;
    if (!isSameMove(move, logged ?? "")) this.#fail(`Its move is ${logged ?? "missing"}, not ${move}.`);
  }

  /** A change of key that was sent twice gets the receipt of the latest step, which names no key. */
  checkKey(note, key) {
    this.check(note, note?.includes("\nkey ") ? { key } : {});
  }

  checkHash(n, hash) {
    if ((this.#hashes.get(`${n}`) ?? hash) !== hash) this.#fail(`The host has given two hashes for step ${n}.`);
    this.#hashes.set(`${n}`, hash);
  }

  async #checkSignature(note) {
    const signer = await signerOf(note).catch(() => null);
    if (!signer) return this.#fail("The host's key has not signed it.");
    if (signer === pinnedKey() || signer === this.newKey) return;
    this.newKey = signer;
    this.onChange();
  }

  #fail(reason) {
    if (this.fault) return;
    console.error(`A receipt from the host failed its check. ${reason}`);
    writeStored(`fault.${this.id}`, reason);
    queueMicrotask(this.onChange);
  }
}

function fieldsOf(note) {
  const lines = textOf(note).split("\n");
  return Object.fromEntries(lines.map((line) => [line.split(" ", 1)[0], line.slice(line.indexOf(" ") + 1)]));
}

// The rules log the cards of a play and the tiles of a split in their own order, and fill in what the player left open.
const UNORDERED = /^(play|split) /;
const OPTIONAL = /=\S+| as \S+/g;

function isSameMove(sent, logged) {
  if (!UNORDERED.test(sent)) return sent === logged;
  const groupsOf = (move) => move.replace(UNORDERED, "").replace(OPTIONAL, "").split(" / ");
  const sorted = (move) => groupsOf(move).map((group) => group.split(" ").sort().join(" ")).sort().join(" / ");
  const stated = [sent.match(UNORDERED)[0], ...(sent.match(OPTIONAL) ?? [])];
  return sorted(sent) === sorted(logged) && stated.every((part) => logged.includes(part));
}

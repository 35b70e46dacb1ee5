// Follows who sits at a table, and checks their signatures: "Signed moves".

/** The seats of one game, from its `Created` or `Forked` to the next `Forked`. `hashes` are the whole record's. */
class Seats {
  #id;
  #isSigned;
  #hashes;
  #findings;
  /** Each is null, or `{ player, entropy, key, lastStep, vouched }`. A key is `vouched` for by the join or the key before. */
  taken;
  /** Every key that a seat has had, as `{ seat, n, key }`. */
  keys = [];

  constructor({ id, terms }, count, hashes, findings) {
    [this.#id, this.#isSigned, this.#hashes, this.#findings] = [id, terms.signed === true, hashes, findings];
    this.taken = Array(count).fill(null);
  }

  get isFull() {
    return !this.taken.includes(null);
  }

  async follow(step) {
    need(step.by === null ? step.move === null : this.#isSeat(step.by), "The step names no seat of this game.", step.n);
    await this.#checkMove(step);
    for (const event of step.events) {
      if (!["Joined", "Left", "KeyChanged"].includes(event.type)) continue;
      need(this.#isSeat(event.seat) && step.events.length === 1, "The step names no seat of this game.", step.n);
      if (event.type === "Joined") this.#join(event, step.n);
      else if (event.type === "Left") this.#leave(event, step.n);
      else await this.#changeKey(event, step.n);
    }
    if (this.taken[step.by]) this.taken[step.by].lastStep = step.n;
  }

  #isSeat(seat) {
    return isNatural(seat) && seat < this.taken.length;
  }

  #join({ seat, player, entropy, key }, n) {
    need(!this.taken[seat], "A player takes a seat that is not free.", n);
    this.taken[seat] = { player, entropy, vouched: true };
    if (key !== undefined) this.#setKey(seat, key, n);
  }

  #leave({ seat }, n) {
    need(this.taken[seat] && !this.isFull, "A seat is given up, although it is free or the game has begun.", n);
    this.taken[seat] = null;
  }

  async #changeKey({ seat, key, seen, signature }, n) {
    need(this.taken[seat], "A free seat gets a key.", n);
    if (signature === undefined) this.taken[seat].vouched = false;
    else await this.#checkSignature(seat, "key", key, { seen, signature }, n);
    this.#setKey(seat, key, n);
  }

  #setKey(seat, key, n) {
    need(this.#isSigned && fromBase64(key).length === 32, "The seat cannot have this key.", n);
    Object.assign(this.taken[seat], { key, lastStep: n });
    this.keys.push({ seat, n, key });
  }

  async #checkMove({ n, by, move, signed, events }) {
    const own = this.taken[by];
    if (move === null || !own?.key || events[0].type === "TimedOut") {
      need(signed === undefined, "The step has a signature, but it is not the move of a seat with a key.", n);
      if (move !== null) this.#findings.count("unsigned");
      return;
    }
    need(hasFields(signed, ["seen", "text", "signature"]), `Seat ${by} has a key, but its move has no signature.`, n);
    await this.#checkSignature(by, "move", signed.text, signed, n);
    this.#findings.count(own.vouched ? "signed" : "unsigned");
    if (signed.text !== move) {
      this.#findings.reworded.push({ step: n, told: `Signed as ${quoted(signed.text)}, written as ${quoted(move)}.` });
    }
  }

  async #checkSignature(seat, kind, value, { seen, signature }, n) {
    const { key, lastStep } = this.taken[seat];
    need(
      key && isNatural(seen) && lastStep <= seen && seen < n,
      `The signature of seat ${seat} is for another moment of the game.`,
      n,
    );
    const text = `decklog ${kind} v1\nid ${this.#id}\nseat ${seat}\nseen ${seen} ${this.#hashes[seen]}\n${kind} ${value}\n`;
    const holds = await isSigned(fromBase64(key), fromBase64(signature), text);
    need(holds, `The key of seat ${seat} has not signed this ${kind}, in this game and after these steps.`, n);
  }
}

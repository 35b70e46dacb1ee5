// Checks a game's record, in all that needs no rules.

/** Returns what a bundle or the page needs to know of the game. `place` names it within a bundle. */
async function checkGame(record, findings, place) {
  const { steps, first, closing } = record;
  need(
    first.type === "Created",
    "This is the record of a tournament or a season. Choose the whole bundle that it came in.",
  );
  const game = GAMES.get(first.game);
  if (!game) throw new Unchecked(`This page does not know the game ${quoted(first.game)}.`);
  need(
    closing.names.every(({ seats }) => seats.length === game.seats),
    "The names do not fit the seats.",
  );
  const namesAt = (n) => closing.names.findLast((lineup) => lineup.step <= n)?.seats ?? [];
  const seatName = (seat, n) => (namesAt(n)[seat] ? quoted(namesAt(n)[seat]) : `seat ${seat}`);

  const starts = steps.filter((step) => step.n === 0 || step.events[0].type === "Forked").map((step) => step.n);
  need(starts.length === eventsOf(steps, ...NEW_ID).length, "The log starts again in a way that no game can.");
  const drawOf = game.draws(first.options);
  let last;
  for (const [index, start] of starts.entries()) {
    const segment = new Segment(record, start, starts[index + 1] ?? steps.length);
    const seats = new Seats(segment.opening, game.seats, record.hashes, findings);
    await segment.check(seats, drawOf, findings);
    for (const { seat, n, key } of seats.keys)
      findings.keys.set(`${key} ${seatName(seat, n)}`, { owner: seatName(seat, n), key });
    need(
      !last || (segment.opening.parent === last.opening.id && segment.opening.id !== last.opening.id),
      "The fork does not name its parent.",
      start,
    );
    last = Object.assign(segment, { players: seats.taken.map((seat) => seat?.player) });
  }
  if (last.chance.source === "scripted") {
    const id = await hashOf(canonical([first.game, first.rules, first.options, last.played]));
    need(
      id.slice(0, 32) === record.id,
      "The game claims to be an import, but its id does not come from what was played.",
      0,
    );
  }
  const { opening, chance, players, ended, start } = last;
  await checkReceipts(record, findings, {
    commitment: chance.commitment,
    namesAt: (step) => [namesAt(step.n)[step.by], namesAt(step.n)],
  });
  findings.addRecord(record, place, seatName);
  if (!ended) findings.caveat("A game has not ended in this file, so it may have gone on.");
  const { id, hashes } = record;
  return { id, hashes, title: game.title, names: namesAt(steps.length), opening, start, chance, players, ended };
}

/** The steps from `Created` or a `Forked` up to the next `Forked`. They have one id and one source of chance. */
class Segment {
  #record;
  #end;
  /** The moves and draws, from which an import has its id. */
  played = [];

  constructor(record, start, end) {
    [this.#record, this.start, this.#end] = [record, start, end];
    this.steps = record.steps.slice(start, end);
    this.opening = this.steps[0].events[0];
    this.chance = start === 0 ? this.opening.chance : { source: "committed", commitment: this.opening.commitment };
    this.ended = eventsOf(this.steps.slice(-1), "Ended")[0];
  }

  async check(seats, drawOf, findings) {
    const { source } = this.chance;
    const secret = await this.#secret();
    const early = this.steps.slice(0, -1).find((step) => eventsOf([step], "Ended", "Revealed").length > 0);
    need(!early, "A step follows the end of the game.", early?.n + 1);
    for (const step of this.steps) {
      await seats.follow(step);
      if (step.move !== null && step.events[0].type !== "Resigned") this.played.push([step.by, step.move]);
      for (const event of step.events) {
        const draw = drawOf(event, step);
        if (!draw) continue;
        need(seats.isFull || source === "scripted", "Cards or dice are drawn before every seat is taken.", step.n);
        const seed = await this.#seed(secret, seats, findings);
        findings.count(await checkDraw(draw, step.n, { seed, source, kept: this.opening.kept }));
        this.played.push(draw.logged);
      }
    }
    if (this.opening.kept)
      findings.caveat("A fork kept the cards and dice of an earlier game, which were known by then.");
  }

  /** Returns the secret that opens the commitment, or null if there is none to open. */
  async #secret() {
    const { steps, closing } = this.#record;
    const { source, commitment } = this.chance;
    need(["committed", "board", "seeded", "scripted"].includes(source), "The source of chance is unknown.", 0);
    const isLast = this.#end === steps.length;
    const isEnclosed = source === "board" || (this.opening.study && !this.ended);
    need(!isLast || isEnclosed || !("secret" in closing), "The last line holds a secret that does not belong there.");
    const revealed = eventsOf(this.steps, "Revealed")[0];
    const secret = (isLast ? (closing.secret ?? revealed?.secret) : steps[this.#end].events[0].secret) ?? null;
    const n = isLast && revealed ? this.#end - 1 : this.#end;
    if (source === "seeded" || source === "scripted") {
      need(secret === null, "A secret is revealed, although the host committed to none.", n);
    } else {
      need(secret !== null, "The host never reveals the secret of its shuffle: the log may be cut off.", n);
      need(
        (await hashOf(secret)) === commitment,
        "The secret of the shuffle is not the one that the host fixed before play.",
        n,
      );
    }
    return secret;
  }

  #seed(secret, seats, findings) {
    const { source, seed, entropy } = this.chance;
    if (source === "scripted") return null;
    if (source === "board") return seedOf(secret, [entropy]);
    if (source === "seeded") {
      findings.caveat("Somebody chose the seed of the shuffle, and so could know every card.");
      return seedOf(seed, []);
    }
    const shares = seats.taken.map((seat) => seat.entropy);
    if (shares.includes(null) && !this.opening.kept)
      findings.caveat("A player added nothing to the shuffle, and had to trust the others.");
    return seedOf(secret, shares);
  }
}

// Holds the log of a tournament or a season against its commitments and the records that it names. `parts` loads those.

const MOST_ROUNDS = 30;

function checkHostsLog({ first, steps, closing }, type) {
  need(first.type === type, "The log is of another kind than its file's name says.", 0);
  need(!("secret" in closing), "The last line holds a secret that does not belong there.");
  for (const { n, by, move, signed } of steps)
    need(by === null && move === null && !signed, "Only a game's step has a seat or a move.", n);
}

async function checkTournament(record, parts, findings) {
  checkHostsLog(record, "Founded");
  const {
    steps,
    first,
    seal,
    closing: { names },
  } = record;
  const tournament = new Tournament(record, parts, findings);
  for (const step of steps) for (const event of step.events) await tournament.follow(event, step.n);
  for (const [id, game] of tournament.running)
    need(!game.ended, `Game ${id} has ended, and the tournament's log does not say so.`);
  await checkReceipts(record, findings, {
    namesAt: (step) => [names.players[step.events[0].player], Object.values(names.players)],
  });
  findings.addRecord(record, quoted(names.title));
  const [{ standings }] = steps.at(-1).events;
  if (!standings) findings.caveat("The tournament is not closed, so it may have gone on.");
  return { origin: first.id, seal, title: names.title, standings };
}

/** Follows a tournament's events, and holds each against its commitments and the records that it names. */
class Tournament {
  #record;
  #parts;
  #findings;
  #plan;
  #lots;
  #boards = [];
  #entropy = [];
  #games = new Map();
  running = new Map();

  constructor(record, parts, findings) {
    [this.#record, this.#parts, this.#findings] = [record, parts, findings];
  }

  async follow(event, n) {
    if (event.reason) await this.#checkReason(event.reason, n);
    switch (event.type) {
      case "Founded":
      case "Replanned":
        return void (this.#plan = event.plan);
      case "CheckedIn":
        return void (event.entropy !== null && this.#entropy.push(event.entropy));
      case "LotsCommitted":
        need(!this.#lots, "The host commits to its lots a second time.", n);
        return void (this.#lots = event.commitment);
      case "BoardsCommitted":
        return void (this.#boards = this.#boards.concat(event.commitments));
      case "BoardOpened":
        return need(
          (await hashOf(event.secret)) === this.#board(event.round, event.board),
          "The board's secret is not the one that the host fixed.",
          n,
        );
      case "Seeded":
      case "Paired":
        return event.secret && this.#checkLots(event, n);
      case "GameSet":
        return this.#checkSetting(event, n);
      case "GameEnded":
        return this.#checkEnding(event, n);
      case "Reported":
      case "Confirmed":
        return this.#checkRealTable(event, n);
      case "Qualified":
        return this.#parts.cited(event.qualification.earlier, n);
      case "Amended":
        return this.#checkAmendment(event, n);
    }
  }

  #board(round, board) {
    return this.#boards[(round - 1) * this.#plan.boards + board - 1];
  }

  async #checkReason(hash, n) {
    const reason = this.#record.closing.names.reasons[hash];
    need(
      reason && (await hashOf(`${reason.salt}\n${reason.text}`)) === hash,
      "The text of the reason is not the one that was logged.",
      n,
    );
  }

  async #checkLots({ secret, round = 0, entrants }, n) {
    let link = secret;
    need(isNatural(round) && round <= MOST_ROUNDS, "The step names a round that cannot have been reached.", n);
    for (let times = 0; times <= round; times++) link = await hashOf(link);
    need(link === this.#lots, "The secret of the lots is not the one that the host fixed.", n);
    this.#findings.count("lots");
    if (!entrants) return;
    need(entrants.length <= 65536, "There are more entrants than a draw can have.", n);
    const due = await pick(
      await seedOf(secret, this.#entropy),
      "seeds",
      entrants.toSorted((a, b) => a - b),
      entrants.length,
    );
    need(same(due, entrants), "The order of the entrants is not what the lots gave.", n);
  }

  async #checkSetting({ game: id, fixture }, n) {
    const {
      first,
      closing: { names },
    } = this.#record;
    const game = await this.#parts.game(id, `${quoted(names.title)}, ${placeOf(fixture)}`, n);
    const { opening, start } = game;
    need(
      opening.terms.tournament === first.id && !opening.study && !opening.kept,
      `Game ${id} was not played for this tournament.`,
      n,
    );
    if (start > 0) {
      const parent = this.#games.get(opening.parent);
      need(
        parent?.hashes[start - 1] === game.hashes[start - 1],
        `The replay ${id} does not start with the steps of its game.`,
        n,
      );
    } else {
      need(
        await this.#isDueChance(game.chance, fixture),
        `Game ${id} was not shuffled as the tournament had fixed.`,
        n,
      );
    }
    const isNamedAlike = (player, seat) => !player || (names.players[player] ?? "") === (game.names[seat] ?? "");
    need(game.players.every(isNamedAlike), `Game ${id} has other names for its players than the tournament has.`);
    need(!this.#games.has(id), `Game ${id} is set for two tables.`, n);
    this.#games.set(id, game);
    this.running.set(id, game);
  }

  async #isDueChance(chance, { round, table, leg }) {
    const { seed } = this.#record.first;
    if (this.#plan.system === "duplicate") {
      return same(chance, {
        source: "board",
        commitment: this.#board(round, leg),
        entropy: await hashOf(canonical(this.#entropy)),
      });
    }
    if (seed === null) return chance.source === "committed";
    return chance.source === "seeded" && `${chance.seed}/`.startsWith(`${seed}/${round}/${table}/${leg}/`);
  }

  #checkEnding({ game: id, hash, scores, result }, n) {
    const game = this.running.get(id);
    need(
      game?.ended && game.hashes.at(-1) === hash,
      `The bundle has another record of game ${id} than the one that ended here.`,
      n,
    );
    need(
      same(scores, game.ended.scores.slice(0, 2)) && isResultOf(game.ended, result),
      `The result is not the one in the record of game ${id}.`,
      n,
    );
    this.running.delete(id);
  }

  async #checkRealTable({ sheet, fixture, result }, n) {
    this.#findings.caveat(
      "Some results were typed in from tables with real cards. They rest on the word of those who entered them.",
    );
    this.#findings.count("real tables");
    if (!sheet) return;
    const { chance, ended } = await this.#parts.game(sheet, placeOf(fixture), n);
    need(
      chance.source === "scripted" && ended && isResultOf(ended, result),
      "The result is not the one on its scoresheet.",
      n,
    );
  }

  async #checkAmendment({ id, amends }, n) {
    const due = await hashOf(canonical(["decklog amendment v1", amends.id, amends.hash]));
    const follows = amends.steps <= n && this.#record.hashes[amends.steps - 1] === amends.hash;
    need(follows && id === due.slice(0, 32), "The amendment does not go on from the log that it cites.", n);
    await this.#parts.cited(amends, n);
  }
}

/** Seats 0 and 1 stand for the two sides. */
function isResultOf({ scores, winners, cause }, result) {
  if (result === null || cause === "aborted") return result === null && cause === "aborted";
  const lead = winners.includes(0) ? 1 : winners.includes(1) ? -1 : 0;
  return same(result.scores, scores.slice(0, 2)) && Math.sign(result.halves[0] - result.halves[1]) === lead;
}

async function checkSeason(record, parts, findings) {
  checkHostsLog(record, "SeasonCreated");
  const { names } = record.closing;
  const rowsOf = (rows) => rows.map(({ place, points }) => [place, points]);
  for (const step of record.steps) {
    for (const { tournament, seal, finishes } of eventsOf([step], "TournamentAdded", "TournamentAmended")) {
      const { origin, title, standings } = await parts.cited(seal, step.n);
      need(
        origin === tournament && title === names.tournaments[tournament],
        "The step cites another tournament than it names.",
        step.n,
      );
      need(
        same(rowsOf(finishes), rowsOf(standings)),
        `The places and points are not those of ${quoted(title)}.`,
        step.n,
      );
    }
  }
  await checkReceipts(record, findings, { namesAt: () => [] });
  findings.addRecord(record, quoted(names.title));
  findings.caveat("A season is never closed, so more may have been added since.");
}

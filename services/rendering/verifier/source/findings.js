// Collects what the checks of one file have found, and puts it into words.

const seconds = (milliseconds) => counted(Math.round(milliseconds / 1000), "second");

/** For each kind of event: its words, or nothing if this one is no intervention. `who` names a seat. */
const INTERVENTIONS = {
  Looked: () => "A director looked at hidden cards.",
  Paused: () => "A director paused the game.",
  Resumed: () => "A director ended the pause.",
  TimeGiven: ({ seat, time }, who) => `A director gave ${who(seat)} ${seconds(time)}.`,
  Outage: ({ time }) => `The host says that it was down for ${seconds(time)}.`,
  TimedOut: ({ seats }, who, { move }) =>
    `Time ran out for ${seats.map(who).join(" and ")}${move ? ", and the host moved for them" : ""}.`,
  TokenReplaced: ({ seat }, who) =>
    `A director replaced the token of ${who(seat)}, and so could sign in as that player.`,
  KeyChanged: ({ seat, signature }, who) =>
    !signature && `${who(seat)} got a new key, which no earlier key had signed.`,
  Resigned: ({ seat, director }, who) => director && `A director resigned for ${who(seat)}.`,
  Aborted: () => "A director aborted the game.",
  Abandoned: () => "The host aborted the game, because its players had stopped moving.",
  Cancelled: () => "The table was cancelled before its start.",
  Expired: () => "The host closed the table, because it had waited too long for players.",
  Forked: () => "A new game began here, from the steps of an earlier one.",

  Replanned: () => "A director changed the plan.",
  Withdrawn: ({ entrant }) => `Entrant ${entrant} was withdrawn.`,
  Returned: ({ entrant }) => `A director brought entrant ${entrant} back.`,
  LeaveGranted: ({ entrant }) => `A director excused entrant ${entrant} from a round.`,
  Paired: ({ round, by_hand }) => by_hand && `A director paired round ${round} by hand.`,
  Unpaired: ({ round }) => `A director took back the pairing of round ${round}.`,
  RoundPaused: ({ paused }) => `A director ${paused ? "paused" : "resumed"} the round.`,
  DealsPrinted: ({ round }) => `A director printed the deals of round ${round}.`,
  Reported: ({ fixture }) => `A director entered the result of ${placeOf(fixture)}.`,
  Retracted: ({ fixture }) => `A director took back the result of ${placeOf(fixture)}.`,
  Ruled: ({ ruling }) =>
    `A director made a ruling of the kind ${quoted(ruling.ruling)}${ruling.fixture ? ` for ${placeOf(ruling.fixture)}` : ""}.`,
  Amended: () => "A director opened the closed tournament again, to correct it.",

  TournamentAmended: () => "A corrected tournament replaced its earlier results.",
  TournamentRemoved: () => "A director took a tournament out of the season.",
  CountingChanged: () => "A director changed how the season adds up.",
  PlayersMerged: () => "A director made two players count as one.",
};

const placeOf = ({ round, table, leg }) => `round ${round}, table ${table}${leg > 1 ? `, game ${leg}` : ""}`;

class Findings {
  #counts = new Map();
  #caveats = new Set();
  #receipts;
  // By the step's hash, because a fork or an amendment repeats the steps of another log.
  #interventions = new Map();
  /** The players' public keys, each as `{ owner, key }`. */
  keys = new Map();
  /** The moves whose signed text differs from the step's `move`, each as `{ step, told }`. */
  reworded = [];

  constructor(receipts) {
    this.receiptsGiven = receipts.length;
    this.#receipts = Map.groupBy(
      receipts.toSorted((a, b) => a.n - b.n),
      (receipt) => receipt.id,
    );
  }

  receiptsFor(id) {
    return this.#receipts.get(id) ?? [];
  }

  count(what, number = 1) {
    this.#counts.set(what, this.total(what) + number);
  }

  total(what) {
    return this.#counts.get(what) ?? 0;
  }

  caveat(text) {
    this.#caveats.add(text);
  }

  /** Notes what any record shows. `place` names it within a bundle, and `seatName` names a seat at a step. */
  addRecord(record, place, seatName) {
    this.count("records");
    this.count("steps", record.steps.length);
    this.count("proofs", Number(record.hasProof));
    for (const { date } of record.restores)
      this.caveat(`On ${date} the host went back to a backup, and may have lost steps.`);
    for (const { date, reason } of record.rotations) {
      this.caveat(
        `On ${date} the host's key was replaced, with the reason ${quoted(reason)}. A thief of the old key could say so too.`,
      );
    }
    for (const step of record.steps) {
      const [event] = step.events;
      const tell = Object.hasOwn(INTERVENTIONS, event.type) && INTERVENTIONS[event.type];
      const told = tell && tell(event, (seat) => seatName(seat, step.n), step);
      if (told) this.#interventions.set(record.hashes[step.n], { place, step: step.n, told });
    }
  }

  /** Sums up a file that has passed. */
  report(pinned) {
    const say = (what, noun, sentence) => this.total(what) > 0 && sentence(counted(this.total(what), ...[noun].flat()));
    const draws = ["deal or throw", "deals and throws"];
    const unused = this.receiptsGiven - this.total("receipts");
    const proved = [
      say(
        "steps",
        "step",
        (all) => `Nothing was changed since it was sealed. Its ${all} and the names are as they were signed.`,
      ),
      pinned && "It was sealed with the key that you gave.",
      say("games", "game", (all) => `The bundle has the record of each game that it names: ${all}.`),
      say("cited", "other log", (all) => `The bundle has each tournament or earlier version that it cites: ${all}.`),
      say(
        "committed",
        draws,
        (all) =>
          `Cards and dice came from a secret that the host fixed before play. This page repeated ${all}, and got the same.`,
      ),
      say(
        "seeded",
        draws,
        (all) => `Cards and dice came from a known seed. This page repeated ${all}, and got the same.`,
      ),
      say(
        "lots",
        "secret",
        (all) => `The host fixed its secrets for drawing lots in advance. This page checked ${all}.`,
      ),
      say(
        "signed",
        "move",
        (all) => `The players' keys, which are listed below, signed ${all} and the history before each.`,
      ),
      say("receipts", "receipt", (all) => `It agrees with what the host signed for you during play: ${all}.`),
      say("proofs", "seal", (all) => `The host has signed a ledger that holds ${all} from this file.`),
    ];
    const caveats = [
      !pinned &&
        "You gave no key, so anybody could have made and sealed this file. Ask the director for the host's key.",
      "This page does not know the rules. To check that moves, scores, pairings and standings are right, run “decklog audit” on the file.",
      say("unsigned", "move", (all) => `No player's signature covers ${all}. The host could have made those itself.`),
      this.total("signed") > 0 &&
        "The host could have written a whole game with keys of its own. Your receipt for joining shows that a key is yours.",
      say("written", draws, (all) => `Somebody wrote down ${all} by hand, so nothing shows that chance was fair.`),
      this.reworded.length > 0 &&
        `The host wrote ${counted(this.reworded.length, "move")} in other words than were signed. That is usual, but only the rules can say that the meaning is the same. They are listed below.`,
      ...this.#caveats,
      !this.receiptsGiven &&
        "You gave no receipts. They would show whether the host rewrote the history and sealed it again.",
      unused > 0 && `You gave ${counted(unused, "receipt")} for something that is not in this file.`,
      this.total("proofs") > 0
        ? "The host could show another ledger to other people. To compare, run “decklog audit” with --ledger."
        : "The file does not name a place in the host's ledger.",
      this.total("committed") > 0 && "The host knew its secret, so it could see every hand.",
    ];
    const [interventions, keys] = [[...this.#interventions.values()], [...this.keys.values()]];
    const lists = { proved: proved.filter(Boolean), caveats: caveats.filter(Boolean), interventions, keys };
    return { ...lists, reworded: this.reworded, basis: this.#basis() };
  }

  /** Says in a few words what the results rest on, so that a signed game and a typed one do not look alike. */
  #basis() {
    const [signed, unsigned] = [this.total("signed"), this.total("unsigned")];
    const moves = signed
      ? `Players' keys signed ${unsigned ? `${signed} of ${signed + unsigned}` : "all"} moves.`
      : "No move is signed by a player.";
    const typed = this.total("written") + this.total("real tables") > 0;
    return [signed + unsigned > 0 && moves, typed && "It holds play that somebody typed in."].filter(Boolean);
  }
}

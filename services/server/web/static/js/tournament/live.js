// A tournament's current state, kept up to date by its event stream.

import { coalesced, get, kinds, withRetries } from "../api.js";
import { callCarefully } from "../confirmation.js";
import { isDirector, me } from "../identity.js";
import { keepReceipt } from "../signing/receipts.js";
import { follow } from "../stream/shared.js";
import { placeOf } from "./words.js";

export class LiveTournament {
  onChange = async () => {};
  onLive = () => {};
  /** When the connection was lost, or null. */
  lostAt = null;
  #streamEnded = false;

  constructor(id, signal) {
    Object.assign(this, { id, signal, path: `/tournaments/${id}` });
  }

  async load() {
    // In this order, the rounds are never older than the version from which the stream goes on.
    const sight = await this.get("");
    const rounds = await this.get("/rounds");
    sight.plan = { scoring: "match", partners: "drawn", ...sight.plan }; // The API leaves these defaults out.
    Object.assign(this, { sight, rounds, kind: (await kinds())[sight.game] });
  }

  refresh = coalesced(() => withRetries(() => this.#update(), this.signal));

  async #update() {
    await this.load();
    if (this.#streamEnded && this.sight.status !== "closed") this.start();
    await this.onChange();
  }

  /** Follows the stream. It ends at the close, and a refresh starts it again after an amendment has begun. */
  async start() {
    this.#streamEnded = false;
    const onLive = (live) => {
      if (live && this.lostAt) this.refresh();
      this.lostAt = live ? null : (this.lostAt ?? Date.now());
      this.onLive(live);
    };
    const onEvents = (steps) => {
      if (this.own) keepReceipt(this.id, steps.at(-1).receipt);
      this.refresh();
    };
    await follow(`tournaments/${this.id}`, { after: this.sight.version, signal: this.signal, onEvents, onLive });
    this.#streamEnded = true;
  }

  /** Repeats `action` until the visitor leaves. */
  every(milliseconds, action) {
    if (this.signal.aborted) return;
    const timer = setInterval(action, milliseconds);
    this.signal.addEventListener("abort", () => clearInterval(timer));
  }

  get(route, query) {
    return get(this.path + route, query, this.signal);
  }

  async write(route, body = {}, { method = "POST", query } = {}) {
    const answer = await callCarefully(method, this.path + route, { body: method === "DELETE" ? undefined : body, query });
    keepReceipt(this.id, answer.receipt);
    this.refresh();
    return answer;
  }

  link(tab, query) {
    return `#${this.path}/${tab}${query ? `?${new URLSearchParams(query)}` : ""}`;
  }

  nameOf(entrant) {
    return this.sight.entrants.find(({ number }) => number === entrant)?.name ?? "";
  }

  /** The entrant that the visitor plays for. */
  get own() {
    const id = me()?.id;
    return this.sight.entrants.find(({ players }) => players.some((player) => player.id === id));
  }

  /** Whether the visitor may change the tournament. */
  get directed() {
    return isDirector() && this.sight.status !== "closed";
  }

  /** Whether it was closed, and now takes only corrections. */
  get amending() {
    return this.sight.amendments.some(({ closed }) => !closed);
  }

  /** Whether it is a later stage whose qualifiers can still change. */
  get qualifying() {
    return Boolean(this.sight.qualification) && this.sight.status === "entering";
  }

  /** Whether single players get another partner in each round. */
  get individual() {
    return this.sight.plan.system === "individual";
  }

  /** Whether entrants can come late, sit out and return, and a round can be paired by hand. */
  get openField() {
    return this.sight.open_field;
  }

  /** The number of players in one entrant. */
  get teamSize() {
    return this.individual ? 1 : this.kind.sides[0].length;
  }

  /** Whether a real table writes down each hand, and not only the totals. */
  get byHands() {
    return "hands" in this.sight.options;
  }

  /** The number of hands in a game, or null if it goes to a target. A board and a knockout's decider have one. */
  handsAt({ leg = 1 }) {
    const short = this.legWord === "board" || leg > this.sight.plan.best_of;
    return this.byHands && short ? 1 : (this.sight.options.hands ?? null);
  }

  /** What one game of a match is called. */
  get legWord() {
    return this.sight.plan.system === "duplicate" ? "board" : "game";
  }

  placeOf(fixture) {
    return this.legWord === "board" ? `${placeOf({ ...fixture, leg: 1 })}, board ${fixture.leg}` : placeOf(fixture);
  }

  /** Every game of the schedule, as `legsAt` gives it. */
  get legs() {
    return this.rounds.flatMap(({ round, tables }) => tables.flatMap((table) => this.legsAt(round, table)));
  }

  get ownLegs() {
    const own = this.own?.number;
    return this.legs.filter(({ entrants }) => entrants.flat().includes(own));
  }

  /** The game that waits for the visitor. */
  get ownLeg() {
    return this.ownLegs.find(({ status }) => status !== "ended");
  }

  /** A table's games, each with its `fixture`, its `names` and `entrants` by side, and its players' names by seat. */
  legsAt(round, { table, real, legs, sides, names, entrants, seats }) {
    return legs.map((leg) => {
      const turned = Number(leg.sides[0] !== sides[0]);
      const asSeated = (list) => list.map((_, index) => list[index ^ turned]);
      const seated = { names: asSeated(names), entrants: asSeated(entrants), seats: asSeated(seats) };
      return { ...leg, ...seated, real, several: legs.length > 1, fixture: { round, table, leg: leg.leg } };
    });
  }
}

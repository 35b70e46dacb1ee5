// A tournament's current state, kept up to date by its event stream.

import { call, coalesced, follow, get, kinds } from "../api.js";
import { isDirector, me } from "../identity.js";
import { keepReceipt } from "../receipts.js";

export class LiveTournament {
  onChange = async () => {};
  onLive = () => {};

  constructor(id, signal) {
    Object.assign(this, { id, signal, path: `/tournaments/${id}` });
  }

  async load() {
    // In this order, the rounds are never older than the version from which the stream goes on.
    const sight = await this.get("");
    const rounds = await this.get("/rounds");
    Object.assign(this, { sight, rounds, kind: (await kinds())[sight.game] });
  }

  refresh = coalesced(async () => {
    await this.load();
    await this.onChange();
  });

  start() {
    let lost = false;
    const onLive = (live) => {
      if (live && lost) this.refresh();
      lost = !live;
      this.onLive(live);
    };
    const onEvents = (steps) => {
      if (this.own) keepReceipt(this.id, steps.at(-1).receipt);
      this.refresh();
    };
    follow(`${this.path}/stream`, { after: this.sight.version, signal: this.signal, onEvents, onLive });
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
    const answer = await call(method, this.path + route, { body: method === "DELETE" ? undefined : body, query });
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

  /** Every game of the schedule, each with its `fixture`, its sides' `names` and whether it is `real`. */
  get legs() {
    return this.rounds.flatMap(({ round, tables }) => tables.flatMap((table) => this.legsAt(round, table)));
  }

  legsAt(round, { table, real, legs }) {
    const names = (leg) => leg.sides.map((side) => this.nameOf(side));
    return legs.map((leg) => ({ ...leg, real, fixture: { round, table, leg: leg.leg }, names: names(leg) }));
  }
}

// The state of a replay. `at` and `viewer` are the user's choices; `fetch` loads the matching `sight` and `steps`.

import { get, kinds, longCall, pause } from "../api.js";
import { namesAt, pastOf, stepsUpTo } from "../lineups.js";
import { shownNames } from "../names.js";
import { openGuide } from "../tables/guide.js";
import { tell } from "../telling.js";

const BUSY_MS = 1000;

export class Replay {
  onChange = () => {};
  #toldFor;

  constructor(id, signal) {
    Object.assign(this, { id, signal, path: `/games/${id}` });
  }

  /** Loads the game. `at` and `seat` come from a link, so they are validated. */
  async load(at, seat) {
    this.latest = await this.get("");
    this.kind = (await kinds())[this.latest.game];
    this.guide = await openGuide(this.kind.id);
    this.outline = await this.getLong("Reading the game", "/outline");
    this.last = this.latest.version;
    this.chapters = this.outline.chapters.filter((step) => step <= this.last);
    const usual = this.outline.live ? this.last : (this.chapters[0] ?? 0);
    this.at = /^\d+$/.test(at) ? Math.min(Number(at), this.last) : usual;
    const isSeat = /^\d$/.test(seat) && seat < this.latest.players.length;
    this.viewer = !this.outline.face_up ? null : isSeat ? seat : "all";
    await this.fetch();
  }

  get(route, query) {
    return this.#patiently(() => get(this.path + route, query, this.signal));
  }

  getLong(label, route) {
    return this.#patiently(() => longCall(label, "GET", this.path + route, { signal: this.signal }));
  }

  /** Retries while the server's queue is full, and after the rate limit, which a held key can reach. */
  async #patiently(attempt) {
    for (;;) {
      try {
        return await attempt();
      } catch (error) {
        if (error.status !== 429) throw error;
        await pause(BUSY_MS);
      }
    }
  }

  async fetch() {
    const { at, viewer: seat } = this;
    const sight = await this.get("", { at, seat });
    if (this.#toldFor !== seat) {
      this.steps = await stepsUpTo(this.last, (page) => this.get("/steps", { seat, ...page }));
      this.past = pastOf(this.outline, this.latest.players, this.steps);
    }
    this.#toldFor = seat;
    this.sight = sight;
  }

  go(at) {
    this.at = Math.max(0, Math.min(at, this.last));
    this.onChange();
  }

  viewAs(viewer) {
    this.viewer = viewer;
    this.onChange();
  }

  names(at) {
    return shownNames(namesAt(this.outline, at), this.latest.players);
  }

  /** Tells step `n`. Like `pictured` and `described`, it returns pictures, which need an element of the guide's `LOOK`. */
  told(n) {
    return tell(this.steps[n], this.kind, this.guide, namesAt(this.outline, n), this.names(n));
  }

  /** A sentence of the server's about step `n`. */
  pictured(sentence, n) {
    return this.guide.pictured(sentence, namesAt(this.outline, n), this.names(n));
  }

  /** A legal move in words. `sight` is what its player saw before it. */
  described(move, sight) {
    const names = this.names(sight.version + 1);
    return this.guide.pictured(this.guide.described(move, { ...sight, names }), names);
  }

  /** The number of the round or hand; 0 before the first. */
  chapter(at) {
    return this.chapters.filter((step) => step <= at).length;
  }

  get link() {
    return `${location.origin}/#/replay/${this.id}?at=${this.at}${this.viewer === null ? "" : `&seat=${this.viewer}`}`;
  }
}

export const chapterTitle = (kind, number) => `${kind.chapter[0].toUpperCase()}${kind.chapter.slice(1)} ${number}`;

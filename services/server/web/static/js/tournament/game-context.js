// What a game is a fork of, its place in its tournament, and the rulings on it, for the pages of the game and its replay.

import { coalesced, get } from "../api.js";
import { fill, h } from "../dom.js";
import { placeOf } from "./words.js";

/** Returns elements that fill themselves. */
export const gameContext = (sight, signal) => [sight.parent && forkNote(sight, signal), sight.tournament && tournamentNote(sight, signal)];

function forkNote({ id, parent, tournament }, signal) {
  const element = h("p.game-context", "This is a fork of another game.");
  coalesced(async () => {
    // A fork of a file has no parent at this host, and then the plain sentence stays.
    const [{ forked_at: at }] = await Promise.all([get(`/games/${id}/outline`, {}, signal), get(`/games/${parent}/seats`, {}, signal)]);
    const link = h("a", { href: `#/replay/${parent}?at=${at}` }, `another game, after step ${at}`);
    fill(element, "This is a fork of ", link, tournament ? "." : ". It counts for nothing.");
  })();
  return element;
}

/** It is filled again after each ruling. */
function tournamentNote({ id, tournament }, signal) {
  const element = h("div.stack.tight");
  const refresh = coalesced(async () => {
    const [sight, rounds, rulings] = await Promise.all(["", "/rounds", "/rulings"].map((route) => get(`/tournaments/${tournament}${route}`, {}, signal)));
    const link = h("a", { href: `#/tournaments/${tournament}` }, sight.title || "Untitled tournament");
    const ruling = ({ told, reason }) => h("p.notice", h("strong", "Ruling: "), told, reason && ` Reason: ${reason}`);
    fill(element, h("p.game-context", link, placeIn(rounds, id)), rulings.filter(({ game }) => game === id).map(ruling));
  });
  refresh();
  addEventListener("ruling", refresh, { signal });
  return element;
}

function placeIn(rounds, id) {
  for (const { round, tables } of rounds) {
    for (const { table, names, legs } of tables) {
      const found = legs.find(({ game }) => game === id);
      if (found) return ` · ${placeOf({ round, table, leg: found.leg })} · ${names.join(" against ")}`;
    }
  }
  return null;
}

// A game's place in its tournament, and the rulings on it, for the pages of the game and its replay.

import { coalesced, get } from "../api.js";
import { fill, h } from "../dom.js";
import { placeOf } from "./words.js";

/** Returns an element that fills itself, and again after each ruling, or null for a game outside any tournament. */
export function gameContext({ id, tournament }, signal) {
  if (!tournament) return null;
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

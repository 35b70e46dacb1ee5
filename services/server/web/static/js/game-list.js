// Games in a list, each with whose turn it is or how it ended.

import { h, style } from "./dom.js";
import { isWithoutResult, wasCalledOff, winnersOf } from "./endings.js";
import { listed } from "./widgets.js";

await style("play");

/** Lists the games. `mine` holds the ids of the games that wait for the visitor. */
export function gameList(games, kinds, mine = new Set()) {
  return h("ul.games.plain", games.map((game) => item(game, kinds[game.game], mine.has(game.id))));
}

function item(game, kind, mine) {
  const over = game.status === "finished" || game.status === "unfinished";
  const sides = kind?.sides.map((side) => side.map((seat) => game.names[seat]).join(" & ")) ?? [];
  const scores = game.scores.length && game.status !== "open" && !wasCalledOff(game) ? kind?.sides.map(([seat]) => game.scores[seat]) : null;
  const link = { href: `#/${over ? "replay" : "games"}/${game.id}`, "data-key": game.id };
  return h(
    "li",
    h("a", link, sides.join(" against ") || game.id),
    h("span.badge", { class: mine && "strong" }, mine ? "Your turn" : game.ruling ? "overruled" : isWithoutResult(game) ? game.cause : game.status),
    h("span.muted.small", [kind?.title, game.origin !== "hosted" && game.origin, scores?.join(" : "), state(game)].filter(Boolean).join(" · ")),
  );
}

function state(game) {
  const { status, names, awaited } = game;
  if (game.ruling) return game.ruling;
  if (game.cause) return winnersOf(game, names);
  return status === "running" && awaited.length > 0 && `waiting for ${listed(awaited.map((seat) => names[seat]))}`;
}

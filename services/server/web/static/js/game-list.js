// Games in a list, each with whose turn it is or how it ended.

import { get } from "./api.js";
import { h, patch, style } from "./dom.js";
import { isWithoutResult, winnersOf } from "./endings.js";
import { shownNames } from "./names.js";
import { button, listed } from "./widgets.js";

await style("play");

const DATES = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** Lists the games. `mine` holds the ids of the games that wait for the visitor. */
export function gameList(games, kinds, mine = new Set()) {
  return h("ul.games.plain", games.map((game) => item(withBotsNamed(game), kinds[game.game], mine.has(game.id))));
}

/** The games that match `query`, newest first. "Older games" adds a page in place, and `refresh` renews the first page. */
export function pagedGames(query, kinds, emptyText, signal) {
  const element = h("div.stack.tight");
  let [games, next, mine] = [[], null, new Set()];
  const draw = () =>
    patch(element, games.length ? gameList(games, kinds, mine) : h("p.muted", emptyText), next != null && h("div", button("Older games", older)));
  const without = (list, others) => list.filter(({ id }) => !others.some((other) => other.id === id));
  const older = async () => {
    const page = await get("/games", { ...query, before: next }, signal);
    [games, next] = [[...games, ...without(page.games, games)], page.next];
    draw();
  };
  const refresh = async (awaitingVisitor = mine) => {
    const page = await get("/games", query, signal);
    const hasOlder = games.length > query.limit;
    [games, next] = hasOlder ? [[...page.games, ...without(games, page.games)], next] : [page.games, page.next];
    mine = awaitingVisitor;
    draw();
  };
  return { element, refresh };
}

const withBotsNamed = (game) => (game.origin === "import" ? game : { ...game, names: shownNames(game.names) });

function item(game, kind, mine) {
  const over = game.status === "finished" || game.status === "unfinished";
  const sides = kind?.sides.map((side) => side.map((seat) => game.names[seat]).join(" & ")) ?? [];
  const scores = hasScore(game) ? kind?.sides.map(([seat]) => game.scores[seat]) : null;
  const link = { href: `#/${over ? "replay" : "games"}/${game.id}`, "data-key": game.id };
  return h(
    "li",
    { "data-key": game.id },
    h("a", link, sides.join(" against ") || game.id),
    h("span.badge", { class: mine && "strong" }, mine ? "Your turn" : game.ruling ? "overruled" : isWithoutResult(game) ? game.cause : game.status),
    h("span.muted.small", [kind?.title, game.created && DATES.format(game.created), game.origin !== "hosted" && game.origin, scores?.join(" : "), state(game)].filter(Boolean).join(" · ")),
  );
}

/** The score of a game that was cut short, as on time, did not decide it. */
const hasScore = ({ scores, status, cause }) => scores.length > 0 && status !== "open" && [null, "played", "round-time"].includes(cause);

function state(game) {
  const { status, names, awaited } = game;
  if (game.ruling) return game.ruling;
  if (game.cause) return winnersOf(game, names);
  return status === "running" && awaited.length > 0 && `waiting for ${listed(awaited.map((seat) => names[seat]))}`;
}

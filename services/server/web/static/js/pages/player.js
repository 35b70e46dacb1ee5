// A player: ratings, games, tournaments and statistics.

import { accountPanel } from "../account.js";
import { get, kinds } from "../api.js";
import { decimal, lineChart } from "../charts.js";
import { h } from "../dom.js";
import { findings } from "../findings.js";
import { pagedGames } from "../game-list.js";
import { isDirector, me } from "../identity.js";
import { mergeInto } from "../people.js";
import { button, panel } from "../widgets.js";

const PAGE = 10;
const ROLES = { director: "Director", bot: "Bot", "own-bot": "A player's own bot", local: "Plays at the host's terminal" };

export default async function page({ id, signal }) {
  const player = await get(`/players/${id}`, {}, signal).catch((error) => {
    if (error.status !== 404) throw error;
  });
  if (!player) return stranger();
  const offered = await kinds();
  const games = pagedGames({ player: id, limit: PAGE }, offered, "No games yet.", signal);
  const [, ended, { tournaments }, ...ratings] = await Promise.all([
    games.refresh(),
    get("/games", { player: id, status: "finished", limit: 1 }, signal),
    get("/tournaments", { player: id }, signal),
    ...Object.values(offered).map(async ({ id: game, title }) => {
      const history = await get(`/players/${id}/ratings`, { game }, signal);
      return history.length > 0 && ratingPanel(title, history);
    }),
  ]);
  const hasPlayed = ended.games.length > 0 || tournaments.some(({ status }) => status !== "entering");
  const role = ROLES[player.role];
  const person = { ...player, id: player.merged_into ?? id };
  const merge = async () => (await mergeInto(person)) && dispatchEvent(new Event("hashchange"));
  const merging = isDirector() && ["player", "director"].includes(player.role) && button("Merge with another player", merge, { class: "slim" });
  const main = h("div.stack", ratings, panel("Games", games.element));
  const side = h("div.stack", me()?.id === id && accountPanel(), tournamentsPanel(tournaments, offered));
  return h(
    "div.stack",
    h("div.row", h("h1", player.name || "Unnamed player"), role && h("span.badge", role), merging),
    h("div.with-side", main, side),
    h("h2", "Statistics"),
    hasPlayed ? findings({ player: id }, offered, signal) : h("p.muted", "They begin with the first game that is played to its end."),
  );
}

function stranger() {
  const why = "Nobody here has this id. Players of imported games have no page, but their games count.";
  return panel(null, h("h1", "No page for this player"), h("p", why), h("a", { href: "#/stats" }, "See the statistics"));
}

function ratingPanel(title, history) {
  const [first, last] = [history[0], history.at(-1)];
  const values = history.map(({ rating }) => rating);
  const after = ({ rating, games }) => `${decimal(rating)} after ${games} ${games === 1 ? "game" : "games"}`;
  const course = `${title} rating: ${history.length > 1 ? `from ${after(first)} to ` : ""}${after(last)}`;
  const day = (time) => (time === null ? "" : new Date(time).toLocaleDateString("en-GB", { dateStyle: "medium" }));
  const row = ({ games, time, rating }) => h("tr", h("td", games), h("td", day(time)), h("td.number", decimal(rating)));
  const head = h("tr", h("th", "Game"), h("th", "Day"), h("th.number", "Rating"));
  return panel(
    null,
    h("div.row.apart", h("h2", `${title} rating`), h("strong", after(last))),
    lineChart(course, values, history.length > 1 && `game ${first.games}`, `game ${last.games}`),
    h("details", h("summary.small", "As a table"), h("table", h("thead", head), h("tbody", history.map(row)))),
  );
}

function tournamentsPanel(tournaments, offered) {
  const item = ({ id, title, game, status }) =>
    h(
      "li",
      h("a", { href: `#/tournaments/${id}` }, title || "Untitled tournament"),
      h("div.muted.small", `${offered[game]?.title ?? game} · ${status}`),
    );
  const list = h("ul.plain.stack.tight", tournaments.map(item));
  return panel("Tournaments", tournaments.length ? list : h("p.muted", "None yet."));
}

// A season: its league table, with each player's sum, and its tournaments.

import { get } from "../api.js";
import { fill, h, style } from "../dom.js";
import { isDirector, me } from "../identity.js";
import { addTournaments, changeSeason, removeTournament } from "../season/forms.js";
import { badge, grid, heading, nothingYet, rowButton } from "../tournament/parts.js";
import { proofPanel } from "../tournament/proof.js";
import { button, panel } from "../widgets.js";

await style("tournament");

const written = (points) => `${Number(points.toFixed(3))}`;

export default async function page({ id, signal }) {
  const [path, shown] = [`/seasons/${id}`, h("div.stack.tournament")];
  const draw = async () => {
    const { season, standings } = await get(`${path}/standings`, {}, signal);
    const directing = (form, ...more) => () => form(season, ...more).then(draw);
    return fill(
      shown,
      h("header.row.apart", h("h1", season.title || "Season"), isDirector() && button("Change", directing(changeSeason))),
      standings.length ? league(season, standings, path) : nothingYet("There is a league table once a tournament is added."),
      tournaments(season, directing),
      standings.length > 0 && proofPanel({ id, path }, "season"),
    );
  };
  return draw();
}

function league(season, standings, path) {
  const columns = [["Place", "number"], ["Name", "name"], ["Points", "number"]];
  columns.push(...season.tournaments.map(({ title }, index) => [h("abbr", { title }, index + 1), "number"]));
  const share = (each) => each && (each.counts ? written(each.points) : h("span.muted", `[${written(each.points)}]`));
  const row = ({ place, name, points, player, shares }) => ({
    own: player === me()?.id,
    cells: [
      place,
      h("a", { href: `#/players/${player}` }, name),
      h("strong", written(points)),
      ...season.tournaments.map(({ id }) => share(shares.find((each) => each.tournament === id))),
    ],
  });
  const csv = h("a.button.slim", { href: `/v1${path}/standings/csv`, download: true }, "CSV");
  const dropped = standings.some(({ shares }) => shares.some((each) => !each.counts));
  const sums = standings.map(({ name, told }) => h("li", h("strong", name), `: ${told}`));
  return panel(
    null,
    heading("League table", csv, button("Print", () => print(), { class: "slim" })),
    grid("League table", columns, standings.map(row)),
    h("p.muted.small", season.told, dropped && " Points in brackets do not count."),
    season.notes.map((note) => h("p.small", note)),
    h("details.no-print", h("summary", "How each total adds up"), h("ul.meanings", sums)),
  );
}

function tournaments(season, directing) {
  const item = (each, index) =>
    h(
      "li.row.apart",
      h("span", `${index + 1}. `, h("a", { href: `#/tournaments/${each.id}/standings` }, each.title), " ", each.amended && badge("amended")),
      isDirector() && rowButton("Take out", each.title, directing(removeTournament, each)),
    );
  return panel(
    null,
    heading("Tournaments", isDirector() && button("Add tournaments", directing(addTournaments), { class: "primary" })),
    season.tournaments.length ? h("ol.events.plain", season.tournaments.map(item)) : h("p.muted", season.told),
  );
}

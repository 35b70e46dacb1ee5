// Every result at a glance: a crosstable, or a knockout's bracket.

import { h } from "../dom.js";
import { panel } from "../widgets.js";
import { grid, heading, nothingYet, exportButtons } from "./parts.js";
import { pointsText, pointsWriter } from "./words.js";

const LAST_ROUNDS = ["Final", "Semi-finals", "Quarter-finals"];
const keyOf = ({ individual }) =>
  `A cell is ${individual ? "+ with the partner's" : "the opponent's"} row and the points won. F marks a forfeit, * a real table and … a game still on.`;

export async function crosstable(tournament) {
  if (!tournament.rounds.length) return nothingYet("Round 1 has not been paired yet.");
  const tools = exportButtons(tournament, "crosstable");
  if (tournament.sight.plan.system === "knockout") return panel(null, heading("Bracket", tools), warnings(tournament), bracket(tournament));
  const { columns, rows } = await tournament.get("/grids/crosstable");
  const headings = columns.map((name) => [name[0].toUpperCase() + name.slice(1), name === "name" ? "name" : "number"]);
  const cells = rows.map((row) => row.map((cell) => (typeof cell === "number" ? pointsWriter(tournament)(cell) : cell)));
  return panel(null, heading("Crosstable", tools), grid("Crosstable", headings, cells), h("p.muted.small", keyOf(tournament)));
}

const warnings = ({ sight }) => sight.warnings.map((warning) => h("p.notice", warning));

export function bracket(tournament) {
  const { rounds } = tournament.sight;
  const column = (_, index) => {
    const title = LAST_ROUNDS[rounds - 1 - index] ?? `Round ${index + 1}`;
    const coming = (_, table) => {
      const feeding = tournament.rounds[index - 1]?.tables.slice(2 * table, 2 * table + 2);
      return { sides: feeding?.map(({ winner }) => winner) ?? [null, null], legs: [], coming: true };
    };
    const size = 2 ** (rounds - 1 - index);
    const tables = tournament.rounds[index]?.tables ?? Array.from({ length: size }, coming);
    const matches = h("ol.plain", tables.slice(0, size).map((table) => match(tournament, table)));
    return h("section", { "aria-label": title }, h("h3", title), matches);
  };
  const third = tournament.rounds[rounds - 1]?.tables[1];
  const forThird = third && h("section", { "aria-label": "Third place" }, h("h3", "Third place"), h("ol.plain", match(tournament, third)));
  return h("div.scroll", { tabindex: 0 }, h("div.bracket", Array.from({ length: rounds }, column)), third && h("div.bracket.third-place", forThird));
}

function match(tournament, { sides, legs, winner, coming }) {
  const side = (entrant) => {
    if (!entrant) return h("div.muted", coming ? "to be decided" : "bye");
    const won = legs.filter(({ result }) => result).map((leg) => leg.result.halves[leg.sides.indexOf(entrant)] / 2);
    const through = entrant === winner && h("span", { role: "img", "aria-label": "wins" }, "✓");
    const name = h("span.name", tournament.nameOf(entrant));
    return h("div", { class: through && "winner" }, name, through, won.map(pointsText).join(" "));
  };
  return h("li", h("div.match", sides.map(side)));
}

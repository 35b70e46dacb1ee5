// Every result at a glance: a crosstable, or a knockout's bracket.

import { h } from "../dom.js";
import { panel } from "../widgets.js";
import { grid, heading, nothingYet, takeaways } from "./parts.js";
import { pointsText } from "./words.js";

const LAST_ROUNDS = ["Final", "Semi-finals", "Quarter-finals"];
const KEY = "A cell is the opponent's row and the points won. F marks a forfeit, * a real table and … a game still on.";

export async function crosstable(cup) {
  if (!cup.rounds.length) return nothingYet("Round 1 has not been paired yet.");
  const tools = takeaways(cup, "crosstable");
  if (cup.sight.plan.system === "knockout") return panel(null, heading("Bracket", tools), bracket(cup));
  const { columns, rows } = await cup.get("/grids/crosstable");
  const headings = columns.map((name) => [name[0].toUpperCase() + name.slice(1), name === "name" ? "name" : "number"]);
  const cells = rows.map((row) => row.map((cell) => (typeof cell === "number" ? pointsText(cell) : cell)));
  return panel(null, heading("Crosstable", tools), grid("Crosstable", headings, cells), h("p.muted.small", KEY));
}

export function bracket(cup) {
  const { rounds } = cup.sight;
  const column = (_, index) => {
    const title = LAST_ROUNDS[rounds - 1 - index] ?? `Round ${index + 1}`;
    const coming = (_, table) => {
      const feeding = cup.rounds[index - 1]?.tables.slice(2 * table, 2 * table + 2);
      return { sides: feeding?.map(({ winner }) => winner) ?? [null, null], legs: [], coming: true };
    };
    const tables = cup.rounds[index]?.tables ?? Array.from({ length: 2 ** (rounds - 1 - index) }, coming);
    const matches = h("ol.plain", tables.map((table) => match(cup, table)));
    return h("section", { "aria-label": title }, h("h3", title), matches);
  };
  return h("div.scroll", h("div.bracket", Array.from({ length: rounds }, column)));
}

function match(cup, { sides, legs, winner, coming }) {
  const side = (entrant) => {
    if (!entrant) return h("div.muted", coming ? "to be decided" : "bye");
    const won = legs.filter(({ result }) => result).map((leg) => leg.result.halves[leg.sides.indexOf(entrant)] / 2);
    const through = entrant === winner && h("span", { role: "img", "aria-label": "wins" }, "✓");
    const name = h("span.name", cup.nameOf(entrant));
    return h("div", { class: through && "winner" }, name, through, won.map(pointsText).join(" "));
  };
  return h("li", h("div.match", sides.map(side)));
}

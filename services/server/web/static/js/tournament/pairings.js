// Who plays whom in a round, by table or by name.

import { h } from "../dom.js";
import { panel } from "../widgets.js";
import { disputeButton } from "./disputes.js";
import { badge, choice, chosenRound, grid, heading, nothingYet, roundChoices, takeaways } from "./parts.js";
import { resultButtons } from "./results.js";

export function pairings(cup, query) {
  const shown = chosenRound(cup, query);
  if (!shown) return nothingYet("Round 1 has not been paired yet.");
  const { round } = shown;
  const named = query.get("by") === "name";
  const kept = query.has("round") ? { round } : {};
  const orders = h(
    "nav.cup-choices.no-print",
    { "aria-label": "Order" },
    choice("By table", cup.link("pairings", kept), !named),
    choice("By name", cup.link("pairings", { ...kept, by: "name" }), named),
  );
  return panel(
    null,
    heading(`Round ${round}`, takeaways(cup, "pairings", { round, by_name: named })),
    h("div.row.apart", orders, roundChoices(cup, "pairings", round, named ? { by: "name" } : {})),
    named ? byName(cup, shown) : byTable(cup, shown),
    shown.bye && h("p", byeText(cup, shown)),
    shown.by_hand && h("p.muted.small", "The director paired this round by hand."),
  );
}

export const byeText = (cup, { bye }) =>
  `${cup.nameOf(bye)} ${cup.sight.plan.system === "swiss" ? "has the bye" : "sits out"}.`;

function byTable(cup, { round, tables }) {
  const item = (table) => {
    const legs = cup.legsAt(round, table);
    const [first, second] = table.names.filter(Boolean).map((name) => h("strong", name));
    return h(
      "li",
      { class: table.sides.includes(cup.own?.number) && "own" },
      h("span.table-number", h("span.unseen", "Table "), table.table),
      h("div", first, second && [h("span.muted", " against "), second], " ", table.real && badge("real cards")),
      h("div.stack.tight", legs.length ? legs.map((leg) => legLine(cup, table, leg)) : h("span.muted", "bye")),
    );
  };
  return h("ol.pairings.plain", { "aria-label": "Pairings" }, tables.map(item));
}

function legLine(cup, table, leg) {
  const turned = leg.sides[0] !== table.sides[0];
  return h(
    "div.row",
    table.legs.length > 1 &&
      h("span.muted.small", `${cup.sight.plan.system === "duplicate" ? "Board" : "Game"} ${leg.leg}`),
    turned && h("span.muted.small", `${leg.names[0]} first`),
    gameLink(leg),
    leg.reported && badge("reported"),
    cup.directed && resultButtons(cup, leg),
    disputeButton(cup, leg),
  );
}

function gameLink({ game, told, status, real, shut }) {
  if (!game || (shut && status === "ended")) return h("span", { class: status !== "ended" && "muted" }, told);
  const href = status === "ended" || real ? `#/replay/${game}` : `#/games/${game}`;
  return h("a", { href, "data-key": game }, told);
}

function byName(cup, { tables }) {
  const seats = tables.flatMap((table) => [0, 1].filter((side) => table.sides[side]).map((side) => ({ table, side })));
  seats.sort((a, b) => a.table.names[a.side].localeCompare(b.table.names[b.side]));
  const row = ({ table, side }) => {
    const leg = table.legs.find(({ status }) => status !== "ended") ?? table.legs.at(-1);
    const link = leg?.game && gameLink({ ...leg, real: table.real, told: leg.status });
    const cells = [table.names[side], table.table, table.names[1 - side] || "bye", link];
    return { cells, own: table.sides[side] === cup.own?.number };
  };
  const columns = [["Name", "name"], ["Table", "number"], ["Against", "name"], ["Game", "no-print"]];
  return grid("Pairings", columns, seats.map(row));
}

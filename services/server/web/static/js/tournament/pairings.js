// Who plays whom in a round, by table or by name.

import { h } from "../dom.js";
import { listed, panel } from "../widgets.js";
import { disputeButton } from "./disputes.js";
import { badge, choice, chosenRound, grid, heading, nothingYet, roundChoices, exportButtons } from "./parts.js";
import { resultButtons } from "./results.js";
import { seatingText } from "./words.js";

export function pairings(tournament, query) {
  const shown = chosenRound(tournament, query);
  if (!shown) return nothingYet("Round 1 has not been paired yet.");
  const { round } = shown;
  const named = query.get("by") === "name";
  const kept = query.has("round") ? { round } : {};
  const orders = h(
    "nav.tournament-choices.no-print",
    { "aria-label": "Order" },
    choice("By table", tournament.link("pairings", kept), !named),
    choice("By name", tournament.link("pairings", { ...kept, by: "name" }), named),
  );
  const sheets = shown.tables.some(({ real }) => real) && h("a.button.slim", { href: tournament.link("sheets", kept), "data-key": "sheets" }, "Score sheets");
  return panel(
    null,
    heading(`Round ${round}`, sheets, exportButtons(tournament, "pairings", { round, by_name: named })),
    h("div.row.apart", orders, roundChoices(tournament, "pairings", round, named ? { by: "name" } : {})),
    named ? byName(tournament, shown) : byTable(tournament, shown),
    sittingOut(tournament, shown),
    shown.by_hand && h("p.muted.small", "The director paired this round by hand."),
  );
}

export function sittingOut(tournament, { sitting_out: out }) {
  const verb = tournament.sight.plan.system === "swiss" ? "has the bye" : out.length > 1 ? "sit out" : "sits out";
  return out.length > 0 && h("p", `${listed(out.map((entrant) => tournament.nameOf(entrant)))} ${verb}.`);
}

function byTable(tournament, { round, tables }) {
  const item = (table) => {
    const legs = tournament.legsAt(round, table);
    const [first, second] = table.names.filter(Boolean).map((name) => h("strong", name));
    const seating = table.real && h("p.muted.small", seatingText(tournament.kind, table.seats));
    return h(
      "li",
      { class: table.entrants.flat().includes(tournament.own?.number) && "own" },
      h("span.table-number", h("span.unseen", "Table "), table.table),
      h("div", first, second && [h("span.muted", " against "), second], " ", table.real && badge("real cards"), seating),
      h("div.stack.tight", legs.length ? legs.map((leg) => legLine(tournament, table, leg)) : h("span.muted", "bye")),
    );
  };
  return h("ol.pairings.plain", { "aria-label": "Pairings" }, tables.map(item));
}

function legLine(tournament, table, leg) {
  const turned = leg.sides[0] !== table.sides[0];
  return h(
    "div.row",
    leg.several && h("span.muted.small.capital", `${tournament.legWord} ${leg.leg}`),
    turned && h("span.muted.small", `${leg.names[0]} first`),
    gameLink(leg),
    leg.reported && badge("reported"),
    tournament.directed && resultButtons(tournament, leg),
    disputeButton(tournament, leg),
  );
}

function gameLink({ game, told, status, real, shut }) {
  if (!game || (shut && status === "ended")) return h("span", { class: status !== "ended" && "muted" }, told);
  const href = status === "ended" || real ? `#/replay/${game}` : `#/games/${game}`;
  return h("a", { href, "data-key": game }, told);
}

function byName(tournament, { tables }) {
  const seats = tables.flatMap((table) => table.entrants.flatMap((together, side) => together.map((entrant) => ({ table, side, entrant }))));
  seats.sort((a, b) => tournament.nameOf(a.entrant).localeCompare(tournament.nameOf(b.entrant)));
  const row = ({ table, side, entrant }) => {
    const leg = table.legs.find(({ status }) => status !== "ended") ?? table.legs.at(-1);
    const link = leg?.game && gameLink({ ...leg, real: table.real, told: leg.status });
    const partners = table.entrants[side].filter((each) => each !== entrant).map((each) => tournament.nameOf(each));
    const cells = [tournament.nameOf(entrant), table.table, ...partners, table.names[1 - side] || "bye", link];
    return { cells, own: entrant === tournament.own?.number };
  };
  const columns = [["Name", "name"], ["Table", "number"], ...(tournament.individual ? [["With", "name"]] : []), ["Against", "name"], ["Game", "no-print"]];
  return grid("Pairings", columns, seats.map(row));
}

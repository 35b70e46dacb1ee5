// A score sheet on paper for each real table of a round, for players without a phone.

import { h } from "../dom.js";
import { button, panel } from "../widgets.js";
import { chosenRound, heading, nothingYet, roundChoices } from "./parts.js";
import { seatingText } from "./words.js";

const HANDS_TO_A_TARGET = 14;

export function sheets(tournament, query) {
  const shown = chosenRound(tournament, query);
  if (!shown) return nothingYet("There are score sheets once round 1 is paired.");
  const legs = shown.tables.filter(({ real }) => real).flatMap((table) => tournament.legsAt(shown.round, table));
  const top = panel(
    null,
    heading(`Score sheets of round ${shown.round}`, legs.length > 0 && button("Print", () => print(), { class: "primary" })),
    roundChoices(tournament, "sheets", shown.round),
    h("p.muted", legs.length ? "A table without a phone fills in its sheet, and the director enters it." : "No table of this round plays with real cards."),
  );
  return [h("div.no-print", top), h("div.score-sheets", legs.map((leg) => sheet(tournament, leg)))];
}

function sheet(tournament, { fixture, names, seats }) {
  const { kind, byHands, sight: { title, options, plan } } = tournament;
  const victories = plan.scoring === "victory-points";
  const columns = byHands ? ["Card points", "Calls", "Score", ...(victories ? ["Victory points"] : [])] : ["Score"];
  const row = (label) => h("tr", h("th", { scope: "row" }, label), names.map(() => columns.map(() => h("td"))));
  const hands = Array.from({ length: byHands ? (tournament.handsAt(fixture) ?? HANDS_TO_A_TARGET) : 0 }, (_, index) => row(index + 1));
  const place = tournament.placeOf(fixture);
  return h(
    "section",
    { "aria-label": place, tabindex: 0 },
    h("div.row.apart", h("h2", place), h("span", title)),
    h("p.small", seatingText(kind, seats)),
    h(
      "table",
      h(
        "thead",
        h("tr", h("th", { rowspan: 2 }, byHands && "Hand"), names.map((name) => h("th.side", { colspan: columns.length }, name))),
        h("tr", names.map(() => columns.map((column) => h("th", column)))),
      ),
      h("tbody", hands, row("Total"), h("tr", h("th", { scope: "row" }, "Signed"), names.map(() => h("td", { colspan: columns.length })))),
    ),
    byHands && h("p.small", instructions(options, victories)),
  );
}

function instructions({ grand, double_win: doubleWin = 200, last_dragon: dragon }, victories) {
  return [
    `Card points add up to 100. For a double win write D: it scores ${doubleWin}.`,
    `For a call write the player's name, and ${grand === "no" ? "+100 or −100. There is no Grand Tichu" : "+100 or −100, or +200 or −200 for a Grand Tichu"}.`,
    dragon === "keep" && "A Dragon that ends the hand keeps its trick.",
    victories && "Victory points: 2 for the higher score, 1 each if level, and 3 for a double win.",
  ].filter(Boolean).join(" ");
}

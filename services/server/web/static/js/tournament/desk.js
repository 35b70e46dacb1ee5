// The director's desk: the next thing to do, and the tables that hold it up.

import { h } from "../dom.js";
import { ask, button, clockText, listed, panel } from "../widgets.js";
import { disputeCard } from "./disputes.js";
import { pairRound } from "./pairing.js";
import { badge, checkbox, confirmed, heading } from "./parts.js";
import { proofPanel } from "./proof.js";
import { resultButtons } from "./results.js";
import { makeRuling } from "./rulings.js";
import { placeOf, versus } from "./words.js";

export async function desk(cup) {
  const { unfinished, disputes } = await cup.get("/overview");
  const legs = new Map(cup.legs.map((leg) => [placeOf(leg.fixture), leg]));
  const urgency = ({ absent, low }) => Number(absent.length + low.length > 0);
  const late = unfinished.sort((a, b) => urgency(b) - urgency(a)).map((table) => lateTable(cup, table, legs));
  const main = h(
    "div.stack",
    cup.sight.warnings.map((warning) => h("p.notice", warning)),
    panel(null, h("h2", stateOf(cup, unfinished.length)), cup.directed && h("div.row", roundButtons(cup))),
    disputes.map((dispute) => disputeCard(cup, dispute)),
    late.length > 0 && panel("Still out", h("ol.pairings.plain", { "aria-label": "Unfinished tables" }, late)),
  );
  const side = h("div.stack", cup.directed && panel("The tournament", eventButtons(cup)), cup.rounds.length > 0 && proofPanel(cup));
  return [h("div.with-side", { class: cup.deals && "no-print" }, main, side), cup.deals && dealSheet(cup)];
}

const isOver = ({ sight, rounds }) => sight.round >= sight.rounds && rounds.at(-1)?.finished;

function stateOf(cup, out) {
  const { status, round, paused } = cup.sight;
  if (status === "closed") return "The tournament is closed";
  if (paused) return "Every table is paused";
  if (out) return `Round ${round}: ${out} ${out === 1 ? "table is" : "tables are"} still out`;
  if (isOver(cup)) return "Every round is played";
  return round ? `Round ${round} is complete` : "Round 1 is not paired yet";
}

function roundButtons(cup) {
  const { round, paused, plan } = cup.sight;
  const playing = round > 0 && !cup.rounds.at(-1).finished;
  const pairable = !playing && !isOver(cup);
  const swiss = plan.system === "swiss";
  const unpair = () =>
    confirmed(`Take back round ${round}?`, "Unpair", "This is possible until one of its games begins.", () =>
      cup.write(`/rounds/${round}`, null, { method: "DELETE" }),
    );
  const pause = () => cup.write("/paused", { paused: !paused }, { method: "PUT" });
  return [
    pairable && button(`Pair round ${round + 1}`, () => pairRound(cup), { class: "primary" }),
    pairable && swiss && button("Pair by hand", () => pairRound(cup, { byHand: true })),
    (playing || paused) &&
      button(paused ? "Resume" : "Pause", pause, { class: paused && "primary", "data-key": "pause" }),
    playing && swiss && button("Unpair", unpair),
    playing && plan.system === "duplicate" && button("Print the deals", () => showDeals(cup)),
    isOver(cup) && button("Close the tournament", () => close(cup), { class: "primary" }),
  ];
}

function eventButtons(cup) {
  const { plan, status } = cup.sight;
  const running = status === "running";
  const mark = (real) => () =>
    confirmed(real ? "Real cards at every table?" : "Every table online?", "Change", "This holds from here on.", () =>
      cup.write("/real", { real }, { method: "PUT" }),
    );
  return [
    running && button("Make a ruling", () => makeRuling(cup)),
    button(plan.real ? "Every table online" : "Real cards at every table", mark(!plan.real)),
    running && !isOver(cup) && button("Close early", () => close(cup), { class: "danger" }),
  ];
}

function close(cup) {
  const parts = [
    h("p", "The standings are signed, and nothing can be changed or disputed afterwards."),
    !isOver(cup) && checkbox("Leave the remaining rounds unplayed", "early", { required: true }),
  ];
  return ask("Close the tournament?", "Close for good", parts, (values) =>
    cup.write("/close", { early: "early" in values }),
  );
}

function lateTable(cup, { fixture, names, real, game, paused, absent, clocks, low }, legs) {
  const leg = legs.get(placeOf(fixture));
  const title = game ? h("a", { href: `#/games/${game}`, "data-key": game }, versus(names)) : versus(names);
  return h(
    "li",
    h("span.table-number", h("span.unseen", "Table "), fixture.table),
    h(
      "div",
      h("div", title, " ", real && badge("real cards"), paused && badge("paused")),
      absent.length > 0 && h("p.danger.small", `Absent: ${listed(absent)}`),
      low.length > 0 && h("p.danger.small", `Short of time: ${listed(low)}`),
      clocks.length > 0 &&
        h("p.muted.small", `${absent.length ? "Grace" : "Clocks"}: ${clocks.map(clockText).join(" · ")}`),
    ),
    h("div.row", leg && resultButtons(cup, leg)),
  );
}

function showDeals(cup) {
  const { round } = cup.sight;
  const text = "You will see every hand, and the tournament's log will say so.";
  return confirmed(`The deals of round ${round}`, "Show them", text, async () => {
    cup.deals = { round, boards: (await cup.write(`/rounds/${round}/deals`)).boards };
  });
}

function dealSheet(cup) {
  const hide = () => {
    cup.deals = null;
    return cup.refresh();
  };
  const board = ({ board, lines }) => h("section.deal", h("h3", `Board ${board}`), lines.map((line) => h("p", line)));
  const tools = [button("Print", () => print(), { class: "primary" }), button("Hide", hide)];
  return panel(null, heading(`The deals of round ${cup.deals.round}`, tools), cup.deals.boards.map(board));
}

// The director's tab: the next thing to do, and the tables that are still unfinished.

import { h } from "../dom.js";
import { ask, button, clockText, listed, panel } from "../widgets.js";
import { amend, correctionButtons } from "./amendments.js";
import { changePlan } from "./create.js";
import { disputeCard } from "./disputes.js";
import { pairRound } from "./pairing.js";
import { badge, checkbox, confirmed, heading, rowButton } from "./parts.js";
import { proofPanel } from "./proof.js";
import { changeTitle } from "./renaming.js";
import { report } from "./report.js";
import { resultButtons } from "./results.js";
import { makeRuling } from "./rulings.js";
import { createStage } from "./stages.js";
import { placeOf, versus } from "./words.js";

export async function desk(tournament) {
  const { unfinished, disputes } = await tournament.get("/overview");
  const legs = new Map(tournament.legs.map((leg) => [placeOf(leg.fixture), leg]));
  const urgency = ({ absent, low, pad }) => Number(absent.length + low.length > 0 || pad?.status === "disagreed");
  const late = unfinished.sort((a, b) => urgency(b) - urgency(a)).map((table) => lateTable(tournament, table, legs));
  const main = h(
    "div.stack",
    tournament.sight.warnings.map((warning) => h("p.notice", warning)),
    panel(null, h("h2", stateOf(tournament, unfinished.length)), h("div.row", nextButtons(tournament))),
    disputes.map((dispute) => disputeCard(tournament, dispute)),
    late.length > 0 && panel("Still out", h("ol.pairings.plain", { "aria-label": "Unfinished tables" }, late)),
  );
  const side = h("div.stack", tournament.directed && !tournament.amending && panel("The tournament", eventButtons(tournament)), tournament.rounds.length > 0 && proofPanel(tournament));
  return [h("div.with-side", { class: tournament.deals && "no-print" }, main, side), tournament.deals && dealSheet(tournament)];
}

const isOver = ({ sight, rounds }) => sight.all_paired && rounds.at(-1)?.finished;

function stateOf(tournament, out) {
  const { status, round, paused } = tournament.sight;
  if (status === "closed") return "The tournament is closed";
  if (tournament.amending) return "The tournament takes corrections";
  if (paused) return "Every table is paused";
  if (out) return `Round ${round}: ${out} ${out === 1 ? "table is" : "tables are"} still out`;
  if (isOver(tournament)) return "Every round is played";
  return round ? `Round ${round} is complete` : "Round 1 is not paired yet";
}

function nextButtons(tournament) {
  if (tournament.directed) return tournament.amending ? correctionButtons(tournament) : roundButtons(tournament);
  return [tournament.rounds.length > 0 && button("Next stage", () => createStage(tournament)), button("Amend", () => amend(tournament))];
}

function roundButtons(tournament) {
  const { round, paused, plan } = tournament.sight;
  const playing = round > 0 && !tournament.rounds.at(-1).finished;
  const pairable = !playing && !isOver(tournament);
  const unpair = () =>
    confirmed(`Take back round ${round}?`, "Unpair", "This is possible until one of its games begins.", () =>
      tournament.write(`/rounds/${round}`, null, { method: "DELETE" }),
    );
  const pause = () => tournament.write("/paused", { paused: !paused }, { method: "PUT" });
  return [
    pairable && button(`Pair round ${round + 1}`, () => pairRound(tournament), { class: "primary" }),
    pairable && tournament.openField && button("Pair by hand", () => pairRound(tournament, { byHand: true })),
    (playing || paused) &&
      button(paused ? "Resume" : "Pause", pause, { class: paused && "primary", "data-key": "pause" }),
    playing && tournament.openField && button("Unpair", unpair),
    playing && tournament.rounds.at(-1).tables.some(({ real }) => real) && h("a.button", { href: tournament.link("sheets"), "data-key": "sheets" }, "Print score sheets"),
    playing && plan.system === "duplicate" && button("Print the deals", () => showDeals(tournament)),
    isOver(tournament) && button("Close the tournament", () => close(tournament), { class: "primary" }),
  ];
}

function eventButtons(tournament) {
  const { plan, status } = tournament.sight;
  const running = status === "running";
  const mark = (real) => () =>
    confirmed(real ? "Real cards at every table?" : "Every table online?", "Change", "This holds from here on, and for every table that has no result yet.", () =>
      tournament.write("/real", { real }, { method: "PUT" }),
    );
  return [
    running && button("Make a ruling", () => makeRuling(tournament)),
    button("Change the title", () => changeTitle(tournament)),
    !running && button("Change the plan", () => changePlan(tournament)),
    button(plan.real ? "Every table online" : "Real cards at every table", mark(!plan.real)),
    running && !isOver(tournament) && button("Close early", () => close(tournament), { class: "danger" }),
  ];
}

function close(tournament) {
  const parts = [
    h("p", "The standings are signed, and nothing can be disputed afterwards. A correction then needs an amendment, which everybody sees."),
    !isOver(tournament) && checkbox("Leave the remaining rounds unplayed", "early", { required: true }),
  ];
  return ask("Close the tournament?", "Close for good", parts, (values) =>
    tournament.write("/close", { early: "early" in values }),
  );
}

function lateTable(tournament, { fixture, names, real, game, paused, absent, clocks, low, pad }, legs) {
  const leg = legs.get(placeOf(fixture));
  const title = game ? h("a", { href: `#/games/${game}`, "data-key": game }, versus(names)) : versus(names);
  return h(
    "li",
    h("span.table-number", h("span.unseen", "Table "), fixture.table),
    h(
      "div",
      h("div", title, " ", real && badge("real cards"), paused && badge("paused")),
      leg?.several && matchProgress(tournament, leg, legs),
      pad && h("p.small", { class: pad.status === "disagreed" ? "danger" : "muted" }, padProgress(tournament, pad)),
      absent.length > 0 && h("p.danger.small", `Absent: ${listed(absent)}`),
      low.length > 0 && h("p.danger.small", `Short of time: ${listed(low)}`),
      clocks.length > 0 &&
        h("p.muted.small", `${absent.length ? "Grace" : "Clocks"}: ${clocks.map(clockText).join(" · ")}`),
    ),
    h("div.row", leg && resultButtons(tournament, leg)),
  );
}

function padProgress({ hands: most }, { status, hands, confirmers, disagreeing }) {
  return {
    empty: "Nothing is entered yet.",
    open: `Hands entered: ${hands}${most ? ` of ${most}` : ""}.`,
    complete: `Waiting for ${confirmers.join(" or ")} to confirm.`,
    disagreed: `Not agreed by ${listed(disagreeing)}.`,
  }[status];
}

/** Says which game of a match is next, and leads to what was entered for the earlier ones. */
function matchProgress(tournament, next, legs) {
  const { round, table, leg } = next.fixture;
  const all = [...legs.values()].filter(({ fixture }) => fixture.round === round && fixture.table === table);
  const saved = all.filter(({ real, status }) => real && status === "ended" && tournament.directed);
  const see = (each) => rowButton(`See ${tournament.legWord} ${each.leg}`, `table ${table}`, () => report(tournament, each));
  return h("div.row", h("strong.capital", `${tournament.legWord} ${leg} of ${all.length}`), saved.map(see));
}

function showDeals(tournament) {
  const { round } = tournament.sight;
  const text = "You will see every hand, and the tournament's log will say so.";
  return confirmed(`The deals of round ${round}`, "Show them", text, async () => {
    tournament.deals = { round, boards: (await tournament.write(`/rounds/${round}/deals`)).boards };
  });
}

function dealSheet(tournament) {
  const hide = () => {
    tournament.deals = null;
    return tournament.refresh();
  };
  const board = ({ board, lines, key }) => h("section.deal", h("h3", `Board ${board}`), lines.map((line) => h("p", line)), h("p.muted.small", key));
  const tools = [button("Print", () => print(), { class: "primary" }), button("Hide", hide)];
  return panel(null, heading(`The deals of round ${tournament.deals.round}`, tools), tournament.deals.boards.map(board));
}

// The two sides' totals, and the hands that made them.

import { h } from "../../dom.js";
import { callName } from "./felt.js";

const USUAL_DOUBLE_WIN = 200;

export const sideName = (names, side) => `${names[side]} & ${names[side + 2]}`;
export const signed = (points) => (points > 0 ? `+${points}` : points);

/** Draws the totals. `own` is the side that is named first. */
export function scoreBar({ view, names }, own) {
  const total = (side) => h("p.total", h("span", sideName(names, side)), h("strong", view.totals[side]));
  const goal = view.hands_to_play ? ` of ${view.hands_to_play}` : `, to ${view.target}`;
  return h("div.score-bar", total(own), h("p.goal", `Hand ${Math.max(view.number, 1)}${goal}`), total(1 - own));
}

/** Names the rules that differ from the usual ones, if any do. */
export function houseRules({ view }) {
  const { grand, double_win, last_dragon } = view.house_rules;
  const unusual = [
    grand === "no" && "no Grand Tichu",
    double_win !== USUAL_DOUBLE_WIN && `a double win scores ${double_win}`,
    last_dragon === "keep" && "a Dragon that ends the hand keeps its trick",
  ].filter(Boolean);
  return unusual.length > 0 && h("p.house-rules.muted.small", `House rules: ${unusual.join("; ")}.`);
}

export function scoreSheet({ view, names, past }, own) {
  if (view.results.length === 0) return null;
  const [sides, hands] = [[own, 1 - own], playersOfHands(past)];
  const cell = (result, side) =>
    h("td", h("strong", result.totals[side]), ` (${signed(result.points[side])})`, reasons(result, side, names, hands[result.number - 1]));
  const row = (result) => h("tr", h("th", { scope: "row" }, result.number), sides.map((side) => cell(result, side)));
  const heads = ["Hand", ...sides.map((side) => sideName(names, side))].map((text) => h("th", { scope: "col" }, text));
  const parts = [h("thead", h("tr", heads)), h("tbody", view.results.map(row).reverse())];
  return h("div.panel.score-sheet", h("table", { "aria-label": "Hands, latest first" }, parts));
}

/** For each hand of the past: who made each seat's call, and who had the seats when it was scored. */
function playersOfHands(past) {
  const hands = [{ callers: [] }];
  for (const { events, names } of past) {
    for (const { type, seat } of events) {
      if (type === "GrandCalled" || type === "TichuCalled") hands.at(-1).callers[seat] = names[seat];
      if (type !== "HandScored") continue;
      hands.at(-1).players = names;
      hands.push({ callers: [] });
    }
  }
  return hands;
}

function reasons({ out, double_win, calls, card_points }, side, names, { callers = [], players = names } = {}) {
  const others = sideName(players, side) !== sideName(names, side) && `played by ${sideName(players, side)}`;
  const cards = double_win ? out[0] % 2 === side && "double win" : `${card_points[side]} in cards`;
  const bet = (seat) => calls[seat] && `${callers[seat] ?? players[seat]} ${seat === out[0] ? "made" : "lost"} a ${callName(calls[seat])}`;
  return h("div.muted.small", [cards, bet(side), bet(side + 2), others].filter(Boolean).join(", "));
}

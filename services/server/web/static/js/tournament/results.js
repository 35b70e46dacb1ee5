// The director's work at one table: real cards, a result, a scoresheet.

import { h } from "../dom.js";
import { ask } from "../widgets.js";
import { confirmed, input, rowButton } from "./parts.js";
import { report } from "./report.js";
import { versus } from "./words.js";

export function resultButtons(tournament, leg) {
  const action = (label, act) => rowButton(label, tournament.placeOf(leg.fixture), () => act(tournament, leg));
  const waiting = leg.status === "waiting";
  const ended = leg.status === "ended";
  if (tournament.amending) return leg.real && action(ended ? "Correct" : "Enter result", report);
  if (!leg.real) return waiting && action("Real cards", markReal);
  return [
    action(ended ? "Correct" : "Enter result", report),
    (ended ? leg.reported : !waiting) && action(ended ? "Take back" : "Clear the pad", takeBack),
    action("Scoresheet", attach),
    waiting && action("Play online", markReal),
  ];
}

function takeBack(tournament, { fixture, status, told, shut }) {
  const [verb, text] =
    status === "ended"
      ? ["Take back", `The result${shut ? "" : ` ${told}`} no longer counts, and the table waits for a new one.`]
      : ["Clear the pad", "All that the players have entered at this table is removed."];
  return confirmed(tournament.placeOf(fixture), verb, text, () => tournament.write("/retractions", { fixture }));
}

function attach(tournament, { fixture, names }) {
  const parts = [
    h("p", `The whole game of ${versus(names)}, seated in that order. It is checked, and gives the result.`),
    input("Scoresheet", "file", { type: "file", required: true }),
  ];
  return ask(tournament.placeOf(fixture), "Attach", parts, ({ file }) => tournament.write("/scoresheets", file, { query: fixture }));
}

function markReal(tournament, { fixture, real }) {
  const [verb, text] = real
    ? ["Play online", "The table gets an online game, and its grace begins to run."]
    : ["Use real cards", "The table has no online game and no clock then, and you enter its result."];
  return confirmed(tournament.placeOf(fixture), verb, text, () => tournament.write("/real", { real: !real, fixture }, { method: "PUT" }));
}

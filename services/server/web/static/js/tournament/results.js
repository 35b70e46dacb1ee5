// The director's work at one table: real cards, a result, a scoresheet.

import { h } from "../dom.js";
import { ask, field, select } from "../widgets.js";
import { checkbox, columns, confirmed, input, numberInput, rowButton } from "./parts.js";
import { placeOf, versus } from "./words.js";

export function resultButtons(tournament, leg) {
  const action = (label, act) => rowButton(label, placeOf(leg.fixture), () => act(tournament, leg));
  const waiting = leg.status === "waiting";
  if (!leg.real) return waiting && action("Real cards", markReal);
  return [
    action(waiting ? "Enter result" : "Correct", report),
    action("Scoresheet", attach),
    waiting && action("Play online", markReal),
  ];
}

export const scoreFields = ({ names, result }) => {
  const scores = result?.scores ?? [];
  return columns(names.map((name, side) => numberInput(`Score of ${name}`, `score${side}`, { value: scores[side] })));
};

/** Reads the scores from the values of a form with `scoreFields`. */
export function scoresOf({ score0, score1 }) {
  if (!score0 !== !score1) throw new Error("Give both scores, or neither.");
  return score0 ? [Number(score0), Number(score1)] : null;
}

function report(tournament, leg) {
  const winners = [["", "By the scores"], ...leg.names.entries()];
  const parts = [
    scoreFields(leg),
    field("Winner, of equal scores or a forfeit", select("winner", winners)),
    checkbox("A forfeit: with no winner, both lose", "forfeit"),
  ];
  return ask(placeOf(leg.fixture), "Save the result", parts, (values) => {
    const forfeit = "forfeit" in values;
    const winner = values.winner ? Number(values.winner) : null;
    return tournament.write("/reports", { fixture: leg.fixture, scores: forfeit ? null : scoresOf(values), winner, forfeit });
  });
}

function attach(tournament, { fixture, names }) {
  const parts = [
    h("p", `The whole game of ${versus(names)}, seated in that order. It is checked, and gives the result.`),
    input("Scoresheet", "file", { type: "file", required: true }),
  ];
  return ask(placeOf(fixture), "Attach", parts, ({ file }) => tournament.write("/scoresheets", file, { query: fixture }));
}

function markReal(tournament, { fixture, real }) {
  const [verb, text] = real
    ? ["Play online", "The table gets an online game, and its grace begins to run."]
    : ["Use real cards", "The table has no online game and no clock then, and you enter its result."];
  return confirmed(placeOf(fixture), verb, text, () => tournament.write("/real", { real: !real, fixture }, { method: "PUT" }));
}

// The fields for a game's two totals, and for the winner of equal ones.

import { h } from "../dom.js";
import { field, select } from "../widgets.js";
import { columns, numberInput } from "./parts.js";

export const scoreFields = ({ names, result }) => {
  const scores = result?.scores ?? [];
  return columns(names.map((name, side) => numberInput(`Score of ${name}`, `score${side}`, { value: scores[side] })));
};

/** Reads the scores from the values of a form with `scoreFields`. */
export function scoresOf({ score0, score1 }) {
  if (!score0 !== !score1) throw new Error("Give both scores, or neither.");
  return score0 ? [Number(score0), Number(score1)] : null;
}

/** The side that won, or "" if none did. */
export const winnerOf = (result) => (result?.halves.includes(2) ? result.halves.indexOf(2) : "");
export const chosenSide = (value) => (value ? Number(value) : null);
const areEqual = (scores) => Boolean(scores) && scores[0] === scores[1];

export const tieField = ({ names, result }, name) =>
  field("If the scores are equal", select(name, [["", "A draw"], ...names.map((each, side) => [side, `${each} won`])], areEqual(result?.scores) ? winnerOf(result) : ""));

/** Begins with the pad's result. `read` takes the form's values. */
export function totalsEditor(pad) {
  const read = (values) => {
    if (!values.score0 || !values.score1) throw new Error("Give both scores.");
    const scores = scoresOf(values);
    return { scores, winner: areEqual(scores) ? chosenSide(values.tie) : null };
  };
  return { element: h("div.stack.tight", scoreFields(pad), tieField(pad, "tie")), read };
}

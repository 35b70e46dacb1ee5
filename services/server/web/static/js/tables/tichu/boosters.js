// The faces of the boosters.

import { h, style, svg } from "../../dom.js";
import { titled } from "../../option-words.js";

await style("tichu-booster");

// Each booster's effect, and its icon as a path in a 24 by 24 box.
export const BOOSTERS = {
  pothole: ["A straight with one gap is a combination.", "M1 10h6l2 8h6l2-8h6M2 5h3m5 0h4m5 0h3"],
  rainbow: ["One card of each suit is a combination.", "M2 18a10 11 0 0 1 20 0m-4 0a6 7 0 0 0-12 0m4 0a2 3 0 0 1 4 0"],
  "ice-hockey-team": ["Five or six of a suit are a combination.", "M21 2l-9 16H3v3h10l2-4M18 20h4"],
  "garbage-can": ["A longer combination beats one that it contains.", "M4 6h16M9 6V3h6v3M6 6l1 15h10l1-15M12 10v7"],
  "ties-are-winners": ["An equal combination wins too.", "M4 9h16M4 15h16"],
  "ignore-the-wish": ["The wish does not bind its player.", "M12 2a10 10 0 1 0 .01 0M5 5l14 14"],
  content: ["There is no exchange.", "M12 2a10 10 0 1 0 .01 0M7 14q5 6 10 0M9 9v1m6-1v1"],
  enough: ["No further booster may be played.", "M8 2h8l6 6v8l-6 6H8l-6-6V8zM7 12h10"],
};
const UNKNOWN = ["This host's own booster.", "M12 2l10 10-10 10L2 12z"];

export const booster = (name, note) => h("span.booster", printed(name, note));

export function pressable(name, verb, move) {
  const notation = `${verb} ${name}`;
  const attributes = { type: "button", "data-key": notation, onclick: () => move(notation) };
  return h("button.booster", attributes, printed(name, verb === "draft" ? "Take" : "Play it"));
}

function printed(name, note) {
  const [effect, sign] = BOOSTERS[name] ?? UNKNOWN;
  return [
    svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: sign })),
    h("strong", titled(name)),
    h("span", effect),
    note && h("em", note),
  ];
}

// The Tichu table, with the visitor at the bottom and play going clockwise.

import { h, style } from "../dom.js";
import { buttons, chooser } from "./tichu/controls.js";
import { asides, holding, others, plate, trick, wish } from "./tichu/felt.js";
import { houseRules, scoreBar, scoreSheet } from "./tichu/score.js";

await style("tichu");

const SOUTH = 2;
const PLACES = ["left", "across", "right"];

/** Selected cards and gifts are kept through all moves, until the phase changes. */
export const choiceLasts = ({ number, phase }) => `${number} ${phase}`;

/** Draws the table. A variant may add `tags(seat)` to a plate, replace the `middle`, and add `atHand` and `below`. */
export function draw(table, { tags = () => null, middle, atHand, below } = {}) {
  const { view, names, move, finished } = table;
  const own = view.seat ?? SOUTH;
  const playing = Boolean(move) && view.seat !== null && !finished;
  const choosing = playing ? chooser(table) : null;
  const place = (seat, where, ...parts) =>
    h("div.place", { class: where, "data-key": where, role: "group", "aria-label": names[seat] }, plate(table, seat, tags(seat)), parts);
  const felt = h(
    "div.felt",
    others(own).map((seat, index) => place(seat, PLACES[index], holding(table, seat, "small"), asides(table, seat))),
    h("div.middle", wish(table), middle || choosing?.middle || trick(table)),
    place(
      own,
      "near",
      choosing?.hand ?? holding(table, own, "hand"),
      choosing?.questions,
      playing && buttons(table, choosing?.main),
      atHand,
      !playing && asides(table, own),
      table.advice,
    ),
  );
  return h("div.tichu.stack.tight", scoreBar(table, own % 2), felt, playing && asides(table, own), below, houseRules(table), scoreSheet(table, own % 2));
}

// A game's table is tables/ID.js, whose `draw(table)` returns its content. It knows no rules: it draws `view`, and
// offers what `legal` holds.
//
//   view, seat, legal, awaited, finished   as the API gives them; `seat` is null for a spectator or with all cards shown
//   names     by seat
//   past      earlier steps as {events, names}, from the first on, where other people may have had the seats
//   move      sends a move in notation; null in a replay, where nothing can be clicked
//   choice    an object for a partial move, such as selected cards. It is emptied at each step or, if the module
//             exports `choiceLasts(view)`, when the value of that changes
//   redraw    draws the table again, after `choice` has changed
//   advice    a tip or a hint, to be placed near the buttons

import { h, patch } from "../dom.js";
import { ignoreSecondTap } from "../double-tap.js";

/** Returns an element, and a function that renders a state of the game in it. `advise(table)` gives the `advice`. */
export async function openTable(game, move = null, advise = () => null) {
  const { draw, choiceLasts } = await import(`./${game}.js`);
  const element = h("section.table", { "aria-label": "The table" });
  let shown, choice, chosenAt;
  const send = (notation) => {
    ignoreSecondTap();
    return move(notation);
  };
  const redraw = () => {
    const table = { ...shown, legal: move ? shown.legal : [], move: move && send, choice, redraw };
    patch(element, draw({ ...table, advice: advise(table) }));
  };
  const show = (sight, names, past = []) => {
    const moment = choiceLasts?.(sight.view) ?? sight.version;
    if (moment !== chosenAt) [choice, chosenAt] = [{}, moment];
    shown = { ...sight, names, past };
    element.dataset.version = sight.version;
    redraw();
  };
  return { element, show };
}

// A game's table is tables/ID.js, whose `draw(table)` returns its content. It knows no rules: it draws `view`, and
// offers what `legal` holds.
//
//   view, seat, legal, awaited, finished   as the API gives them; `seat` is null for a spectator or with all cards shown
//   names     by seat
//   move      sends a move in notation; null in a replay, where nothing can be clicked
//   choice    an object for a partial move, such as selected cards. It is emptied after the visitor's own move
//   redraw    draws the table again, after `choice` has changed

import { fill, h } from "../dom.js";

/** Returns an element, and a function that renders a state of the game in it. */
export async function openTable(game, move = null) {
  const { draw } = await import(`./${game}.js`);
  const element = h("section.table", { "aria-label": "The table" });
  let choice = {};
  let shown;
  const send = async (notation) => {
    if (await move(notation)) choice = {};
    redraw();
  };
  const redraw = () => fill(element, draw({ ...shown, legal: move ? shown.legal : [], move: move && send, choice, redraw }));
  const show = (sight, names) => {
    shown = { ...sight, names };
    element.dataset.version = sight.version;
    redraw();
  };
  return { element, show };
}

// A game's guide is tables/guides/ID.js. It has the words that teach the game. Its texts may name pieces in notation,
// and each is shown as a picture. It exports:
//
//   LOOK                     the class that gives pieces their style
//   NOTATION, piece(word)    a pattern for a piece's notation, and its picture
//   rules(view)              a list of [heading, ...paragraphs]
//   tip(table)               explains the choice that the player has now, if there is one
//   described(move, table)   a legal move in words. `table` is what its player saw before it
//   scored(view)             the number of rounds or hands that are over
//   result(table, steps)     how the last of them ended, and how the score adds up

import { h, style } from "../dom.js";

await style("guide");

const literally = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** Loads a game's guide, and adds `pictured`, `spoken` and `block`. */
export async function openGuide(game) {
  const guide = await import(`./guides/${game}.js`);

  const described = (move, table) => (move === "resign" ? "Resign." : (guide.described(move, table) ?? move));

  /**
   * Returns a sentence with pictures in place of notation. The players' `names` stay text, whatever they look like,
   * and become the `shown` ones.
   */
  const pictured = (sentence, names = [], shown = names) => {
    const written = new Map(names.map((name, seat) => [name, shown[seat]]));
    const longestFirst = [...written.keys()].filter(Boolean).sort((a, b) => b.length - a.length);
    const pattern = new RegExp(`(${[...longestFirst.map(literally), `\\b(?:${guide.NOTATION.source})`].join("|")})(?![\\w-])`);
    return sentence.split(pattern).map((part, at) => (at % 2 ? (written.get(part) ?? h("span.inline", guide.piece(part))) : part));
  };

  const labels = new Map();
  const labelOf = (word) => {
    if (!labels.has(word)) labels.set(word, h("span", guide.piece(word)).querySelector("[aria-label]")?.ariaLabel ?? word);
    return labels.get(word);
  };

  /** Returns a sentence with each piece under the name that a screen reader gives it. */
  const spoken = (sentence) => sentence.replace(new RegExp(`\\b(?:${guide.NOTATION.source})`, "g"), labelOf);

  /** Wraps content that has pieces in it, for use outside the table. */
  const block = (...parts) => h("div.stack.tight", { class: guide.LOOK }, parts);

  return { ...guide, described, pictured, spoken, block };
}

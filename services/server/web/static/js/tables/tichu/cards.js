// The faces of the 56 cards, each in a 60 by 84 box.

import { h, svg } from "../../dom.js";

export const LETTERS = [..."23456789TJQKA"];
const COURT = { T: "10", J: "Jack", Q: "Queen", K: "King", A: "Ace" };

export const rankText = (letter) => (letter === "T" ? "10" : letter);
export const rankName = (letter) => COURT[letter] ?? letter;
export const letterOf = (rank) => LETTERS[rank - 2];

// An emblem fills a 40 by 40 box, and differs from the others in outline as well as in colour.
const SUITS = {
  g: {
    name: "jade",
    emblem: "M12 3h16l10 10v14L28 37H12L2 27V13zM20 10a10 10 0 1 0 .01 0zM20 14a6 6 0 1 1-.01 0z",
  },
  k: {
    name: "sword",
    emblem: "M39 1l-2 10-18 16 4 4-3 3-6-6-6 6 1 2-3 3-5-5 3-3 2 1 6-6-6-6 3-3 4 4L29 3z",
  },
  b: {
    name: "pagoda",
    emblem:
      "M20 0q2 8 10 8l-5 3v3q4 3 10 2l-7 5v3q5 3 12 2l-9 5v6h3v3H23v-6a3 3 0 0 0-6 0v6H6v-3h3v-6l-9-5q7 1 12-2v-3" +
      "l-7-5q6 1 10-2v-3l-5-3q8 0 10-8z",
  },
  r: {
    name: "star",
    emblem: "M20 0l5.4 13.2L39.5 14.5 28.8 24 32 38 20 30.5 8 38l3.2-14L.5 14.5l14.1-1.3z",
  },
};

// Each stroke of a picture is a CSS class and an SVG path.
const SPECIALS = {
  mahjong: {
    name: "Mah Jong",
    corner: "1",
    picture: [
      ["wash", "M38 10a15 15 0 1 0 .01 0z"],
      ["line", "M8 63q22-5 44-1M29 53v8M35 52v9"],
      ["solid", "M4 54l14-11q10-4 13-12a8 8 0 0 1 15-3l8 3-8 3q1 20-19 20l-8-3z"],
      ["gleam", "M40 26a1.7 1.7 0 1 0 .01 0zM19 46q9-2 16-10 1 13-16 10z"],
    ],
  },
  dog: {
    name: "Dog",
    picture: [
      ["wash", "M30 12a25 25 0 1 0 .01 0z"],
      ["solid", "M11 9l14 12h10L49 9l2 29q-2 11-11 17-10 13-20 0-9-6-11-17z"],
      ["gleam", "M21 31a3 3 0 1 0 .01 0zM39 31a3 3 0 1 0 .01 0zM30 36q12 13 8 18-8 9-16 0-4-5 8-18z"],
      ["gleam", "M14 16l6 6-6 5zM46 16l-6 6 6 5z"],
      ["solid", "M25 46h10l-4 5v4h-2v-4z"],
    ],
  },
  phoenix: {
    name: "Phoenix",
    picture: [
      ["wash", "M30 5a20 20 0 1 0 .01 0z"],
      ["solid", "M28 32Q12 27 4 10q-2 13 5 19l-5-1q3 9 11 10l-4 2q8 6 17 3z"],
      ["solid", "M32 32q16-5 24-22 2 13-5 19l5-1q-3 9-11 10l4 2q-8 6-17 3z"],
      ["solid", "M30 49q-8-9-3-22 1-4-1-7l-2-10 5 4 1-7 3 8q4 1 4 4l5 3-7 1q4 17-5 26z"],
      ["line", "M30 46q-3 9 0 20M28 45q-3 14-14 15-5-1-2-6M32 45q3 14 14 15 5-1 2-6"],
      ["gleam", "M32 18a1.3 1.3 0 1 0 .01 0z"],
    ],
  },
  dragon: {
    name: "Dragon",
    picture: [
      ["wash", "M30 12a25 25 0 1 0 .01 0z"],
      ["coil", "M33 21q16 2 13 13-2 6-16 7-16 1-15 11 2 11 21 7"],
      ["solid", "M35 55.5q12-1 19-11-1 16-17 18zM43 20l8-3-1 8 7 2-6 5 4 6-8 1zM19 40l-8-2 2 7-8 2 6 6z"],
      ["solid", "M5 16l3-3 3 2 10-1 5-4 9-6-4 8 13-5-7 9 2 9-11 5-17 1 3-4 9-3-15-1z"],
      ["line", "M32 43l3 7 5-1M35 50l-3 3M8 21q-5 6-2 14"],
      ["gleam", "M25 15a2 2 0 1 0 .01 0z"],
    ],
  },
};

export const cardName = (card) => SPECIALS[card]?.name ?? `${rankName(card[0])} of ${SUITS[card[1]].name}s`;

/** Returns a card's rank, or the name of a special card. */
export const rankOf = (card) => (card in SPECIALS ? card : card[0]);

export function face(card) {
  const special = SPECIALS[card];
  const attributes = { class: special ? card : SUITS[card[1]].name, viewBox: "0 0 60 84", role: "img" };
  return svg(
    "svg.face",
    { ...attributes, "aria-label": cardName(card), "data-card": card },
    svg("rect.paper", { x: 0.5, y: 0.5, width: 59, height: 83, rx: 6 }),
    special ? pictured(special) : suited(card),
  );
}

const suited = ([letter, suit]) => [
  svg("text.index", { x: 5, y: 29 }, rankText(letter)),
  svg("path.emblem", { d: SUITS[suit].emblem, transform: "translate(13 37)" }),
];

const pictured = ({ name, corner, picture }) => [
  picture.map(([kind, d]) => svg("path", { class: kind, d })),
  corner && svg("text.index", { x: 3, y: 27 }, corner),
  svg("text.title", { x: 30, y: 78 }, name),
];

export const faces = (cards, size) => h("div.faces", { class: size }, cards.map(face));

export const backs = (count) =>
  h("div.backs", { "aria-hidden": true }, Array.from({ length: count }, () => h("span")));

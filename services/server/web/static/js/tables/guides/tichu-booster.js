// The guide to Tichu Booster, which adds to Tichu's.

import { h } from "../../dom.js";
import { titled } from "../../option-words.js";
import { BOOSTERS, booster } from "../tichu/boosters.js";
import * as tichu from "./tichu.js";

const NAMES = Object.keys(BOOSTERS);
const plain = (table) => ({ ...table, view: table.view.tichu });

export const { LOOK } = tichu;
export const NOTATION = new RegExp([tichu.NOTATION.source, ...NAMES].join("|"));
export const piece = (word) => (NAMES.includes(word) ? h("strong", titled(word)) : tichu.piece(word));

export const rules = (view) => [
  ...tichu.rules(view.tichu),
  [
    "Boosters",
    "When anybody calls, every player gets a booster: before the exchange for a Grand Tichu, and after the hand for a Tichu. The caller chooses first from the four on display.",
    "Keep a booster as long as you like, and play it at the start of your turn. It changes the rules for all four players, until the hand is over.",
    h("span.boosters", NAMES.map((name) => booster(name))),
  ],
];

export function tip(table) {
  const may = (verb) => table.legal.some((move) => move.startsWith(verb));
  if (may("draft")) return "A call gives every player a booster. Take one, and keep it until it suits your cards.";
  const usual = tichu.tip(plain(table));
  if (may("boost")) return `${usual || ""} First you may play a booster, which changes the rules for this hand.`;
  return may("grand") ? `${usual} Any call brings everybody a booster.` : usual;
}

export function described(move, table) {
  const [verb, name] = move.split(" ");
  return { draft: `Take ${name}.`, boost: `Play the booster ${name}.` }[verb] ?? tichu.described(move, plain(table));
}

export const scored = (view) => tichu.scored(view.tichu);
export const result = (table) => tichu.result(plain(table));

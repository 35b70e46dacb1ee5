// The guide to Tichu.

import { h } from "../../dom.js";
import { titled } from "../../option-words.js";
import { listed } from "../../widgets.js";
import { face, letterOf, rankName } from "../tichu/cards.js";
import { STAKES, callName, others } from "../tichu/felt.js";
import { sideName, signed } from "../tichu/score.js";
import { because, sumTable } from "./sum.js";

export const LOOK = "tichu";
export const NOTATION = /[2-9TJQKA][gkbr]|mahjong|dog|dragon|phoenix(?:=\w)?/;

export function piece(word) {
  const [card, rank] = word.split("=");
  return [face(card), rank && ` (as ${rankName(rank)})`];
}

export const rules = ({ target, hands_to_play, house_rules: { grand, double_win } }) => [
  [
    "The goal",
    `You and the partner across from you try to get rid of your cards, and to win tricks with points in them. ${hands_to_play ? `The team with more points after hand ${hands_to_play} wins.` : `The first team to reach ${target} points wins.`}`,
  ],
  [
    "A hand",
    "You get 14 cards, and give one to each other player. Whoever then has the Mah Jong leads any combination.",
    "In turn, each player beats it with a higher one of the same kind and length, or passes. When all the others have passed, its player collects the trick and leads again.",
  ],
  [
    "Combinations",
    "A single, a pair or a triple:\n9g, 9g 9r, 9g 9r 9b",
    "Stairs, which are pairs in a row:\n4g 4k 5b 5r",
    "A full house, whose triple counts:\n8g 8k 8b Kr Kg",
    "A straight of five or more:\n3g 4k 5b 6r 7g",
    "A bomb: 6g 6k 6b 6r or a straight in one suit. It beats all but a better bomb, and you may throw it out of turn, until the trick is collected.",
  ],
  [
    "Four special cards",
    "mahjong The Mah Jong is a 1. With it you may wish for a rank. The first player who can play that rank must.",
    "dog The Dog can only be led, alone. It gives your partner the lead.",
    "phoenix The Phoenix stands for any card from 2 to Ace, but not in a bomb. Alone, it is half a rank above the card under it.",
    "dragon The Dragon is the highest single. If it wins a trick, you give that trick to an opponent.",
  ],
  [
    "Calls",
    `Until you play your first card, you may call Tichu: you bet ${STAKES.tichu} points that you will be the first with no cards.`,
    grand === "yes" && `Grand Tichu is the same bet for ${STAKES.grand}, made when you have seen only eight cards.`,
  ],
  [
    "The score",
    "5g counts 5, Tk and Kr count 10 each, dragon 25 and phoenix −25. The last player with cards gives those to the other team, and their tricks to whoever went out first.",
    `If two partners go out first and second, that is a double win: they get ${double_win}, and no cards are counted.`,
  ],
];

const SPECIAL_TIPS = {
  mahjong: "The Mah Jong is a 1. With it you may wish for a rank: the first player who can play that rank must.",
  dog: "The Dog can only be led, alone. It gives your partner the lead.",
  phoenix: "The Phoenix stands for any card from 2 to Ace. Alone, it beats any single but the Dragon. It counts −25.",
  dragon: "The Dragon is the highest single, and counts 25. If it wins the trick, you give that to an opponent.",
};

export function tip({ view, legal, choice, names }) {
  const may = (verb) => legal.some((move) => move.split(" ")[0] === verb);
  const special = choice.cards?.findLast((card) => card in SPECIAL_TIPS && view.seats[view.seat].cards.includes(card));
  if (may("grand")) return `The aim is to get rid of your cards. Grand Tichu bets ${STAKES.grand} points that you will be first. That is hard, so “No Grand” is usual. Then you get six more cards.`;
  if (may("give")) return `Tap three cards to give away: low ones for the opponents, a good one for your partner. Tichu bets ${STAKES.tichu} points that you go out first.`;
  if (may("collect")) return "Nobody has beaten your cards. Collect the trick: its fives, tens and Kings count for your team.";
  if (may("dragon")) return "A trick that the Dragon wins goes to an opponent. Choose the one who is likely to go out last.";
  if (special) return SPECIAL_TIPS[special];
  if (view.turn !== view.seat) return may("play") && "You have a bomb. You may throw it now, out of turn, until the trick is collected.";
  if (view.wish && !may("pass") && legal.every((move) => !move.startsWith("play") || move.includes(` ${letterOf(view.wish)}`))) {
    return `The wish is for the rank ${rankName(letterOf(view.wish))}. You can play it, so you must.`;
  }
  const top = view.trick.at(-1);
  if (!top) return may("play") && "You lead. Tap a single, a pair, a triple, pairs in a row, a full house or a straight of five or more. Low cards are best led early.";
  if (!may("play")) return "None of your cards can beat this, so pass. You may still play later in this trick.";
  const { kind, cards } = top.combination;
  const partner = top.seat === others(view.seat)[1] ? ` ${names[top.seat]} is your partner, so a pass is often best.` : "";
  return `Beat it with a higher ${titled(kind).toLowerCase()}${cards.length > 3 ? ` of ${cards.length} cards` : ""}, or pass.${partner}`;
}

export function described(move, { view, names }) {
  const [verb, ...words] = move.split(" ");
  if (verb === "give") return `Give ${listed(others(view.seat).map((seat, at) => `${words[at]} to ${names[seat]}`))}.`;
  if (verb === "dragon") return `Give the trick to ${names[words[0]]}.`;
  if (verb === "play") return `Play ${words.join(" ").replace(/wish (\w)/, (_, rank) => `and wish for the rank ${rankName(rank)}`)}.`;
  return { decline: "Do not call Grand Tichu.", grand: "Call Grand Tichu.", tichu: "Call Tichu.", pass: "Pass.", collect: "Collect the trick." }[verb];
}

export const scored = (view) => view.results.length;

export function result({ view, names }) {
  const { number, out, double_win, calls, card_points, points, totals } = view.results.at(-1);
  const sides = view.seat % 2 ? [1, 0] : [0, 1];
  const only = (seat, value) => sides.map((side) => (side === seat % 2 ? signed(value) : ""));
  const bet = (call, seat) =>
    call && [`${names[seat]} ${seat === out[0] ? "made" : "lost"} a ${callName(call)}`, ...only(seat, seat === out[0] ? STAKES[call] : -STAKES[call])];
  const rows = [
    ["Before this hand", ...sides.map((side) => totals[side] - points[side])],
    double_win
      ? [because("Double win", "first and second out"), ...only(out[0], view.house_rules.double_win)]
      : [because("Cards won", "100 in all"), ...sides.map((side) => signed(card_points[side]))],
    ...calls.map(bet),
    ["Points", ...sides.map((side) => totals[side])],
  ];
  return [
    h("p", `In hand ${number}, ${names[out[0]]} went out first, then ${listed(out.slice(1).map((seat) => names[seat]))}.`),
    sumTable(sides.map((side) => sideName(names, side)), rows),
    !double_win &&
      h("p.small.muted", "Fives count 5, tens and Kings 10, the Dragon 25 and the Phoenix −25. The last player's cards went to the other team, and their tricks to whoever was out first."),
  ];
}

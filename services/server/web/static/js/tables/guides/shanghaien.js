// The guide to Shanghaien.

import { h } from "../../dom.js";
import { counted, sides } from "../duel.js";
import { chip, crewChip, die } from "../shanghaien-art.js";
import { because, sumTable } from "./sum.js";

export { roundsOver as scored } from "../duel.js";

export const LOOK = "tavern";
// "die4" is no notation of the game. It lets these texts show a die.
export const NOTATION = /(?:red|orange|yellow|green|cyan|blue|purple|grey|die)\d|trick(?:-\w+)?/;
export const piece = (word) => (word.startsWith("die") ? die(0, Number(word[3]), `the ${word[3]}`) : chip(word));

export const rules = ({ rounds, printed_tricks }) => [
  ["The goal", `Win sailors with your dice, and build crews in eight colours. Whoever has more points after ${rounds} rounds wins.`],
  [
    "Your turn",
    "Six cards lie in a row, and you have six dice. Throw two, say die2 die5, and place one: die5 goes to card 5. The other comes back to you. The round's first die decides from which end the cards are counted.",
    "Once you have placed two dice, you may call Shanghai instead of throwing. That ends the round. With only one die left, you must.",
  ],
  [
    "Who wins a card",
    "Whoever has more dice at it: die3 die3 beats die3. If both have equally many, add the pips of each player's dice at the two cards next to it. If those are equal too, or the card has no dice, nobody wins it.",
  ],
  [
    "The score",
    "Add up your sailors of each colour: blue4 blue3 is a crew of 7. If your opponent has no blue crew, you score 7.",
    "If both have one, the stronger player scores the weaker crew: blue4 blue3 against blue3 blue1 gives you 4, and your opponent nothing. Equal crews score nothing.",
  ],
  [
    "Dirty Tricks",
    "You win a trick like any other card. Once in a round, after your throw, you may spend one: throw again, turn a die one pip up or down, or place both dice. Each that you keep is worth 1 point.",
    printed_tricks && "In this game a card has only the effect that it names, such as trick-reroll. Instead it can be a joker, which adds 2 to one of your crews.",
  ],
];

export function tip({ view, legal, choice }) {
  if (!legal.length) return null;
  if (choice.joker) return "A joker makes a crew stronger by 2. It counts like a sailor, for your opponent's score too.";
  if (choice.unfinished) return "The first die decides which end is card 1, for the whole round. Each button shows the card that you would reach.";
  if (legal.some((move) => /^(reroll|adjust|both|joker)/.test(move))) return "Place a die, or first spend a Dirty Trick. You may spend one in a round. Each that you keep is worth 1 point.";
  if (view.phase === "placing") return "A die goes to the card with its number, and you keep the other. More dice at a card win it. High sailors make strong crews.";
  if (legal.includes("shanghai")) return "Shanghai ends the round. Each card then goes to the player whose mark is on it, so call when you like what you would get.";
  return "You bid for these six cards with dice: whoever has more dice at a card wins it. Throw two, and then place one.";
}

export function described(move) {
  const [verb, first, second] = move.split(" ");
  const counting = (end) => (end ? `, counting from the ${end}` : "");
  return {
    throw: "Throw the dice.",
    shanghai: "Call Shanghai.",
    place: `Place die${first}${counting(second)}.`,
    reroll: "Spend a Dirty Trick to throw again.",
    adjust: `Spend a Dirty Trick to turn die${first} ${second}.`,
    both: `Spend a Dirty Trick to place both dice${counting(first)}.`,
    joker: `Add ${second} as a joker to your ${first} crew.`,
  }[verb];
}

export function result(table, steps) {
  const { view, names } = table;
  const seats = sides(table);
  const { events = [] } = steps.findLast((step) => step.events.some(({ type }) => type === "RoundEnded")) ?? {};
  const contests = events.filter(({ type }) => type === "CardTaken" || type === "CardDiscarded");
  const won = (seat) => {
    const cards = contests.filter((each) => each.seat === seat).map((each) => h("span.won", chip(each.card), " ", h("span.muted", why(each))));
    return h("p.small", h("strong", seat === undefined ? "Nobody" : names[seat]), " won ", cards.length ? cards : "no card");
  };
  const crew = ({ colour }, index) => {
    const both = seats.map((seat) => view.seats[seat].crews[index]);
    const [own, other] = both.map(({ strength }) => strength);
    return own + other > 0 && [because(crewChip(colour), own && other ? `${own} against ${other}` : `${own + other} alone`), ...both.map(({ points }) => points)];
  };
  const rows = [
    ...view.seats[0].crews.map(crew),
    ["Dirty Tricks kept", ...seats.map((seat) => view.seats[seat].tricks.length)],
    ["Points", ...seats.map((seat) => view.scores[seat])],
  ];
  return [
    contests.length > 0 && [seats.map(won), contests.some(({ type }) => type === "CardDiscarded") && won(undefined)],
    sumTable(seats.map((seat) => names[seat]), rows),
    h("p.small.muted", "The stronger crew scores the weaker one's strength, or its own if it has no rival. Only the score after the last round counts."),
  ];
}

function why({ type, won_by, dice, neighbours }) {
  if (type === "CardDiscarded") return dice[0] ? "a tie" : "no dice";
  if (won_by === "dice") return `${Math.max(...dice) === 1 ? "1 die" : `${Math.max(...dice)} dice`} to ${Math.min(...dice)}`;
  return `equal dice, ${counted(Math.max(...neighbours), "pip")} to ${Math.min(...neighbours)} next to it`;
}

// Shanghaien: the bar's counter, both seats' crews, and the throw.
// `choice.unfinished` is a placement that still needs its end of the row, and `choice.joker` a trick that needs a crew.

import { h, style } from "../dom.js";
import { badge, choose, control, counted, offer, pictured, plate, sides, tray } from "./duel.js";
import { cardFace, chip, crewChip, die, emblem, read } from "./shanghaien-art.js";

await style("shanghaien");

const PLACES = 6;

export function draw(table) {
  const [near, far] = sides(table);
  return h(
    "div.duel.tavern",
    seatPlate(table, far),
    counter(table),
    seatPlate(table, near),
    h("div.crews", { role: "group", "aria-label": "Crews" }, crews(table)),
    tray(table, prompt(table), h("div.choices", thrown(table), turnButtons(table)), ends(table), tricks(table), jokerCrews(table)),
  );
}

const startingWith = ({ legal }, words) => legal.filter((move) => `${move} `.startsWith(`${words} `));

function prompt(table) {
  const { view, names, legal, choice } = table;
  if (view.phase === "dealing") return "Six cards are about to be laid out.";
  if (!legal.length) {
    const doing = { choosing: "is to play", placing: "is to place a die" }[view.phase] ?? "is throwing";
    return `${names[view.turn]} ${doing}.`;
  }
  if (choice.joker) return "Choose the crew that the joker joins.";
  if (choice.unfinished) return "Choose an end to count from.";
  if (view.phase === "placing") return "Choose the die to place.";
  if (legal.length > 1) return "Throw again, or call Shanghai to end the round.";
  return legal[0] === "throw" ? "Throw the dice." : "You have too few dice to throw: call Shanghai.";
}

function seatPlate(table, seat) {
  const { dice_left: left, tricks: held } = table.view.seats[seat];
  const dice = Array.from({ length: left }, () => die(seat));
  const kept = held.length > 0 && h("span.earned", `+${held.length}`);
  return plate(table, seat, pictured("span.supply", `Dice left: ${left}`, {}, dice), held.map(chip), kept);
}

function counter(table) {
  const { view, names } = table;
  const [near, far] = sides(table);
  const beside = ({ dice, number }, seat) => {
    if (!dice[seat]) return h("div.beside");
    const placed = Array.from({ length: dice[seat] }, () => die(seat, number));
    return pictured("div.beside", `Dice of ${names[seat]}: ${dice[seat]}`, {}, placed);
  };
  const leading = (seat) => seat !== null && pictured("span.leader", `${names[seat]} leads here`, {}, badge(seat));
  const place = (each) =>
    h(
      "li",
      beside(each, far),
      h("div.spot", { class: each.leader === far ? "far" : "near" }, cardFace(each.card), leading(each.leader)),
      h("span.brass", each.number ?? "?"),
      beside(each, near),
    );
  const bare = () => h("li", h("div.beside"), h("div.spot.bare"), h("span.brass", "?"), h("div.beside"));
  const places = view.row.length ? view.row.map(place) : Array.from({ length: PLACES }, bare);
  return h("ol.counter.plain", { "aria-label": "The row, from the left" }, places);
}

const turnButtons = (table) => [
  offer(table, "throw", { class: "primary" }, die(table.seat, 5), die(table.seat, 2), "Throw"),
  offer(table, "shanghai", { class: "call" }, emblem("grey"), "Call Shanghai!"),
];

/** Sends a placement, or keeps it until an end of the row has been chosen. */
function placement(table, words, attributes, ...parts) {
  if (!startingWith(table, words).length) return null;
  const pressed = { ...attributes, "aria-pressed": table.choice.unfinished === words };
  const keep = choose(table, { unfinished: words, joker: null });
  return offer(table, words, attributes, parts) || control(words, keep, pressed, parts);
}

function thrown(table) {
  const { view } = table;
  return view.throw.map((pips) => {
    const target = view.row.find((each) => each.number === pips);
    const parts = [die(view.turn, pips), target && ["to", chip(target.card)]];
    const label = `Place the ${pips}${target ? ` at ${read(target.card).label}` : ""}`;
    return (
      placement(table, `place ${pips}`, { class: "thrown", "aria-label": label }, parts) ??
      pictured("span.thrown", `A thrown ${pips}`, {}, parts)
    );
  });
}

function ends(table) {
  const { view, choice } = table;
  if (!choice.unfinished) return null;
  const named = choice.unfinished.split(" ")[1];
  const dice = named ? [Number(named)] : view.throw;
  const end = (side, row) => {
    const reached = dice.map((pips) => chip(row[pips - 1].card));
    return offer(table, `${choice.unfinished} ${side}`, { class: "primary" }, `From the ${side}`, reached);
  };
  return view.row.length > 0 && h("div.choices", end("left", view.row), end("right", view.row.toReversed()));
}

function tricks(table) {
  const adjust = (move) => {
    const [, pips, direction] = move.split(" ");
    return offer(table, move, { "aria-label": `Turn the ${pips} ${direction}` }, die(table.seat, pips), direction);
  };
  const joker = (card) => {
    const pressed = table.choice.joker === card;
    const toggle = choose(table, { joker: pressed ? null : card, unfinished: null });
    return control(`joker ${card}`, toggle, { "aria-pressed": pressed }, "Joker", chip(card));
  };
  const buttons = [
    offer(table, "reroll", {}, "Throw again"),
    ...startingWith(table, "adjust").map(adjust),
    placement(table, "both", {}, "Place both"),
    ...[...new Set(startingWith(table, "joker").map((move) => move.split(" ")[2]))].map(joker),
  ].filter(Boolean);
  return buttons.length > 0 && h("div.choices.tricks", h("span", "Or a Dirty Trick:"), buttons);
}

function jokerCrews(table) {
  const { view, choice } = table;
  const crew = ({ colour }) =>
    offer(table, `joker ${colour} ${choice.joker}`, { "aria-label": `Joker to the ${colour} crew` }, crewChip(colour));
  return choice.joker && h("div.choices.tricks", view.seats[0].crews.map(crew));
}

function crews(table) {
  const { view, names } = table;
  const [near, far] = sides(table);
  const crew = (seat, index) => {
    const { colour, sailors, jokers, strength, points } = view.seats[seat].crews[index];
    const members = [...sailors.map((sailor) => read(sailor).worth), ...Array(jokers).fill("J")];
    return pictured(
      "div.crew",
      `${names[seat]}, ${colour} crew: strength ${strength}, ${counted(points, "point")}`,
      { class: [seat === far && "far", points > 0 && "scoring"] },
      h("b", strength || "–"),
      h("span.members", members.map((member) => h("span", member))),
      points > 0 && h("span.earned", `+${points}`),
    );
  };
  const column = ({ colour }, index) => {
    const banner = h("div.banner", emblem(colour), colour);
    return h("div.nation", { class: colour }, crew(far, index), banner, crew(near, index));
  };
  return [h("div.owners", badge(far), badge(near)), view.seats[near].crews.map(column)];
}

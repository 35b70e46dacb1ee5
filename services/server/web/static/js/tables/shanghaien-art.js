// Shanghaien's cards, dice and emblems.

import { h, svg } from "../dom.js";
import { pictured } from "./duel.js";

const EMBLEMS = {
  red: "M12 21C3 14 2 10 3.5 6.5S10 3 12 8c2-5 7-5 8.5-1.5S21 14 12 21z",
  orange: "M12 5a7 7 0 100 14 7 7 0 000-14M12 2v20M2 12h20M5 5l14 14M19 5L5 19",
  yellow: "M12 2.5l2.8 6.5 7 .6-5.3 4.6 1.6 6.8-6.1-3.6L5.9 21l1.6-6.8L2.2 9.6l7-.6z",
  green: "M10 2h4M10.5 2v6L7.5 12v10h9V12l-3-4V2M7.5 15h9",
  cyan: "M2 12c4-7 11-7 15 0-4 7-11 7-15 0zM17 12l5-5v10zM7 11v.1",
  blue: "M12 2a2 2 0 100 4 2 2 0 000-4M12 6v16M8 10h8M3 14c1 5 5 6 9 8 4-2 8-3 9-8M3 14l3 1M21 14l-3 1",
  purple: "M14 3a9 9 0 107 13A8 8 0 0114 3z",
  grey: "M3 18c3-2 3-5 3-8a6 6 0 0112 0c0 3 0 6 3 8zM10 21h4M12 2v2",
  trick: "M21 3c-1 6-5 9-9 12l-3-3c3-4 6-8 12-9zM6 10l8 8M10 14l-7 7",
};
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const path = (name, d) => svg(`path.${name}`, { d });

export const emblem = (colour) =>
  svg("svg.emblem", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: EMBLEMS[colour] }));

/** Parses a card. "blue4" is a sailor; "trick" and "trick-both" are Dirty Tricks. */
export function read(card) {
  const [, colour, worth, effect] = card.match(/^([a-z]+)(\d)?-?(\w+)?$/);
  const label = worth ? `${colour} ${worth}` : `Dirty Trick${effect ? `: ${effect}` : ""}`;
  return { colour, worth, effect, label };
}

/** Draws a sailor's face, with more details for a higher value. */
function sailor(worth) {
  return svg(
    "svg.portrait",
    { viewBox: "0 0 60 60", "aria-hidden": true },
    path("cloth", "M5 60q1-16 18-18h14q17 2 18 18z"),
    path("stripes", "M11 50h38M8 56h44"),
    path("skin", "M18 18h24v13a12 13 0 01-24 0z"),
    worth > 2 && path(worth > 3 ? "cloth" : "hair", "M18 30q4 6 12 3 8 3 12-3 1 18-12 19-13-1-12-19z"),
    path("line", "M25 26v1M35 26v1M26 37q4 3 8 0"),
    worth === 2 && path("hair", "M22 35q4-6 8-3 4-3 8 3-5 1-8-1-3 2-8 1z"),
    worth > 3 && path("hair", "M18 21l24 3-3 1a4 5 0 11-8-1z"),
    path("cloth", "M18 18q-9-9 12-11 21 2 12 11z"),
    path("hair", worth > 3 ? "M17 16h26l3 6H14z" : "M17 17h26v3H17z"),
  );
}

export function cardFace(card) {
  const { colour, worth, effect, label } = read(card);
  return pictured(
    "div.face",
    label,
    { class: colour },
    h("span.corner", worth ? [h("b", worth), emblem(colour)] : "Dirty"),
    worth ? sailor(Number(worth)) : emblem("trick"),
    h("span.caption", effect ?? colour),
  );
}

/** Draws a small version of a card. */
export function chip(card) {
  const { colour, worth, effect, label } = read(card);
  return pictured("span.chip", label, { class: colour }, emblem(colour), worth ?? effect ?? "trick");
}

export const crewChip = (colour) => h("span.chip", { class: colour }, emblem(colour), colour);

/** Draws a die. Without `pips`, it has not been thrown. */
export function die(seat, pips, label = null) {
  const pip = (at) => svg("circle", { cx: 6.5 + 5.5 * (at % 3), cy: 6.5 + 5.5 * Math.floor(at / 3), r: 2.1 });
  return svg(
    "svg.die",
    { viewBox: "0 0 24 24", class: `seat-${seat}`, ...(label ? { role: "img", "aria-label": label } : { "aria-hidden": true }) },
    svg("rect", { x: 1, y: 1, width: 22, height: 22, rx: 5 }),
    PIPS[pips - 1]?.map(pip),
  );
}

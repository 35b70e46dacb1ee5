// Jolly & Roger's tiles, ships and treasure. Each colour has a sign as well, which its ship carries on its sail.

import { h, svg } from "../dom.js";
import { pictured } from "./duel.js";

const SIGNS = {
  green: "M6 0l6 11H0z",
  yellow: "M6 .5a5.5 5.5 0 100 11 5.5 5.5 0 000-11",
  blue: "M1 1h10v10H1z",
  red: "M4 0h4v4h4v4H8v4H4V8H0V4h4z",
};

const path = (name, d, attributes = {}) => svg(`path.${name}`, { d, ...attributes });
const drawing = (name, viewBox, ...parts) => svg(`svg.${name}`, { viewBox, "aria-hidden": true }, parts);

export const spoken = (tile) => tile.replace(/\d/, " $&");

const pirate = () =>
  drawing(
    "pirate",
    "0 0 40 40",
    path("dark", "M4 40q2-9 16-9t16 9z"),
    path("skin", "M10 14h20v9a10 11 0 01-20 0z"),
    path("dark", "M2 15q5 0 8-7 10-9 20 0 3 7 8 7-18 5-36 0zM10 17l20 2-2 1a3.5 4 0 11-7-1zM14.5 20h2.5v3h-2.5z"),
    path("dark", "M12 29q4-6 8-3 4-3 8 3-5 1-8-1-3 2-8 1z"),
    path("bone", "M17 7l6 6M23 7l-6 6"),
  );

/** Draws a tile. The style sheet hides the pirate where a tile is small. */
export function tile(name) {
  const [colour, value] = spoken(name).split(" ");
  const sign = drawing("sign", "0 0 12 12", svg("path", { d: SIGNS[colour] }));
  return pictured("span.tile", spoken(name), { class: colour }, h("span.corner", h("b", value), sign), pirate());
}

export const parrot = () =>
  drawing(
    "parrot",
    "0 0 24 24",
    path("plumage", "M14 1c5 0 5 5 4 9s-4 7-7 8l-7 6 3-9c1-4 3-6 3-9 0-3 2-5 4-5z"),
    path("wing", "M13 9c4 2 1 7-7 10 1-5 3-9 7-10z"),
    path("gold", "M17 3c4 0 5 3 3 6l-3-2z"),
    path("dark", "M14 3.5h1.8v1.8H14z"),
  );

export const chest = () =>
  drawing(
    "chest",
    "0 0 24 20",
    path("wood", "M1 19V8q0-7 6-7h10q6 0 6 7v11z"),
    path("gold", "M1 8h22v2H1zM4 2h2v17H4zM18 2h2v17h-2zM10 7h4v6h-4z"),
  );

/** A ship flies the Jolly Roger while it has a captain. */
export const ship = ({ colour, worth, captain }) =>
  drawing(
    "vessel",
    "0 0 120 112",
    path("rigging", "M58 4v80M24 34v48M92 30v52M58 18l59 54M100 80l18-9"),
    captain !== null && [path("dark", "M58 2h27l-4 7 4 7H58z"), path("bone", "M65 5l9 8M74 5l-9 8")],
    path("sail", "M11 40h25q-5 14 0 30H11q-5-15 0-30zM82 36h21q7 16 0 34H82q5-17 0-34z"),
    path("mainsail", "M36 21h44q8 26 0 53H36q6-27 0-53z"),
    path("device", SIGNS[colour], { transform: "translate(48 34) scale(2.1)" }),
    path("wood", "M4 72h22l3 8h60l3-4h19q-5 20-20 29H20Q8 94 4 72z"),
    svg("text", { x: 58, y: 100 }, worth),
    path("foam", "M2 106q7-6 14 0t15 0 14 0 15 0 14 0 15 0 14 0 15 0"),
  );

// The guide to Jolly & Roger.

import { h } from "../../dom.js";
import { titled } from "../../option-words.js";
import { sides } from "../duel.js";
import { chest, parrot, ship, tile } from "../jolly-roger-art.js";
import { because, sumTable } from "./sum.js";

export { roundsOver as scored } from "../duel.js";

export const LOOK = "voyage";
export const NOTATION = /(?:green|yellow|blue|red)\d/;
export const piece = tile;

export const rules = ({ rounds, ships, holder_keeps_tied_ship }) => [
  [
    "The goal",
    `Be the captain of ships, and collect treasure. Whoever has more points after ${rounds} rounds wins. Each ship shows its points:`,
    h("span.fleet", ships.map((each) => h("span", { class: each.colour, role: "img", "aria-label": `${each.colour}: ${each.worth}` }, ship(each)))),
  ],
  [
    "A round",
    "One player divides five pirate tiles into two groups, such as red4 and green1 green5 blue2 yellow3. The other picks a group and plays it. Then the first plays the group that is left. In the next round you change roles.",
  ],
  [
    "Three uses for a tile",
    "Crew: blue4 adds 4 to your strength at the blue ship.",
    [parrot(), " Parrot: any tile adds 1 to your strength at any ship."],
    [chest(), " Board: if you are the captain of its ship, the tile's number goes into your treasure for good."],
  ],
  [
    "The captain",
    `The stronger side of a ship is its captain. If the sides become equal, ${holder_keeps_tied_ship ? "the captain stays" : "it has none"}. This changes with each tile, so you can win a ship with one and board it with the next.`,
  ],
  ["The score", "At the end, add your treasure to the points of your ships. In a tie, the captain of the best ship wins."],
];

export function tip({ view, legal }) {
  if (!legal.length) return null;
  if (view.phase === "splitting") return "Tap a tile to move it to the other group. Your opponent picks first, so make two groups that you like equally.";
  if (view.phase === "picking") return "You play the group that you pick, and your opponent gets the other. A tile is strongest at the ship of its colour.";
  const board = legal.some((move) => move.startsWith("board")) ? "Board turns it into treasure, at a ship where you are the captain." : "The stronger side is captain, and scores the ship.";
  return `Crew adds the tile's number at the ship of its colour. A parrot adds 1 at any ship. ${board}`;
}

export function described(move, { view }) {
  const [verb, first, second] = move.split(" ");
  if (verb === "split") return `Make the groups ${move.slice(verb.length + 1).replace("/", "and")}.`;
  if (verb === "pick") return `Pick group ${first}: ${view.groups[first - 1].join(" ")}.`;
  return { crew: `Add ${first} to the crew.`, board: `Board with ${first}.`, parrot: `Make ${first} a parrot on the ${second} ship.` }[verb];
}

export function result(table) {
  const { view, names } = table;
  const seats = sides(table);
  const row = ({ colour, worth, strengths, captain }) => [
    because(`${titled(colour)} ship`, seats.map((seat) => strengths[seat]).join(" against ")),
    ...seats.map((seat) => (captain === seat ? worth : 0)),
  ];
  const rows = [
    ...view.ships.map(row),
    ["Treasure", ...seats.map((seat) => view.treasure_points[seat])],
    ["Points", ...seats.map((seat) => view.scores[seat])],
  ];
  const tied = view.scores[0] === view.scores[1] && " In a tie, the captain of the best ship wins.";
  return [
    sumTable(seats.map((seat) => names[seat]), rows),
    h("p.small.muted", "A ship's points go to whoever is its captain after the last round. Treasure is safe.", tied),
  ];
}

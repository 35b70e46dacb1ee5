// The Tichu table, and where every booster lies.

import { h, style, svg } from "../dom.js";
import { attempt } from "../widgets.js";
import { draw as drawTichu } from "./tichu.js";
import { titled } from "./tichu/felt.js";

await style("tichu-booster");

// Each booster's effect, and its icon as a path in a 24 by 24 box.
const BOOSTERS = {
  pothole: ["A straight with one gap is a combination.", "M1 10h6l2 8h6l2-8h6M2 5h3m5 0h4m5 0h3"],
  rainbow: ["One card of each suit is a combination.", "M2 18a10 11 0 0 1 20 0m-4 0a6 7 0 0 0-12 0m4 0a2 3 0 0 1 4 0"],
  "ice-hockey-team": ["Five or six of a suit are a combination.", "M21 2l-9 16H3v3h10l2-4M18 20h4"],
  "garbage-can": ["A longer combination beats one that it contains.", "M4 6h16M9 6V3h6v3M6 6l1 15h10l1-15M12 10v7"],
  "ties-are-winners": ["An equal combination wins too.", "M4 9h16M4 15h16"],
  "ignore-the-wish": ["The wish does not bind its player.", "M12 2a10 10 0 1 0 .01 0M5 5l14 14"],
  content: ["There is no exchange.", "M12 2a10 10 0 1 0 .01 0M7 14q5 6 10 0M9 9v1m6-1v1"],
  enough: ["No further booster may be played.", "M8 2h8l6 6v8l-6 6H8l-6-6V8zM7 12h10"],
};
const UNKNOWN = ["This host's own booster.", "M12 2l10 10-10 10L2 12z"];

export function draw(table) {
  const { view, names } = table;
  const offered = (verb, name) => table.legal.includes(`${verb} ${name}`);
  const card = (name, verb, note) => (offered(verb, name) ? pressable(name, verb, table.move) : booster(name, note));
  const display = view.display.map((name) => card(name, "draft"));
  const [drafter] = view.drafters;
  const drafting = drafter !== undefined;
  const playable = [...new Set(view.held[view.tichu.seat])].filter((name) => offered("boost", name));
  const inForce = view.boosts.map((boost) => booster(boost.booster, `Played by ${names[boost.seat]}`));
  const below = h(
    "div.panel.shelves",
    shelf("In force", inForce),
    view.held.map((held, seat) => shelf(`Held by ${names[seat]}`, held.map((name) => booster(name)))),
    !drafting && shelf("On display", display),
    h("p.muted.small", `Boosters in the deck: ${view.deck.length}`),
  );
  const draft = () => [
    h("p.heading", drafter === view.tichu.seat ? "Take a booster" : `${names[drafter]} takes a booster`),
    h("div.boosters", display),
  ];
  const tags = (seat) => [
    view.boosts
      .filter((boost) => boost.seat === seat)
      .map((boost) => h("span.tag.boost", `${titled(boost.booster)} in force`)),
    view.held[seat].length > 0 && h("span.tag", `Boosters: ${view.held[seat].length}`),
  ];
  const atHand = playable.length > 0 && h("div.boosters", playable.map((name) => card(name, "boost")));
  return drawTichu({ ...table, view: view.tichu }, { tags, middle: drafting && draft(), atHand, below });
}

const shelf = (title, cards) =>
  cards.length > 0 &&
  h("div.stack.tight", { role: "group", "aria-label": title }, h("h3", title), h("div.boosters", cards));

const booster = (name, note) => h("div.booster", printed(name, note));

function pressable(name, verb, move) {
  const notation = `${verb} ${name}`;
  const attributes = { type: "button", "data-key": notation, onclick: attempt(() => move(notation)) };
  return h("button.booster", attributes, printed(name, verb === "draft" ? "Take it" : "Play it"));
}

function printed(name, note) {
  const [effect, sign] = BOOSTERS[name] ?? UNKNOWN;
  return [
    svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: sign })),
    h("strong", titled(name)),
    h("span", effect),
    note && h("em", note),
  ];
}

// The Tichu table, and where every booster lies.

import { h } from "../dom.js";
import { titled } from "../option-words.js";
import * as tichu from "./tichu.js";
import { booster, pressable } from "./tichu/boosters.js";

export const choiceLasts = (view) => tichu.choiceLasts(view.tichu);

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
    h("p.muted.small", `A call of Tichu or Grand Tichu brings every player a booster. The deck has ${view.deck.length} more.`),
  );
  const draft = () => [
    h("p.heading", drafter === view.tichu.seat ? "Take a booster" : `${names[drafter]} takes a booster`),
    h("div.boosters", display),
  ];
  const tags = (seat) => [
    view.boosts
      .filter((boost) => boost.seat === seat)
      .map((boost) => h("span.tag.boost", titled(boost.booster))),
    view.held[seat].length > 0 && h("span.tag.held", `Boosters: ${view.held[seat].length}`),
  ];
  const atHand = playable.length > 0 && h("div.boosters.at-hand", playable.map((name) => card(name, "boost")));
  return tichu.draw({ ...table, view: view.tichu }, { tags, middle: drafting && draft(), atHand, below });
}

const shelf = (title, cards) =>
  cards.length > 0 &&
  h("div.stack.tight", { role: "group", "aria-label": title }, h("h3", title), h("div.boosters", cards));

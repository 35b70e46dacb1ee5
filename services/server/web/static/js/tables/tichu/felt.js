// What lies on the table: each seat's place, and the trick between them.

import { h } from "../../dom.js";
import { titled } from "../../option-words.js";
import { backs, faces, letterOf, rankName } from "./cards.js";

const CALLS = { grand: "Grand Tichu", tichu: "Tichu" };
const ORDINALS = ["1st", "2nd", "3rd", "4th"];
const WAITS = { dealing: "The cards are being dealt", calling: "Grand Tichu?", exchanging: "The exchange" };

export const STAKES = { grand: 200, tichu: 100 };

export const callName = (call) => CALLS[call];

/** The next seat, the partner and the previous seat, which is the order of gifts. */
export const others = (seat) => [1, 2, 3].map((step) => (seat + step) % 4);

export function plate({ view, names, awaited }, seat, ...more) {
  const { count, call, has_given, has_passed, trick_points } = view.seats[seat];
  const [place, due] = [view.out.indexOf(seat), awaited.includes(seat)];
  const pointer = due && h("span", { role: "img", "aria-label": "to move" }, "▶ ");
  const tag = (text, kind) => h("span.tag", { class: kind }, text);
  return h(
    "div.plate",
    { class: due && "due" },
    h("strong.who", { title: names[seat] }, pointer, names[seat]),
    h("span.counts", h("span", `${count} ${count === 1 ? "card" : "cards"}`), h("span", `${trick_points} points`)),
    h(
      "span.tags",
      view.seat !== null && seat === others(view.seat)[1] && tag("Partner", "partner"),
      call in CALLS && tag(CALLS[call], "call"),
      view.phase === "calling" && call === "decline" && tag("No Grand"),
      view.phase === "exchanging" && has_given && tag("Has given"),
      has_passed && tag("Passed"),
      place >= 0 && tag(`Out ${ORDINALS[place]}`, "out"),
      more,
    ),
  );
}

/** A seat's cards, face up if the view has them. */
export function holding({ view }, seat, size) {
  const { cards, count } = view.seats[seat];
  return cards.length > 0 ? faces(cards, size) : backs(count);
}

/** The six cards that a seat has yet to pick up, and its gifts, as far as the view has them. */
export function asides({ view, names }, seat) {
  const { unseen, gave, got } = view.seats[seat];
  const aside = (label, cards, title) =>
    cards.length > 0 && h("div.aside", { title }, h("span", label), faces(cards, "tiny"));
  const order = others(seat).map((other) => names[other]).join(", ");
  const gifts = [aside("Gave", gave, `To ${order}`), aside("Got", got, `From ${order}`)];
  return h("div.asides", aside("Unseen", unseen), gifts);
}

export function trick({ view, names, finished }) {
  const [top, taken] = [view.trick.at(-1), view.taken.at(-1)];
  const over = finished ? "The game is over" : view.phase === "scored" && `Hand ${view.number} is over`;
  const heading = over || (WAITS[view.phase] ?? `${names[view.turn]} leads`);
  if (!top) return [h("p.heading", heading), taken && lastTrick(taken, names)];
  const beaten = view.trick.slice(0, -1).map(({ combination }) => faces(combination.cards, "tiny"));
  return [
    over && h("p.heading", over),
    h("div.beaten", { role: "group", "aria-label": "Beaten in this trick" }, beaten),
    h("div.on-top", { class: top.combination.kind === "bomb" && "bomb" }, faces(top.combination.cards, "large")),
    h("p.caption", h("strong", names[top.seat]), `: ${described(top.combination)}`),
  ];
}

function lastTrick({ seat, plays }, names) {
  const { cards } = plays.at(-1).combination;
  const text = cards[0] === "dog" ? `${names[seat]} led the Dog` : `The last trick went to ${names[seat]}`;
  return [faces(cards, "small"), h("p.caption", text)];
}

function described({ kind, cards, rank, phoenix }) {
  if (phoenix) return `${titled(kind)}, with the Phoenix as ${rankName(letterOf(phoenix))}`;
  if (`${cards}` === "phoenix") return `The Phoenix, half above ${rankName(letterOf(rank) ?? "1")}`;
  return titled(kind);
}

export const wish = ({ view }) => view.wish !== null && h("p.wish", `Wish: ${rankName(letterOf(view.wish))}`);

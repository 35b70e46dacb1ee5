// What the tables for two have in common: a near and a far side, name plates, pieces, and a tray with the prompt.

import { h, style } from "../dom.js";

await style("duel");

/** Returns the seats as [near, far]. A spectator sits behind seat 0. */
export const sides = ({ seat }) => (seat === 1 ? [1, 0] : [0, 1]);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Builds a picture, which a screen reader announces as `label`. */
export const pictured = (tag, label, attributes, ...parts) =>
  h(tag, { role: "img", "aria-label": label, title: label, ...attributes }, parts);

/** A seat's badge has its own shape as well as its own colour, and marks whatever that seat holds. */
export const badge = (seat) => h("span.seat-badge", { class: `seat-${seat}`, "aria-hidden": true });

export function plate({ view, names, awaited }, seat, ...holdings) {
  return h(
    "div.plate",
    { class: awaited.includes(seat) && "awaited" },
    h("span.who", badge(seat), h("bdi", names[seat])),
    h("span.holdings", holdings),
    h("strong.points", counted(view.scores[seat], "point")),
  );
}

export const control = (key, onclick, attributes, ...parts) =>
  h("button", { type: "button", "data-key": key, onclick, ...attributes }, parts);

/** A button that makes this move, if it is legal. */
export const offer = ({ legal, move }, notation, attributes, ...parts) =>
  legal.includes(notation) && control(notation, () => move(notation), attributes, parts);

/** A handler that changes the move that is being composed. */
export const choose = ({ choice, redraw }, changes) => () => {
  Object.assign(choice, changes);
  redraw();
};

export const roundsOver = ({ phase, round }) => (phase === "over" ? round : Math.max(0, round - 1));

export function tray({ view, finished, advice }, prompt, ...parts) {
  const round = view.round ? `Round ${view.round} of ${view.rounds}` : "Before the first deal";
  const said = finished || view.phase === "over" ? "The game is over." : prompt;
  return h("div.tray", h("div.heading", h("p.prompt", said), h("span.round", round)), parts, advice);
}

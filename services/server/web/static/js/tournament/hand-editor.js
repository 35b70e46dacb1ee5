// The fields for one hand of Tichu. They read and write the API's notation, as in "30:70, lost tichu North".
// The host judges whether a hand is possible, and says why not.

import { h } from "../dom.js";
import { field } from "../widgets.js";

const CARD_POINTS = 100;
const BIDS = { tichu: "Tichu", grand: "Grand" };

/** `pad` names the sides and seats, and `written` is the hand to begin with. `read` gives null while all is empty. */
export function handEditor({ kind, sight }, pad, written = "") {
  const [outcome, ...calls] = written.split(", ");
  const bids = sight.options.grand === "no" ? ["tichu"] : Object.keys(BIDS);

  const points = pad.names.map((_, side) => {
    const oninput = ({ target: { value } }) => {
      points[1 - side].value = value && CARD_POINTS - Number(value);
      doubleWins.release();
    };
    return h("input", { type: "number", step: "any", value: outcome.includes(":") && outcome.split(":")[side], oninput });
  });
  const doubleWin = (name, side) => ({ text: "Double win", label: `Double win: ${name}`, value: `double ${kind.seats[side]}` });
  const doubleWins = toggles(pad.names.map(doubleWin), [outcome], () => points.forEach((input) => (input.value = "")));
  const callsBySeat = pad.seats.map(({ name }, seat) => {
    const choices = (bid) => [
      { text: "Made", label: `${BIDS[bid]} made: ${name}`, value: `${bid} ${kind.seats[seat]}` },
      { text: "Lost", label: `${BIDS[bid]} lost: ${name}`, value: `lost ${bid} ${kind.seats[seat]}`, kind: "lost" },
    ];
    return toggles(bids.flatMap(choices), calls);
  });

  const short = shortNames(kind, pad);
  const side = (name, index) => h("div.stack.tight", field([h("span.unseen", "Card points of "), name], points[index]), doubleWins.buttons[index]);
  const element = h(
    "div.stack.tight",
    h("p.muted.small", "One side's card points, without the calls:"),
    h("div.hand-sides", short.sides.map(side)),
    h(
      "div.hand-calls",
      { vars: { choices: 2 * bids.length } },
      h("span"),
      bids.map((bid) => h("span.bid.muted.small", BIDS[bid])),
      kind.sides.flat().map((seat) => [h("span.small", short.seats[seat]), callsBySeat[seat].buttons]),
    ),
  );
  const read = () => {
    const won = doubleWins.chosen() ?? (points[0].value && points.map((input) => Number(input.value)).join(":"));
    const called = callsBySeat.map((each) => each.chosen()).filter(Boolean);
    if (!won && called.length) throw new Error("A hand with a call also needs its card points, or a double win.");
    return won ? [won, ...called].join(", ") : null;
  };
  return { element, read };
}

/** Buttons of which one at most is pressed. A second press releases it. */
function toggles(choices, given, onPress = () => {}) {
  let chosen = choices.find(({ value }) => given.includes(value))?.value;
  const choose = (value) => {
    chosen = value;
    buttons.forEach((each) => (each.ariaPressed = each.value === chosen));
  };
  const buttons = choices.map(({ text, label, value, kind }) => {
    const onclick = () => {
      choose(value === chosen ? undefined : value);
      onPress();
    };
    return h("button.toggle", { type: "button", value, class: kind, "aria-label": label, onclick }, text);
  });
  choose(chosen);
  return { buttons, chosen: () => chosen, release: () => choose(undefined) };
}

/** Names that fit on a phone, by seat and by side: first names, where the table has no other player of that name. */
export function shortNames(kind, pad) {
  const firsts = pad.seats.map(({ name }) => name.split(" ")[0]);
  const seats = firsts.map((first, seat) => (firsts.indexOf(first) === firsts.lastIndexOf(first) ? first : pad.seats[seat].name));
  return { seats, sides: kind.sides.map((side) => side.map((seat) => seats[seat]).join(" & ")) };
}

/** A hand in the notation, with the players' names in place of the seats. */
export function withNames(written, { kind }, pad) {
  const { seats } = shortNames(kind, pad);
  return written.replace(new RegExp(kind.seats.join("|"), "g"), (seat) => seats[kind.seats.indexOf(seat)]);
}

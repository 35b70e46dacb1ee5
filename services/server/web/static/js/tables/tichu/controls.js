// The visitor's hand and buttons. `legal` ignores suits and lists only a few gives, so it only decides which
// buttons there are, and the server judges whatever cards are chosen.

import { h } from "../../dom.js";
import { ignoreSecondTap } from "../../double-tap.js";
import { titled } from "../../option-words.js";
import { ask, button } from "../../widgets.js";
import { cardName, face, faces, LETTERS, rankOf, rankText } from "./cards.js";
import { STAKES, callName, others } from "./felt.js";

const ARROWS = { ArrowLeft: "previousElementSibling", ArrowRight: "nextElementSibling" };
const ORDINARY = "ordinary";

const offers = ({ legal }, verb) => legal.filter((move) => move.split(" ")[0] === verb);

/** Draws the hand and its buttons. Cards can be picked at any time, so the focus never jumps to a call button. */
export function chooser(table) {
  table.choice.cards ??= [];
  table.choice.gifts ??= [null, null, null];
  return (offers(table, "give").length > 0 ? giving : playing)(table, table.choice);
}

/** Draws the `main` button, and then one for each move that needs no cards. */
export function buttons(table, main) {
  const { legal, names, move } = table;
  const offer = (notation, label, kind) =>
    legal.includes(notation) && button(label, () => move(notation), { class: kind, "data-key": notation });
  const bet = (call) => {
    const stake = h("p", `Your team wins ${STAKES[call]} points if you are the first to get rid of your cards, and loses ${STAKES[call]} if not.`);
    const confirm = async () => {
      ignoreSecondTap();
      if (await ask(`Call ${callName(call)}?`, `Call ${callName(call)}`, stake)) move(call);
    };
    return legal.includes(call) && button(`${callName(call)}!`, confirm, { class: "bet", "data-key": call });
  };
  return h(
    "div.actions",
    main,
    offer("decline", "No Grand", "primary"),
    offer("collect", "Collect", "primary"),
    names.map((name, seat) => offer(`dragon ${seat}`, `Give the Dragon to ${name}`, "primary")),
    offer("pass", "Pass"),
    bet("grand"),
    bet("tichu"),
  );
}

function hand({ view, redraw }, chosen, toggle) {
  const pick = (card) => {
    const onclick = () => {
      toggle(card);
      redraw();
    };
    const attributes = { "data-key": card, "aria-label": cardName(card), "aria-pressed": chosen.includes(card) };
    return h("button.piece", { type: "button", onclick, ...attributes }, face(card));
  };
  const onkeydown = ({ key, target }) => key in ARROWS && target[ARROWS[key]]?.focus();
  const { cards } = view.seats[view.seat];
  return h("div.faces.hand", { role: "group", "aria-label": "Your cards", onkeydown }, cards.map(pick));
}

function giving(table, made) {
  const { view, names, move, redraw } = table;
  const { gifts } = made;
  const aim = made.aim ?? gifts.indexOf(null);
  const toggle = (card) => {
    if (gifts.includes(card)) gifts[gifts.indexOf(card)] = null;
    else if (aim >= 0) gifts[aim] = card;
    made.aim = null;
  };
  const place = (seat, index) => {
    const card = gifts[index];
    const onclick = () => {
      [gifts[index], made.aim] = [null, index];
      redraw();
    };
    const label = `For ${names[seat]}: ${card ? cardName(card) : "no card yet"}`;
    return h(
      "button.gift",
      { type: "button", onclick, "data-key": `gift ${index}`, "aria-label": label, "aria-pressed": index === aim },
      card ? face(card) : h("span.slot", index === aim && "?"),
      h("span.who", names[seat]),
    );
  };
  return {
    middle: [h("p.caption", "Choose a card for each player"), h("div.gifts", others(view.seat).map(place))],
    hand: hand(table, gifts, toggle),
    main: button("Give", () => move(`give ${gifts.join(" ")}`), { class: "primary", disabled: gifts.includes(null) }),
  };
}

function playing(table, made) {
  const { view, legal, move, redraw } = table;
  const cards = view.seats[view.seat].cards.filter((card) => made.cards.includes(card));
  const toggle = (card) => {
    made.cards = cards.includes(card) ? cards.filter((each) => each !== card) : [...cards, card];
    made.kind = made.phoenix = null;
  };
  const question = (key, label, answers, chosen, text) => {
    const answer = (value) => {
      const choose = () => {
        made[key] = value;
        redraw();
      };
      return button(text(value), choose, { "data-key": `${key} ${value}`, "aria-pressed": value === chosen });
    };
    if (answers.length < 2) return null;
    return h("div.question", { "data-key": key, role: "group", "aria-label": label }, h("span", label), answers.map(answer));
  };

  const plays = offers(table, "play").map(parsed);
  const readings = plays.filter((play) => ranksOf(play.cards) === ranksOf(cards));
  const kinds = [...new Set(readings.map((play) => play.kind))];
  const kind = kinds.find((each) => each === made.kind) ?? kinds.find((each) => each === ORDINARY) ?? kinds[0];
  const ofKind = readings.filter((play) => !kind || play.kind === kind);
  const ranks = LETTERS.filter((rank) => ofKind.some((play) => play.phoenix === rank));
  const phoenix = ranks.find((rank) => rank === made.phoenix) ?? ranks.at(-1);
  const wishes = view.phase === "playing" && cards.includes("mahjong") ? [null, ...LETTERS] : [];
  const wish = wishes.find((rank) => rank === made.wish) ?? null;

  const words = cards.map((card) => (card === "phoenix" && phoenix ? `phoenix=${phoenix}` : card));
  const notation = ["play", ...words, kind && kind !== ORDINARY && `as ${kind}`, wish && `wish ${wish}`];
  const send = () => move(notation.filter(Boolean).join(" "));
  const inTurn = view.turn === view.seat && view.trick.at(-1)?.seat !== view.seat;
  // There is little time for a bomb out of turn, so one tap throws it.
  const bomb = !inTurn && !readings.length && plays[0];
  const main = bomb
    ? button(["Bomb!", faces(bomb.cards, "tiny")], () => move(offers(table, "play")[0]), { class: "bomb", "data-key": "play" })
    : button(inTurn ? "Play" : "Bomb!", send, { class: inTurn ? "primary" : "bomb", "data-key": "play", disabled: cards.length === 0 });
  return {
    hand: hand(table, cards, toggle),
    questions: [
      question("kind", "Play as", kinds, kind, titled),
      question("phoenix", "The Phoenix is", ranks, phoenix, rankText),
      question("wish", "Wish for", wishes, wish, (rank) => (rank ? rankText(rank) : "Nothing")),
    ],
    main: (plays.length > 0 || legal.includes("pass")) && main,
  };
}

const ranksOf = (cards) => `${cards.map(rankOf).sort()}`;

function parsed(notation) {
  const [, ...words] = notation.replace(/ (as|wish) \S+/g, "").split(" ");
  return {
    cards: words.map((word) => word.split("=")[0]),
    phoenix: notation.match(/phoenix=(\S+)/)?.[1],
    kind: notation.match(/ as (\S+)/)?.[1] ?? ORDINARY,
  };
}

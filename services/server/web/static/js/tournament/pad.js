// A player's score pad at a table with real cards. What one player enters, all see; the other side confirms it.

import { fill, h } from "../dom.js";
import { me } from "../identity.js";
import { ask, button, listed, panel } from "../widgets.js";
import { handEditor, shortNames, withNames } from "./hand-editor.js";
import { discard, submit, unsent, watchOutbox } from "./outbox.js";
import { confirmed, nothingYet, rowButton } from "./parts.js";
import { totalsEditor } from "./totals-editor.js";
import { placeOf, seatingText } from "./words.js";

/** The game whose pad the visitor needs: the one that waits for them, or else their last with real cards. */
export function padLeg(tournament) {
  const leg = tournament.ownLeg ?? tournament.ownLegs.at(-1);
  return leg?.real ? leg : null;
}

export async function scorePad(tournament) {
  const leg = padLeg(tournament);
  let pad = leg && (await tournament.get("/pad", leg.fixture));
  const view = h("div.stack.pad");
  // This needs no request, so the pad also shows what is entered while the connection is lost.
  const draw = () => {
    const entries = unsent().filter((entry) => entry.tournament === tournament.id);
    const sheet = pad ? padPanel(tournament, leg, pad, entries.filter(({ body }) => isFor(pad, body))) : nothingYet("Your score pad is here while you play at a table with real cards.");
    return fill(view, entries.filter(({ refusal }) => refusal).map((entry) => refused(tournament, pad, entry)), sheet);
  };
  watchOutbox((newer) => {
    if (newer && isFor(pad, newer)) pad = newer;
    draw();
  });
  return draw();
}

const isFor = (pad, { fixture }) => Boolean(pad) && placeOf(pad.fixture) === placeOf(fixture);

function padPanel(tournament, leg, pad, entries) {
  const sending = entries.filter(({ refusal }) => !refusal);
  const { round, table, leg: game } = pad.fixture;
  const about = `Round ${round}${leg.several ? `, ${tournament.legWord} ${game}` : ""}, with real cards`;
  return panel(
    null,
    h("div.row.apart", h("h2", `Table ${table}`), h("span.muted.small", about)),
    !pad.result && h("p", seatingText(tournament.kind, leg.seats)),
    sending.map(({ told }) => h("p.notice", { role: "status" }, `Sending… ${told}. This phone keeps it until it arrives.`)),
    !sending.length && h("p", { role: "status", class: pad.status === "disagreed" ? ["notice", "bad"] : "small" }, statusText(pad)),
    sums(tournament, pad, pad.status !== "counted" && !sending.length),
    pad.status !== "counted" && h("div.pad-actions", actions(tournament, pad, sending)),
  );
}

function sums(tournament, pad, editable) {
  const cells = (scores, victories) =>
    scores.map((score, side) => h("td.number", score, victories && h("span.victory-points", h("span.unseen", ", victory points: "), victories[side])));
  const line = ({ written, scores, victory_points: victories }, index) => {
    const correct = () => enterHand(tournament, pad, index + 1, written);
    const told = h("div.muted.small", withNames(written, tournament, pad));
    const title = h("td", h("div.row", h("strong", index + 1), editable && rowButton("Correct", `hand ${index + 1}`, correct)), told);
    return h("tr", title, cells(scores, victories));
  };
  const won = (side) => pad.hands.reduce((sum, hand) => sum + hand.victory_points[side], 0);
  const victories = pad.hands[0]?.victory_points && [won(0), won(1)];
  return [
    h(
      "table.pad-sums",
      { "aria-label": "Score pad" },
      h("thead", h("tr", h("td"), shortNames(tournament.kind, pad).sides.map((name) => h("th.number", { scope: "col" }, name)))),
      h("tbody", h("tr.total", h("td", "Total"), cells(pad.result?.scores ?? ["–", "–"], victories)), pad.hands.map(line)),
    ),
    victories && h("p.muted.small.number", "The framed numbers are victory points."),
  ];
}

const mayConfirm = (pad) => pad.confirmers.some(({ id }) => id === me().id);
const namesOf = (players) => players.map(({ name }) => name);

function statusText(pad) {
  const { status, result, names, author } = pad;
  if (status === "empty") return "Nothing is entered yet. Any player at this table can do it.";
  const level = result.scores && result.scores[0] === result.scores[1] && result.halves[0] !== result.halves[1];
  const tie = level ? `${names[result.halves.indexOf(2)]} won the tie. ` : "";
  if (status === "counted") return `${tie}This ${result.cause === "forfeit" ? "forfeit" : "result"} counts. Only the director can change it now.`;
  if (status === "disagreed") return `${tie}Not agreed by ${listed(namesOf(pad.disagreeing))}. Correct the pad together, or call the director.`;
  const waiting = mayConfirm(pad) ? "Check the pad, and confirm it." : `It counts once ${namesOf(pad.confirmers).join(" or ")} confirms it.`;
  return `${tie}${author.name} made the last entry. ${status === "complete" ? waiting : ""}`;
}

function actions(tournament, pad, sending) {
  const number = Math.max(pad.hands.length, ...sending.map(({ body }) => body.number ?? 0)) + 1;
  const most = tournament.handsAt(pad.fixture) ?? Infinity;
  const over = pad.complete || !pad.by_hands || number > most;
  const next = !over && button(`Enter hand ${number}`, () => enterHand(tournament, pad, number), { class: "primary", "data-key": "enter" });
  if (sending.length) return next;
  const totals = !pad.by_hands && button(pad.result ? "Correct the totals" : "Enter the totals", () => enterTotals(tournament, pad), { class: !pad.result && "primary" });
  const objects = pad.result && pad.author.id !== me().id && !pad.disagreeing.some(({ id }) => id === me().id);
  return [
    next,
    mayConfirm(pad) && button("Confirm", () => confirm(tournament, pad, over), { class: over && "primary" }),
    totals,
    objects && button("Disagree", () => disagree(tournament, pad)),
    pad.hands.length > 0 && button(`Remove hand ${pad.hands.length}`, () => removeHand(tournament, pad)),
  ];
}

const send = (tournament, { fixture }, route, body, told) =>
  submit({ tournament: tournament.id, route: `/pad/${route}`, body: { fixture, ...body }, told });

function enterHand(tournament, pad, number, written) {
  const editor = handEditor(tournament, pad, written);
  const seen = number <= pad.hands.length ? pad.version : null;
  return ask(`Hand ${number}`, "Save", editor.element, () => {
    const hand = editor.read();
    if (!hand) throw new Error("Give one side's card points, or a double win.");
    return send(tournament, pad, "hands", { number, hand, seen }, `Hand ${number}: ${withNames(hand, tournament, pad)}`);
  });
}

function removeHand(tournament, pad) {
  const number = pad.hands.length;
  return confirmed(`Remove hand ${number}?`, "Remove", `It reads: ${pad.hands.at(-1).told}.`, () =>
    send(tournament, pad, "hands", { number, hand: null, seen: pad.version }, `The removal of hand ${number}`),
  );
}

function enterTotals(tournament, pad) {
  const editor = totalsEditor(pad);
  return ask("The totals", "Save", editor.element, (values) => {
    const totals = editor.read(values);
    return send(tournament, pad, "totals", { ...totals, seen: pad.result && pad.version }, `The totals ${totals.scores.join(" to ")}`);
  });
}

function confirm(tournament, pad, over) {
  const agree = () => send(tournament, pad, "answers", { agrees: true, seen: pad.version }, "Your confirmation");
  if (over) return agree();
  const text = `The game has not come to its end: the pad stops after hand ${pad.hands.length}. Confirm only if time was called. No hand can be added afterwards.`;
  return confirmed("Hands are missing", "Confirm anyway", text, agree);
}

const disagree = (tournament, pad) =>
  confirmed("Disagree with the pad?", "Tell the director", "The director sees that you disagree. You can also correct the pad yourself.", () =>
    send(tournament, pad, "answers", { agrees: false, seen: pad.version }, "Your disagreement"),
  );

/** An entry that arrived late and was refused. It stays until the player has dealt with it. */
function refused(tournament, pad, entry) {
  const { body, told, refusal } = entry;
  const again = async () => (await enterHand(tournament, pad, Math.min(body.number, pad.hands.length + 1), body.hand)) && discard(entry);
  return h(
    "div.notice.bad.stack.tight",
    { role: "alert" },
    h("p", h("strong", `Not entered at ${tournament.placeOf(body.fixture).toLowerCase()}. `), `${told}. ${refusal}`),
    h("div.row", body.hand && isFor(pad, body) && pad.status !== "counted" && button("Edit it", again), button("Discard it", () => discard(entry))),
  );
}

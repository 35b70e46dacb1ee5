// The director's form for a real table's result. It begins with what counts now, or else with the table's score pad.

import { h } from "../dom.js";
import { ask, button, field, listed, select, toast } from "../widgets.js";
import { handEditor } from "./hand-editor.js";
import { checkbox } from "./parts.js";
import { chosenSide, tieField, totalsEditor, winnerOf } from "./totals-editor.js";
import { versus } from "./words.js";

export async function report(tournament, leg) {
  const pad = await padOf(tournament, leg);
  const ways = Object.entries({
    hands: pad.by_hands && byHands(tournament, pad),
    totals: tournament.sight.plan.scoring !== "victory-points" && byTotals(tournament, pad),
    forfeit: byForfeit(tournament, pad),
  }).filter(([, way]) => way);
  // A way that is not chosen is only hidden, so that it keeps what was typed.
  const show = () => ways.forEach(([name, way]) => (way.element.hidden = name !== chosen.value));
  const chosen = select("way", ways.map(([name, { label }]) => [name, label]), wayOf(pad), { onchange: show });
  show();
  const place = tournament.placeOf(leg.fixture);
  const parts = [h("p", versus(pad.names)), overruling(pad), field("Enter", chosen), ways.map(([, way]) => way.element)];
  return ask(place, "Save the result", parts, async (values) => {
    const way = Object.fromEntries(ways)[values.way];
    try {
      await tournament.write("/reports", { fixture: leg.fixture, ...way.read(values) });
    } catch (error) {
      way.onRefusal?.(error);
      throw error;
    }
    toast(`${place} is saved.`);
  });
}

/** A director who plays may not read a hidden board, and begins with an empty form. */
async function padOf(tournament, { fixture, names, seats }) {
  try {
    return await tournament.get("/pad", fixture);
  } catch (error) {
    if (error.code !== "secret") throw error;
    return { names, seats: seats.map((name) => ({ name })), by_hands: tournament.byHands, hands: [], result: null };
  }
}

const wayOf = ({ result, hands }) => (result?.cause === "forfeit" ? "forfeit" : result && !hands.length ? "totals" : "hands");

function overruling({ status, result, author, disagreeing }) {
  if (!result || status === "counted") return null;
  const objection = disagreeing.length ? ` Not agreed by ${listed(disagreeing.map(({ name }) => name))}.` : "";
  return h("p.notice", `This is the table's score pad, last changed by ${author.name}.${objection} What you save overrules it.`);
}

function byHands(tournament, pad) {
  const most = tournament.handsAt(pad.fixture);
  const [editors, list] = [[], h("div.stack.tight")];
  const add = (hand) => {
    const editor = handEditor(tournament, pad, hand?.written);
    const title = `Hand ${editors.push(editor)}`;
    const was = hand && h("span.muted", ` ${hand.told}`);
    const summary = h("summary", h("strong", title), was);
    for (const change of ["input", "click"]) editor.element.addEventListener(change, () => was?.replaceChildren(` was ${hand.told}`));
    list.append(h("details", { open: !hand, "aria-label": title }, summary, editor.element));
  };
  for (let index = 0; index < Math.max(most ?? 1, pad.hands.length); index++) add(pad.hands[index]);
  const read = (values) => {
    const hands = editors.map((editor) => editor.read());
    const played = hands.slice(0, hands.findLastIndex(Boolean) + 1);
    if (!played.length || played.includes(null)) throw new Error(`Hand ${hands.indexOf(null) + 1} is empty.`);
    return { hands: played, winner: chosenSide(values.handsTie) };
  };
  const element = h(
    "div.stack.tight",
    list,
    !most && h("div", button("Add a hand", () => add())),
    most !== 1 && h("p.muted.small", "If time was called, leave the last hands empty."),
    tournament.sight.plan.scoring === "match" && tieField(pad, "handsTie"),
  );
  return { label: "Hand by hand", element, read };
}

function byTotals({ hands, sight: { options } }, pad) {
  const editor = totalsEditor(pad);
  const anyway = Object.assign(checkbox("Enter these totals anyway", "anyway"), { hidden: true });
  const short = h("p.notice", { role: "status" });
  const oninput = () => {
    const scores = [...editor.element.querySelectorAll("input")].map(({ value }) => value);
    const stopped = pad.by_hands && !hands && scores.every((score) => score && Number(score) < options.target);
    short.textContent = stopped ? `Neither side has reached ${options.target}. That is right only if time was called.` : "";
  };
  return {
    label: "The totals",
    element: h("div.stack.tight", { oninput }, editor.element, short, anyway),
    read: (values) => ({ ...editor.read(values), anyway: "anyway" in values }),
    onRefusal: ({ code }) => (anyway.hidden &&= !(pad.by_hands && code === "conflict")),
  };
}

function byForfeit(tournament, { names, seats, result }) {
  const forfeit = result?.cause === "forfeit" ? result : null;
  if (!tournament.individual) {
    const winners = select("winner", [...names.entries(), ["", "Neither: both lose"]], forfeit ? winnerOf(forfeit) : 0);
    return { label: "A forfeit", element: field("Who wins by the forfeit", winners), read: ({ winner }) => ({ forfeit: true, winner: chosenSide(winner) }) };
  }
  const wasAbsent = (seat) => Boolean(forfeit) && (forfeit.absent?.includes(seat) ?? !forfeit.halves[seat % 2]);
  const boxes = seats.map(({ name }, seat) => checkbox(name, `absent${seat}`, { checked: wasAbsent(seat) }));
  const read = (values) => {
    const absent = [...seats.keys()].filter((seat) => `absent${seat}` in values);
    if (!absent.length) throw new Error("Tick whoever is absent.");
    return { forfeit: true, absent };
  };
  return { label: "A forfeit", element: h("fieldset.stack.tight", h("legend", "Who is absent? The others win by forfeit."), boxes), read };
}

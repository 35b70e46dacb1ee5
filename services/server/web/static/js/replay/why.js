// "Why?": the rule for any move that a seat might have made at a step, and all that it could have played.

import { coalesced } from "../api.js";
import { fill, h, patch } from "../dom.js";
import { field, form, select } from "../widgets.js";

const MOST_SHOWN = 40;
const MOMENTS = [
  ["before", "Before it"],
  ["after", "After it"],
];

export function whyPanel(replay) {
  const { guide } = replay;
  const [seats, limits, said] = [select("seat", [], null, { onchange: () => refresh() }), h("p.small.muted"), h("p.small")];
  const moment = select("moment", MOMENTS, "before", { onchange: () => refresh() });
  const typed = h("input", { name: "move", required: true, maxlength: 256, autocomplete: "off", autocapitalize: "none", spellcheck: "false" });
  const search = h("input", { type: "search", hidden: true, placeholder: "Find a move by its cards", "aria-label": "Find a move", oninput: () => drawList() });
  const [answer, list] = [h("div", { role: "status" }), h("ul.plain.row.replay-legal", { tabindex: 0, "aria-label": "Legal moves" })];
  let [legal, played, seen] = [[], null, null];
  let loading = 0; // Counts the questions, so that a late answer to an earlier one is dropped.

  const step = () => replay.steps[replay.sight.version];
  const place = () => ({ at: Math.max(0, step().n - (moment.value === "before")), seat: Number(seats.value) });

  function drawList() {
    // A card's name, such as "2 of stars", counts as one word.
    const words = search.hidden ? [] : search.value.toLowerCase().split(/(?<! of) (?!of\b)/).filter(Boolean);
    const table = { ...seen, names: replay.names(step().n) };
    const fits = (move) => {
      const text = `${move} ${guide.spoken(guide.described(move, table))}`.toLowerCase();
      return words.every((word) => text.includes(word));
    };
    const others = legal.filter((move) => move !== played && (words.length === 0 || fits(move)));
    const shown = [played, ...others.slice(0, MOST_SHOWN)].filter(Boolean);
    const item = (move) => {
      const label = h("span", replay.described(move, seen), move === played && " (played)");
      const pick = { type: "button", disabled: !replay.outline.face_up, onclick: () => ask(move) };
      return h("li", { class: move === played && "played", "data-key": move }, h("button", pick, label));
    };
    const more = legal.length - shown.length;
    patch(list, shown.map(item), more > 0 && h("li.more", `and ${more.toLocaleString("en-GB")} more: search to find them`));
  }

  function ask(move) {
    typed.value = move;
    refresh();
  }

  async function load() {
    const [asked, where, { n, by, move }] = [loading, place(), step()];
    const made = where.at < n && where.seat === by ? move : null;
    const tried = replay.outline.face_up && (typed.value.trim() || made);
    const [sight, judgement] = await Promise.all([
      replay.get("", { ...where, complete: true }),
      tried && replay.get("/why", { ...where, move: tried }),
    ]);
    if (asked !== loading) return;
    const name = replay.names(n)[where.seat];
    [legal, played, seen] = [[...new Set([...sight.legal, made].filter(Boolean))], made, sight];
    said.textContent = `${name} had ${counted(legal.length)}.`;
    if (!replay.outline.scripted && !sight.finished && made !== "resign") said.append(" A seat may also resign.");
    search.hidden = legal.length <= MOST_SHOWN;
    fill(answer, tried && verdict(name, tried, judgement));
    drawList();
  }

  /** A move that is not in the list is answered in notation, since the reason may say how to write it. */
  function verdict(name, move, judgement) {
    const [what, reason] = legal.includes(move)
      ? [replay.described(move, seen), replay.pictured(judgement.reason, step().n)]
      : [[h("code", move), "."], judgement.reason];
    const finding = h("strong", judgement.legal ? "Legal" : "Not legal");
    return h("p.notice", { class: !judgement.legal && "bad" }, finding, ` for ${name}: `, what, " ", reason);
  }

  const reload = coalesced(() => load().catch((error) => fill(answer, h("p.notice.bad", error.message))));
  function refresh() {
    loading++;
    if (element.open && seats.value) reload();
  }

  /** Starts afresh for the step and the viewer that are shown. Nothing stays that the new viewer may not know. */
  function show() {
    const known = knownSeats(replay);
    const names = replay.names(step().n);
    const chosen = known.includes(step().by) ? step().by : known[0];
    fill(seats, known.map((seat) => h("option", { value: seat, selected: seat === chosen }, names[seat])));
    fill(limits, limitsOf(replay, names)).hidden = known.length === names.length;
    [legal, played, typed.value, search.value, said.textContent] = [[], null, "", "", ""];
    for (const part of [answer, list]) fill(part);
    refresh();
  }

  const where = h("div.replay-question", field("Seat", seats), field("When", moment));
  const asking = replay.outline.face_up && h("div.row.fields", field("Move", typed), h("button.primary", "Why?"));
  const question = form(refresh, where, asking);
  question.hidden = knownSeats(replay).length === 0;
  const body = guide.block(limits, question, answer, said, search, list);
  const element = h("details.panel.replay-why", { ontoggle: refresh }, h("summary", h("strong", "Why?"), " What was legal at this step"), body);
  return { element, show };
}

/** The seats whose cards the visitor sees. Another seat's legal moves would spell out its hand. */
function knownSeats({ viewer, latest }) {
  if (viewer === "all") return [...latest.players.keys()];
  const seat = viewer ?? latest.seat;
  return seat === null ? [] : [Number(seat)];
}

function limitsOf({ outline, viewer }, names) {
  if (!outline.face_up) return "While the game keeps its secrets, only a player's own legal moves are listed.";
  return `You see only what ${names[viewer]} knew. To ask about another seat, set “Seen by” to all hands.`;
}

const counted = (moves) => ["no legal move", "one legal move"][moves] ?? `${moves.toLocaleString("en-GB")} legal moves`;

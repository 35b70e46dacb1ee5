// The bots' review: one side's expected lead with its interval, and each player's costliest moves.

import { fill, h, svg } from "../dom.js";
import { button, listed, panel } from "../widgets.js";

export function reviewPanel(replay) {
  if (!replay.outline.face_up) return { element: null, show() {} };
  const body = replay.guide.block();
  let mark = () => {};
  const show = () => mark(replay.sight.version);

  const offer = (problem) => [
    h("p.muted", "Bots play on from every step, to find where the game was won and lost."),
    problem && h("p.notice.bad", { role: "alert" }, problem),
    h("div", button("Review this game", review)),
  ];
  const withSight = async (slip) => ({ ...slip, sight: await replay.get("", { at: slip.step - 1, seat: slip.seat }) });
  async function review() {
    fill(body, h("p.muted", { role: "status" }, "The bots are at work. A long game takes a minute or so…"));
    try {
      const { prospects, slips, caveat } = await replay.getLong("Reviewing the game", "/review");
      const known = prospects.filter(({ step }) => step <= replay.last);
      const players = byPlayer(replay, await Promise.all(slips.map(withSight)));
      const numbered = players.flatMap(({ own }) => own);
      const chart = known.length > 0 && curve(replay, known, numbered);
      fill(body, chart && chart.element, costliest(replay, players, numbered), h("p.small.muted", caveat));
      if (chart) mark = chart.mark;
      show();
    } catch (error) {
      fill(body, offer(error.message));
    }
  }
  return { element: panel("Review", fill(body, offer())), show };
}

const signed = (points) => `${Math.round(points) > 0 ? "+" : ""}${Math.round(points)}`.replace("-", "−");

/** Draws the lead as a stretched SVG. Its labels are outside the SVG, so that they keep their size on a phone. */
function curve(replay, prospects, slips) {
  const reach = Math.ceil(prospects.reduce((most, { lead }) => Math.max(most, lead.high, -lead.low), 1));
  const x = (step) => (100 * step) / Math.max(1, replay.last);
  const y = (points) => 50 - (50 * points) / reach;
  const points = (some, edge) => some.map(({ step, lead }) => `${x(step)},${y(lead[edge])}`).join(" ");
  const upright = (name, step) => svg(`line.${name}`, { x1: x(step), x2: x(step), y1: 0, y2: 100 });
  const prospectAt = (at) => prospects.findLast(({ step }) => step <= at);
  const onclick = (event) => {
    const { left, width } = drawing.getBoundingClientRect();
    replay.go(Math.round(((event.clientX - left) / width) * replay.last));
  };
  const cursor = upright("cursor", 0);
  const drawing = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": "The expected lead", onclick },
    replay.chapters.map((step) => upright("chapter", step)),
    svg("polygon.band", { points: `${points(prospects, "high")} ${points([...prospects].reverse(), "low")}` }),
    svg("line.level", { x1: 0, x2: 100, y1: 50, y2: 50 }),
    svg("polyline.mean", { points: points(prospects, "mean") }),
    cursor,
  );
  const pins = slips.map((slip, index) => {
    const { step } = slip;
    const vars = { x: `${x(step)}%`, y: `${y(prospectAt(step)?.lead.mean ?? 0)}%` };
    return h("span.replay-pin", { vars, "aria-hidden": true, onclick: () => goBefore(replay, slip) }, index + 1);
  });
  const [above, below, reading] = [h("span"), h("span"), h("figcaption.small")];
  const mark = (at) => {
    const [first, second] = replay.kind.sides.map((seats) => listed(seats.map((seat) => replay.names(at)[seat])));
    const lead = prospectAt(at)?.lead;
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, x(at));
    above.textContent = `▲ ${first} ahead, up to ${reach}`;
    below.textContent = `▼ ${second} ahead, up to ${reach}`;
    const range = lead && `${signed(lead.mean)}, likely between ${signed(lead.low)} and ${signed(lead.high)}`;
    reading.textContent = lead ? `Expected lead of ${first} after step ${at}: ${range}.` : "Nothing is dealt yet.";
  };
  return { element: h("figure.replay-curve", above, h("div", drawing, pins), below, reading), mark };
}

/** Goes to the moment before a move, as its player saw it, so that a fork there can try another move. */
function goBefore(replay, { step, seat }) {
  replay.go(step - 1);
  replay.viewAs(String(seat));
}

/** Groups the moves by who made them, who may have left the seat since. Each list keeps the order of the costs. */
function byPlayer(replay, slips) {
  const players = replay.names(replay.last).map((name, seat) => ({ name, seat, own: [] }));
  for (const slip of slips) {
    const name = replay.names(slip.step)[slip.seat];
    const player = players.find((each) => each.seat === slip.seat && each.name === name);
    if (player) player.own.push(slip);
    else players.push({ name, seat: slip.seat, own: [slip] });
  }
  return players.sort((first, second) => first.seat - second.seat);
}

function costliest(replay, players, numbered) {
  const jump = (slip) => {
    goBefore(replay, slip);
    scrollTo(0, 0); // The table is far above this list.
  };
  const item = (slip) => {
    const { step, move, better, cost, sight } = slip;
    const verdict = cost.low > 0 ? "Better" : "Perhaps better";
    const what = [
      h("span", h("strong", `Step ${step}: `), replay.described(move, sight)),
      h("span", h("strong", `${verdict}: `), replay.described(better, sight)),
    ];
    const [mean, low, high] = [cost.mean, cost.low, cost.high].map((points) => points.toFixed(1).replace("-", "−"));
    const price = h("span.small.muted", `It cost about ${mean} points${low === high ? "" : ` (${low} to ${high})`}.`);
    const [pin, words] = [h("span.replay-pin", numbered.indexOf(slip) + 1), h("span.replay-slip", what, price)];
    return h("li", h("button", { type: "button", onclick: () => jump(slip) }, pin, words));
  };
  const list = ({ name, own }) => {
    const title = `Costliest moves of ${name}`;
    const moves = h("ol.plain.replay-slips", { "aria-label": title }, own.map(item));
    return [h("h3", title), own.length ? moves : h("p", "The bots found no better move.")];
  };
  const advice = h("p.small.muted", "Choose a move to see the table just before it. Fork there to try another.");
  return [...players.flatMap(list), numbered.length > 0 && advice];
}

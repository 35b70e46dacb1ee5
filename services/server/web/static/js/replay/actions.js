// What can be done with the step that is shown: share a link, fork there, or dispute it.

import { longCall, post } from "../api.js";
import { h } from "../dom.js";
import { ensurePlayer } from "../identity.js";
import { BOTS } from "../names.js";
import { fillTable } from "../seating.js";
import { keepReceipt } from "../signing/receipts.js";
import { REASONS_ARE_PUBLIC } from "../tournament/words.js";
import { ask, button, field, inform, select, shareable, toast } from "../widgets.js";

const CHANCES = [
  ["keep", "The same as in this game"],
  ["reseed", "Drawn anew"],
];

export const actions = (replay) => [
  button("Fork here and play on", () => fork(replay), { class: "primary" }),
  button("Dispute this step", () => dispute(replay)),
  button("Link to this step", () => inform(`Step ${replay.at}`, shareable("Link", replay.link))),
];

const explain = (title, ...paragraphs) => inform(title, paragraphs.map((words) => h("p", words)));

async function fork(replay) {
  const { version: at, finished, awaited, seat: viewer } = replay.sight;
  if (!replay.outline.face_up) return explain("Not yet", "A fork shows every card, and this game still keeps secrets.");
  if (finished) return explain("Nothing is left to play", "The game is over at this step. Go back to an earlier one.");
  if (!(await ensurePlayer())) return;
  const names = replay.names(at);
  const parts = [
    h("p", "A fork is a study: it counts for nothing and keeps no secrets. This game stays as it is."),
    field("Your seat", select("seat", [...names.entries()], viewer ?? awaited[0])),
    field("The other seats", select("others", [...BOTS, ["", "People: I will send them a link"]])),
    field("Cards and dice still to come", select("chance", CHANCES)),
  ];
  const open = async ({ seat, others: bot, chance }) => {
    const body = { at, reseed: chance === "reseed", private: true };
    const { id } = await longCall("Forking the game", "POST", `${replay.path}/forks`, { body });
    const others = bot ? [...names.keys()].filter((other) => other !== Number(seat)) : [];
    await fillTable(id, Number(seat), others.map((other) => [other, bot]));
  };
  await ask(`Fork after step ${at}`, "Play on", parts, open);
}

async function dispute(replay) {
  const { tournament, seat } = replay.latest;
  const step = replay.sight.version;
  if (!tournament) {
    return explain(
      "No director rules on this game",
      "Only a tournament's online game is disputed here. If it was a tournament's real table, tell the director.",
      "Otherwise send the others a link to this step: it shows what was legal, and the audit checks every move.",
    );
  }
  if (seat === null) {
    const advice = "If you played it, sign in with your entrant's link. If not, send a director a link to this step.";
    return explain("Only its players can dispute a game", advice);
  }
  const parts = [
    replay.guide.block(h("p.notice", replay.told(step))),
    field("What went wrong?", h("textarea", { name: "reason", required: true, rows: 4 })),
    h("p.small.muted", "Play goes on, and the result stands until a director rules."),
    h("p.small.muted", REASONS_ARE_PUBLIC),
  ];
  await ask(`Dispute step ${step}`, "File the dispute", parts, async ({ reason }) => {
    const filed = await post(`/tournaments/${tournament}/disputes`, { game: replay.id, step, reason });
    keepReceipt(tournament, filed.receipt);
    toast(`Dispute ${filed.dispute} is filed. A director will rule on it.`);
  });
}

// The audit's verdict, and the files with which to check it without trusting the host.

import { request } from "../api.js";
import { fill, h } from "../dom.js";
import { receiptsOf, saveReceipts } from "../signing/receipts.js";
import { verifierLink } from "../verifier-link.js";
import { button, panel, save } from "../widgets.js";

const MOST_SHOWN_AT_ONCE = 8;

export function verdictPanel(replay) {
  const { id, path, outline } = replay;
  const body = h("div.stack.tight", { role: "status" });
  const audit = async () => {
    fill(body, h("p.muted", "Checking every step…"));
    const again = (error) => [h("p.notice.bad", error.message), h("div", button("Try again", audit))];
    fill(body, await replay.getLong("Auditing the game", "/audit").then((verdict) => inWords(replay, verdict), again));
  };
  if (outline.face_up) audit();
  else fill(body, h("p.muted", "The game can be audited and downloaded once it keeps no secrets."));
  const record = async () => save(`${id}.jsonl`, await (await request("GET", `${path}/record`)).blob());
  const downloads = [
    outline.face_up && button("Download the record", record),
    receiptsOf(id).length > 0 && button("Download your receipts", () => saveReceipts(id)),
  ];
  return panel("Audit", body, h("div.row", downloads), outline.face_up && verifierLink());
}

function inWords(replay, { ok, step, problem, caveats, proved, interventions }) {
  const told = list(interventions.map((each) => `Step ${each.step}: ${each.told}`));
  return [
    finding(ok, problem, replay.outline.scripted),
    step !== null && h("div", button(`Go to step ${step}`, () => replay.go(step))),
    proved.length > 0 && list(proved),
    interventions.length > 0 &&
      h(
        "details",
        { open: interventions.length <= MOST_SHOWN_AT_ONCE },
        h("summary", `What a director or the host did (${interventions.length})`),
        told,
      ),
    caveats.length > 0 && [h("h3", "What it cannot vouch for"), list(caveats)],
    h(
      "p.small.muted",
      "This is the host's own word. To check all of it, get decklog's source code from your director, install it with ",
      h("code", "pip install ."),
      " and run ",
      h("code", "decklog audit"),
      " on the record.",
    ),
  ];
}

function finding(ok, problem, scripted) {
  if (!ok) return h("p.notice.bad", h("strong", "✗ This game fails its audit."), ` ${problem}`);
  if (scripted) return h("p.notice", h("strong", "Only the rules were checked."), " Nothing proves its cards or dice.");
  return h("p", h("strong", "✓ No fault found."));
}

function list(items) {
  return h("ul.small.replay-findings", items.map((item) => h("li", item)));
}

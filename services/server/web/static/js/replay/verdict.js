// The audit's verdict, and the files with which to check it without trusting the host.

import { request } from "../api.js";
import { fill, h } from "../dom.js";
import { receiptsOf, saveReceipts } from "../receipts.js";
import { verifierLink } from "../verifier-link.js";
import { button, panel, save } from "../widgets.js";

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

function inWords(replay, { ok, step, problem, caveats }) {
  const finding = ok
    ? h("p", h("strong", "✓ No fault found."), " The steps form an unbroken chain, and each follows the rules.")
    : h("p.notice.bad", h("strong", "✗ This game fails its audit."), ` ${problem}`);
  return [
    finding,
    step !== null && h("div", button(`Go to step ${step}`, () => replay.go(step))),
    caveats.length > 0 && [
      h("h3", "What it cannot vouch for"),
      h("ul.small.replay-caveats", caveats.map((caveat) => h("li", caveat))),
    ],
    h("p.small.muted", "This is the host's own word. To check it, run ", h("code", "decklog audit"), " on the record."),
  ];
}

// What anybody needs to check or publish a tournament or a season: its bundle, the host's key, and its web site.

import { download, get } from "../api.js";
import { h } from "../dom.js";
import { receiptsOf, saveReceipts } from "../signing/receipts.js";
import { verifierLink } from "../verifier-link.js";
import { button, panel, save } from "../widgets.js";

export function proofPanel({ id, path, sight }, kind = "tournament") {
  const bundle = `${kind}-${id.slice(0, 12)}.zip`;
  const saveKey = async () => save("host.pub", new Blob([`${(await get("/keys")).keys[0]}\n`]));
  const buttons = [
    button("Download the bundle", () => download(bundle, "GET", `${path}/bundle`)),
    button("Download the host's key", saveKey),
    button("Download the web site", () => download(`site-${bundle}`, "GET", `${path}/site`)),
    receiptsOf(id).length > 0 && button("Download your receipts", () => saveReceipts(id)),
  ];
  const how = ["Anybody can check the standings with ", h("code", `decklog audit ${bundle} --key host.pub`), "."];
  const amended = sight?.amendments?.length > 0 && "This tournament was amended. The bundle holds the first log and each amendment. An older bundle still audits, but has the older standings.";
  return h("div.no-print", panel("Proof", h("div.row", buttons), h("p.muted.small", how), verifierLink(), amended && h("p.muted.small", amended)));
}

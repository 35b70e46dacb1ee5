// Disputes and their rulings, as far as the visitor may read them.

import { download } from "../api.js";
import { h } from "../dom.js";
import { isDirector, me } from "../identity.js";
import { ask, button, panel, toast } from "../widgets.js";
import { nothingYet, rowButton } from "./parts.js";
import { makeRuling, reasonField } from "./rulings.js";

export async function disputes(tournament) {
  const [filed, rulings] = await Promise.all([me() ? tournament.get("/disputes") : [], tournament.get("/rulings")]);
  const cards = filed.sort((a, b) => b.open - a.open || b.number - a.number).map((dispute) => disputeCard(tournament, dispute));
  const others = rulings.filter(({ dispute }) => !filed.some(({ number }) => number === dispute)).reverse();
  const ruling = ({ told, reason }) => h("li", h("p", told), reason && h("p.muted", `Reason: ${reason}`));
  return [
    cards.length ? cards : nothingYet("No dispute for you to read. Players dispute a step in their game's replay."),
    others.length > 0 && panel(cards.length ? "Other rulings" : "Rulings", h("ol.plain.stack.tight", { "aria-label": "Rulings" }, others.map(ruling))),
  ];
}

export function disputeCard(tournament, dispute) {
  const { number, fixture, game, step, player, reason, open, rulings } = dispute;
  const key = (name) => ({ "data-key": `${name} ${number}` });
  const saveCase = () => download(`dispute-${number}.html`, "POST", `${tournament.path}/disputes/${number}/case`);
  const state = h("span.badge", { class: open && "strong" }, open ? "open" : "settled");
  return panel(
    null,
    h("div.row.apart", h("h2", `Dispute ${number}`), state),
    h("p.muted", `${tournament.placeOf(fixture)}. Filed by ${player}.`),
    h("blockquote", reason),
    rulings.map((ruling) => h("p", h("strong", "Ruling: "), ruling)),
    h(
      "div.row.no-print",
      open && tournament.directed &&
        button("Rule on it", () => makeRuling(tournament, dispute), { class: "primary", ...key("rule") }),
      game && step !== null &&
        h("a.button", { href: `#/replay/${game}?at=${step}`, ...key("step") }, `See step ${step}`),
      isDirector() &&
        button("Download the case", saveCase, { title: "A look at a running game is logged", ...key("case") }),
    ),
  );
}

/** A button to dispute a real table without a scoresheet. Other games are disputed from their replay. */
export function disputeButton(tournament, { fixture, real, game, entrants }) {
  if (!real || game || tournament.sight.status === "closed" || tournament.amending || !entrants.flat().includes(tournament.own?.number)) return null;
  const file = async ({ reason }) => {
    const { dispute } = await tournament.write("/disputes", { fixture, reason });
    toast(`Dispute ${dispute} is filed. The result stands until a director rules.`);
  };
  const place = tournament.placeOf(fixture);
  return rowButton("Dispute", place, () => ask(place, "File the dispute", reasonField(), file));
}

// Corrections after the close: beginning an amendment, closing it, and telling every visitor about it.

import { h } from "../dom.js";
import { ask, button } from "../widgets.js";
import { confirmed } from "./parts.js";
import { makeRuling, reasonField } from "./rulings.js";

export function amend(tournament) {
  const text = "The closed log stays as it is. Your corrections go into a new log, and nothing is played again.";
  return ask("Amend the tournament?", "Amend", [h("p", text), reasonField()], ({ reason }) => tournament.write("/amendments", { reason }));
}

export function correctionButtons(tournament) {
  const text = "The corrected standings are signed. Ratings, seasons and statistics then follow them.";
  const close = () => confirmed("Close the amendment?", "Close", text, () => tournament.write("/close"));
  return [
    tournament.legs.some(({ real }) => real) && h("a.button", { href: tournament.link("pairings"), "data-key": "correct" }, "Correct a result"),
    button("Make a ruling", () => makeRuling(tournament)),
    button("Close the amendment", close, { class: "primary" }),
  ];
}

export function amendmentNotices({ sight }) {
  return sight.amendments.map(({ time, director, reason, closed }) => {
    const day = new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });
    return h("p.notice", h("strong", `${closed ? "Amended on" : "Being amended since"} ${day}`), ` by ${director}: ${reason}`);
  });
}

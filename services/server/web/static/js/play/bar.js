// The bar that stays at the top of the screen: whose turn it is, the clock, and any trouble.

import { h } from "../dom.js";
import { endingOf } from "../endings.js";
import { listed } from "../widgets.js";
import { clock, isWaiting } from "./clocks.js";
import { CONNECTION_TEXTS } from "./live-game.js";

/** `refusal` is the reason why the latest move failed, and `buttons` stand at the bar's end. */
export function bar(game, kind, names, refusal, buttons) {
  const { sight, connection } = game;
  const timed = sight.seat ?? sight.awaited[0];
  const standing = { role: "status", class: [sight.awaited.includes(sight.seat) && "mine", sight.finished && "final"] };
  return [
    h("div.state", h("div.row", h("h1", kind.title), connection === "sending" && h("span.sending", CONNECTION_TEXTS.sending)), h("p.standing", standing, standingOf(sight, names))),
    !sight.finished && timed !== undefined && clock(game, timed),
    buttons,
    h(
      "div.troubles",
      h("p.notice", { role: "status" }, connection === "lost" && CONNECTION_TEXTS.lost),
      h("p.notice.bad.refusal", { role: "alert" }, refusal),
    ),
  ];
}

function standingOf(sight, names) {
  if (sight.finished) return endingOf(sight, names);
  if (sight.paused) return "A director has paused the game.";
  if (isWaiting(sight)) return "Waiting for players";
  return sight.awaited.includes(sight.seat) ? "Your turn" : `Waiting for ${listed(sight.awaited.map((seat) => names[seat]))}`;
}

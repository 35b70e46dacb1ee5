// The seats' clocks.

import { h } from "../dom.js";
import { clockText } from "../widgets.js";

const LOW_MS = 30_000;

export const isWaiting = (sight) => !sight.finished && sight.players.includes(null);

/** Draws a seat's clock as it stands now. Before the start, it shows the grace time of a player who is not ready. */
export function clock({ sight, now }, seat) {
  if (!sight.clocks) return null;
  const running = !sight.paused && (isWaiting(sight) ? !sight.players[seat] : sight.awaited.includes(seat));
  const left = sight.clocks[seat] - (running ? Math.max(0, now - sight.time) : 0);
  return h("span.clock", { role: "timer", class: running && left < LOW_MS && "low" }, clockText(left));
}

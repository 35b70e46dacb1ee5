// The time that the real tables of a round have left. The host is asked at each step, and the page counts in between.

import { h } from "../dom.js";
import { clockText } from "../widgets.js";

const TICK_MS = 500;
const NEARLY_UP_MS = 5 * 60_000;

export function roundTimer(tournament) {
  const element = h("p.round-timer.no-print", { role: "timer", "aria-label": "The round's time", hidden: true });
  let timer = null;
  let asked;
  const tick = () => {
    element.hidden = !timer;
    if (!timer) return;
    // The host does not count its own outage, so the timer stands still until the host is heard again.
    const left = timer.left - (timer.running ? Math.max(0, (tournament.lostAt ?? Date.now()) - asked) : 0);
    element.textContent = left > 0 ? `${clockText(left)} left${timer.running ? "" : ", paused"}` : "Time is up";
    element.classList.toggle("danger", left < NEARLY_UP_MS);
  };
  const update = async () => {
    timer = tournament.sight.plan.round_time && (await tournament.get("/timer")).timer;
    asked = Date.now();
    tick();
  };
  tournament.every(TICK_MS, tick);
  return { element, update };
}

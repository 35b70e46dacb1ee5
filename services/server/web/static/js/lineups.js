// Who had a seat when. Players change in an imported log, and where a fork begins.

import { get } from "./api.js";
import { shownNames } from "./names.js";

const MOST_STEPS = 5000;

export const namesAt = ({ lineups }, at) => lineups.findLast(({ step }) => step <= at).seats;

/** A table's `past`: the events of each step, with the names of that time. */
export const pastOf = (outline, players, steps) =>
  steps.map(({ n, events }) => ({ events, names: shownNames(namesAt(outline, n), players) }));

/** Loads steps 0 to `last`. `getSteps` asks the route for one page of them. */
export async function stepsUpTo(last, getSteps) {
  const steps = [];
  while (steps.length <= last) {
    steps.push(...(await getSteps({ after: steps.length - 1, limit: Math.min(MOST_STEPS, last + 1 - steps.length) })));
  }
  return steps;
}

/** The past that a fork has from its parent. Any other game has had the same players from its start. */
export async function inheritedPast({ id, parent, players }, signal) {
  if (!parent) return [];
  const outline = await get(`/games/${id}/outline`, {}, signal);
  return pastOf(outline, players, await stepsUpTo(outline.forked_at, (page) => get(`/games/${id}/steps`, page, signal)));
}

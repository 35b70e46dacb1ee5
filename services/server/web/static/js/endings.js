// How a game ended, in words.

import { listed } from "./widgets.js";

const WITHOUT_RESULT = {
  aborted: "The game was aborted.",
  cancelled: "The table was cancelled before its start.",
  expired: "The table expired, because it waited too long for its players.",
};
const HOW_DECIDED = { resigned: " by resignation", time: " on time", "no-show": " by forfeit", "round-time": " at the round's end" };

export const isWithoutResult = ({ cause }) => Object.hasOwn(WITHOUT_RESULT, cause);

/** Whether the table was closed while it waited for its players. */
export const wasCalledOff = ({ cause }) => cause === "cancelled" || cause === "expired";

export function endingOf({ cause, winners }, names) {
  const decision = winners.length ? `Won by ${listed(winners.map((seat) => names[seat]))}` : "Nobody wins";
  return WITHOUT_RESULT[cause] ?? `${decision}${HOW_DECIDED[cause] ?? ""}.`;
}

/** As `endingOf`, for a list whose badge already says that a game has no result. */
export function winnersOf({ cause, winners }, names) {
  return winners.length > 0 && `won by ${listed(winners.map((seat) => names[seat]))}${HOW_DECIDED[cause] ?? ""}`;
}

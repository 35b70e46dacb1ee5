// The labels that the page shows for the API's values.

export const SYSTEMS = { swiss: "Swiss", "round-robin": "Round robin", knockout: "Knockout", duplicate: "Duplicate", individual: "Individual" };
export const POINTS = { match: "Points", "victory-points": "Victory points", "game-points": "Game points" };
export const STATUSES = { entering: "Taking entries", running: "Under way", closed: "Closed" };

const TIEBREAKS = {
  buchholz: "Buchholz",
  "buchholz-cut1": "Buchholz cut 1",
  "sonneborn-berger": "Sonneborn-Berger",
  direct: "Direct encounter",
  wins: "Wins",
  difference: "Difference",
  "game-points": "Game points",
  "ranking-points": "Ranking points",
};

export const tiebreakChoices = Object.entries(TIEBREAKS).filter(([name]) => name !== "ranking-points");
export const tiebreakName = (name) => TIEBREAKS[name] ?? name;

export function progressOf({ status, round, rounds, paused }) {
  if (status !== "running" || round === 0) return STATUSES[status];
  return `Round ${round} of ${rounds}${paused ? ", paused" : ""}`;
}

export const placeOf = ({ round, table, leg }) => `Round ${round}, table ${table}${leg > 1 ? `, game ${leg}` : ""}`;
export const seatingText = (kind, players) => players.map((name, seat) => `${kind.seats[seat]}: ${name}`).join(" · ");
export const versus = (names) => names.join(" – ");

export function pointsText(points) {
  if (Math.abs(points % 1) !== 0.5) return `${Number(points.toFixed(2))}`;
  return `${points < 0 ? "-" : ""}${Math.trunc(Math.abs(points)) || ""}½`;
}

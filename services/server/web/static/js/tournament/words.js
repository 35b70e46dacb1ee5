// The labels that the page shows for the API's values.

export const SYSTEMS = { swiss: "Swiss", "round-robin": "Round robin", knockout: "Knockout", duplicate: "Duplicate", individual: "Individual" };
export const POINTS = { match: "Points", "victory-points": "Victory points", "game-points": "Game points" };
export const REASONS_ARE_PUBLIC = "This text becomes public: it is in the tournament's bundle, which anybody can download.";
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

export function progressOf({ status, round, rounds, paused, amendments }) {
  if (amendments.length) return status === "closed" ? "Closed and amended" : "Being amended";
  if (status !== "running" || round === 0) return STATUSES[status];
  return `Round ${round} of ${rounds}${paused ? ", paused" : ""}`;
}

export const placeOf = ({ round, table, leg }) => `Round ${round}, table ${table}${leg > 1 ? `, game ${leg}` : ""}`;
export const seatingText = (kind, players) => players.map((name, seat) => `${kind.seats[seat]}: ${name}`).join(" · ");
export const versus = (names) => names.join(" – ");

const FRACTIONS = { 0.25: "¼", 0.5: "½", 0.75: "¾" };
const decimalText = (points) => `${Number(points.toFixed(2))}`;

export function pointsText(points) {
  const fraction = FRACTIONS[Math.abs(points % 1)];
  return fraction ? `${points < 0 ? "-" : ""}${Math.trunc(Math.abs(points)) || ""}${fraction}` : decimalText(points);
}

/** One way to write all the points of a tournament. Those of duplicate are no quarters, so they are decimals. */
export const pointsWriter = ({ sight }) => (sight.plan.system === "duplicate" ? decimalText : pointsText);

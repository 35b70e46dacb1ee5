// What an entrant has to do now: check in, or go to a table.

import { h } from "../dom.js";
import { me } from "../identity.js";
import { randomHex } from "../storage.js";
import { button } from "../widgets.js";

export function ownPlace(tournament) {
  const { own, sight } = tournament;
  if (!own) return null;
  if (sight.status === "closed") {
    return h("p.notice", "The tournament is over: see the ", h("a", { href: tournament.link("standings") }, "final standings"), ".");
  }
  if (own.disqualified) return h("p.notice", "You are disqualified.");
  if (own.withdrawn) return h("p.notice", "You are out, by withdrawal or a forfeit. To play on, ask the director.");
  if (sight.status === "entering") {
    const { checked_in: here } = own.players.find(({ id }) => id === me().id);
    if (here) return h("p.notice", "You are checked in. Your table appears here when round 1 is paired.");
    const action = button("Check in", () => checkIn(tournament), { class: "primary" });
    return call(`Welcome, ${me().name}`, "Tell the director that you are here.", action);
  }
  const leg = tournament.legs.find(({ sides, status }) => status !== "ended" && sides.includes(own.number));
  if (!leg) return h("p.notice", "No game waits for you. Your next table appears here when it is paired.");
  const against = `Against ${leg.names[1 - leg.sides.indexOf(own.number)]}${leg.real ? ", with real cards" : ""}.`;
  const go = leg.game && h("a.button.primary", { href: `#/games/${leg.game}` }, "Go to your table");
  const { round, table, leg: game } = leg.fixture;
  return call(`Your table: ${table}`, `Round ${round}${game > 1 ? `, game ${game}` : ""}. ${against}`, go);
}

const call = (title, text, action) => h("section.own-call.row.apart", h("div", h("h2", title), h("p", text)), action);

/** Checks in. The entropy is drawn after the boards' commitments were seen, so the host cannot deal to match it. */
async function checkIn(tournament) {
  const entropy = randomHex();
  const { receipt } = await tournament.write("/check-ins", { entropy });
  if (!receipt.includes(`\nentropy "${entropy}"\n`)) {
    throw new Error("The host's receipt does not hold your entropy. Keep it, and tell a director.");
  }
}

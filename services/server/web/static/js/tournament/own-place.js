// What an entrant has to do now: check in, or go to a table.

import { h } from "../dom.js";
import { me } from "../identity.js";
import { randomHex } from "../storage.js";
import { button } from "../widgets.js";

export function ownPlace(tournament, tab) {
  const { own, sight } = tournament;
  if (!own) return null;
  if (sight.status === "closed") {
    return h("p.notice", "The tournament is over: see the ", h("a", { href: tournament.link("standings") }, "final standings"), ".");
  }
  if (tournament.amending) return null;
  if (own.disqualified) return h("p.notice", "You are disqualified.");
  if (own.withdrawn) return h("p.notice", "You are out, by withdrawal or a forfeit. To play on, ask the director.");
  if (sight.status === "entering") {
    const { checked_in: here } = own.players.find(({ id }) => id === me().id);
    if (here) return h("p.notice", "You are checked in. Your table appears here when round 1 is paired.");
    const action = button("Check in", () => checkIn(tournament), { class: "primary" });
    return call(`Welcome, ${me().name}`, "Tell the director that you are here.", action);
  }
  const leg = tournament.ownLeg;
  if (!leg && tournament.rounds.at(-1)?.sitting_out.includes(own.number)) {
    const free = sight.plan.system === "swiss" ? "have the bye in" : "sit out";
    return h("p.notice", `You ${free} round ${sight.round}. Your next table appears here when it is paired.`);
  }
  if (!leg && tournament.rounds.at(-1)?.tables.some(({ winner, legs }) => winner === own.number && !legs.length)) {
    return h("p.notice", `You have a bye in round ${sight.round}, and go on. Your next table appears here when it is paired.`);
  }
  if (!leg) return h("p.notice", "No game waits for you. Your next table appears here when it is paired.");
  if (leg.real && tab === "pad") return null;
  const side = leg.entrants.findIndex((together) => together.includes(own.number));
  const partner = leg.entrants[side].find((entrant) => entrant !== own.number);
  const against = `${partner ? `With ${tournament.nameOf(partner)}, against` : "Against"} ${leg.names[1 - side]}${leg.real ? ", with real cards" : ""}.`;
  const [href, label] = leg.real ? [tournament.link("pad"), "Open the score pad"] : [`#/games/${leg.game}`, "Go to your table"];
  const go = (leg.real || leg.game) && h("a.button.primary", { href }, label);
  const { round, table, leg: game } = leg.fixture;
  return call(`Your table: ${table}`, `Round ${round}${leg.several ? `, ${tournament.legWord} ${game}` : ""}. ${against}`, go);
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

// One tournament: #/tournaments/ID/TAB. Each step redraws the tab, so all text input is in dialogs.

import { fill, h, style } from "../dom.js";
import { isDirector } from "../identity.js";
import { crosstable } from "../tournament/crosstable.js";
import { desk } from "../tournament/desk.js";
import { disputes } from "../tournament/disputes.js";
import { entrants } from "../tournament/entrants.js";
import { LiveTournament } from "../tournament/live.js";
import { ownPlace } from "../tournament/own-place.js";
import { padLeg, scorePad } from "../tournament/pad.js";
import { pairings } from "../tournament/pairings.js";
import { projector, turnPages } from "../tournament/projector.js";
import { sheets } from "../tournament/sheets.js";
import { slips } from "../tournament/slips.js";
import { overall } from "../tournament/stages.js";
import { standings } from "../tournament/standings.js";
import { roundTimer } from "../tournament/timer.js";
import { progressOf, SYSTEMS } from "../tournament/words.js";

await style("tournament");

const FOR_ALL = { pad: scorePad, pairings, sheets, standings, overall, crosstable, entrants, disputes, projector };
const FOR_DIRECTORS = { desk, slips };
// The director's tab polls, because the tournament's stream does not report the games' seats and clocks.
const DESK_MS = 5000;
const CLOSED_MS = 30_000;

export default async function page({ id, rest, query, signal }) {
  const tournament = new LiveTournament(id, signal);
  await tournament.load();
  const tabs = { ...FOR_ALL, ...(isDirector() && FOR_DIRECTORS) };
  const tab = rest[0] || firstTab(tournament);
  if (!Object.hasOwn(tabs, tab)) {
    throw new Error(Object.hasOwn(FOR_DIRECTORS, tab) ? "This page is for directors." : "There is no such page.");
  }
  const trouble = h("p.notice.no-print", { role: "status" });
  const [head, own, body] = [h("header"), h("div.no-print", { "aria-live": "polite" }), h("div.stack")];
  const links = h("nav.tournament-tabs.no-print", { "aria-label": "Tournament" });
  const timer = roundTimer(tournament);

  tournament.onLive = (live) => (trouble.textContent = live ? "" : "The connection is lost. Trying again.");
  tournament.onChange = async () => {
    const [content] = await Promise.all([tabs[tab](tournament, query), timer.update()]);
    const scrolled = scrollers(body).map((each) => [each.scrollLeft, each.scrollTop]);
    fill(head, h("div", h("h1", tournament.sight.title), h("p.muted", about(tournament))), timer.element);
    fill(links, navigation(tournament, tab));
    const place = ownPlace(tournament, tab);
    // A live region reads out whatever is put into it, even if it is the same.
    if (!own.firstChild?.isEqualNode(place || null)) fill(own, place).hidden = !place;
    fill(body, content);
    scrollers(body).forEach((each, index) => each.scrollTo(...(scrolled[index] ?? [0, 0])));
  };
  await tournament.onChange();
  tournament.start();
  if (tab === "desk") tournament.every(DESK_MS, tournament.refresh);
  if (tab !== "projector") return h("div.stack.tournament", head, trouble, own, links, body);
  turnPages(tournament, body);
  // A closed tournament has no stream to tell of an amendment.
  tournament.every(CLOSED_MS, () => tournament.sight.status === "closed" && tournament.refresh());
  return h("div.projector", head, trouble, body);
}

const scrollers = (body) => [body, ...body.querySelectorAll(".scroll, .halves > section")];

function firstTab(tournament) {
  const { sight } = tournament;
  if (tournament.amending) return "standings";
  if (sight.status === "running" && padLeg(tournament)) return "pad";
  return { entering: "entrants", running: "pairings", closed: "standings" }[sight.status];
}

const about = ({ sight, kind }) => [kind.title, SYSTEMS[sight.plan.system], progressOf(sight)].join(" · ");

function navigation(tournament, shown) {
  const labels = {
    desk: isDirector() && "Director",
    pad: padLeg(tournament) && "Score pad",
    pairings: "Pairings",
    standings: "Standings",
    overall: tournament.sight.qualification && "Overall",
    crosstable: tournament.sight.plan.system === "knockout" ? "Bracket" : "Crosstable",
    entrants: "Entrants",
    slips: isDirector() && "Slips",
    disputes: (isDirector() || tournament.own) && "Disputes",
    projector: "Projector",
  };
  const link = ([tab, label]) =>
    label && h("a", { href: tournament.link(tab), "aria-current": tab === shown ? "page" : null, "data-key": `tab ${tab}` }, label);
  return Object.entries(labels).map(link);
}

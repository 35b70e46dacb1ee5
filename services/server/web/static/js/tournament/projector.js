// The view for a projector. Nobody is at its keyboard, so it changes pages automatically.

import { h } from "../dom.js";
import { amendmentNotices } from "./amendments.js";
import { bracket } from "./crosstable.js";
import { sittingOut } from "./pairings.js";
import { grid } from "./parts.js";
import { pointsWriter } from "./words.js";

const PAGE_MS = 10_000;
const OVERLAP = 0.15;

export async function projector(tournament) {
  const shown = tournament.rounds.at(-1);
  if (!shown) return section("Entrants", entrantList(tournament));
  if (tournament.sight.plan.system === "knockout") return [amendmentNotices(tournament), tables(tournament, shown), bracket(tournament)];
  const { standings } = await tournament.get("/standings");
  const rows = standings.map(({ place, name, points }) => [place ?? "–", name, pointsWriter(tournament)(points)]);
  const ranking = grid("Standings", [["Place", "number"], ["Name", "name"], ["Points", "number"]], rows);
  return h("div.halves", tables(tournament, shown), section("Standings", amendmentNotices(tournament), ranking));
}

export function turnPages(tournament, body) {
  tournament.every(PAGE_MS, () => {
    for (const list of [body, ...body.querySelectorAll(".halves > section")]) {
      const atEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 1;
      list.scrollTop = atEnd ? 0 : list.scrollTop + (1 - OVERLAP) * list.clientHeight;
    }
  });
}

const section = (title, ...parts) => h("section", { tabindex: 0 }, h("h2", title), parts);

function entrantList({ sight }) {
  const here = ({ players }) => players.every((player) => player.checked_in);
  const present = sight.entrants.filter(({ withdrawn }) => !withdrawn);
  return h("ul.roll.plain", present.map((each) => h("li", each.name, here(each) && " ✓")));
}

function tables(tournament, shown) {
  if (tournament.sight.status === "closed" || tournament.amending) return null;
  const row = ({ table, names, sides, legs }) => {
    const points = (side) => shown.points?.[side] ?? legs.reduce((sum, leg) => sum + (leg.points?.[leg.sides.indexOf(side)] ?? 0), 0);
    const score = legs.some(({ result }) => result) ? sides.map((side) => pointsWriter(tournament)(points(side))).join(tournament.sight.plan.scoring === "game-points" ? " : " : "–") : "–";
    return [table, names[0] || "bye", score, names[1] || "bye"];
  };
  const columns = [["Table", "number"], ["Name", "name"], ["Result", "score"], ["Name", "name"]];
  const list = grid("Pairings", columns, shown.tables.map(row));
  return section(`Round ${shown.round}`, list, sittingOut(tournament, shown));
}

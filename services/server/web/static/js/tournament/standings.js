// The standings, with their tie-breaks.

import { h } from "../dom.js";
import { panel } from "../widgets.js";
import { amendmentNotices } from "./amendments.js";
import { badge, chosenRound, grid, heading, nothingYet, roundChoices, exportButtons } from "./parts.js";
import { proofPanel } from "./proof.js";
import { POINTS, pointsText, pointsWriter, tiebreakName } from "./words.js";

export async function standings(tournament, query) {
  const shown = chosenRound(tournament, query);
  if (!shown) return nothingYet("There are standings once round 1 is paired.");
  const { round, finished } = shown;
  const { standings: rows, tiebreaks } = await tournament.get("/standings", { round });
  const final = tournament.sight.status === "closed" && round === tournament.rounds.length;
  const title = final ? "Final standings" : `Standings ${finished ? "after" : "during"} round ${round}`;
  const written = pointsWriter(tournament);
  const breaks = tiebreaks.map(({ name }) => name);
  const columns = [["Place", "number"], ["Name", "name"], [POINTS[tournament.sight.plan.scoring], "number"]];
  columns.push(...breaks.map((name) => [tiebreakName(name), "number"]));
  const row = (each) => ({
    own: each.entrant === tournament.own?.number,
    cells: [
      each.place ?? "–",
      who(each),
      h("strong", written(each.points)),
      ...breaks.map((name) => tiebreak(each, name, written)),
    ],
  });
  const meaning = ({ name, meaning }) => h("li", h("strong", tiebreakName(name)), `: ${meaning}.`);
  return [
    panel(
      null,
      heading(title, exportButtons(tournament, "standings", { round })),
      amendmentNotices(tournament),
      roundChoices(tournament, "standings", round),
      grid("Standings", columns, rows.map(row)),
      rows.some((each) => each.reported) &&
        h("p.muted.small", badge("reported"), " A result came from a real table, so no log proves it."),
    ),
    final && proofPanel(tournament),
    breaks.length > 0 &&
      panel(
        "Equal points are parted by",
        h("ol.meanings", tiebreaks.map(meaning)),
        h("p.muted.small", "▾ marks what parts an entrant from the one above. Under a value is what each round added."),
      ),
  ];
}

function who({ name, club, withdrawn, disqualified, penalty, reported }) {
  const out = disqualified ? "disqualified" : withdrawn && "withdrawn";
  const notes = [out, penalty > 0 && `penalty ${pointsText(penalty)}`, reported && "reported"].filter(Boolean);
  return [h("span", name), club && h("span.muted.small", ` ${club}`), notes.map((note) => [" ", badge(note)])];
}

function tiebreak({ tiebreaks, direct, terms, decided_by: decider }, name, written) {
  const value = name === "direct" ? direct : tiebreaks[name];
  if (value == null) return "–";
  return [
    decider === name && h("span", { role: "img", "aria-label": "parted by" }, "▾ "),
    written(value),
    terms[name]?.length > 1 && h("div.terms.muted", terms[name].map(written).join(", ")),
  ];
}

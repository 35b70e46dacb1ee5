// Pairing the next round: a preview with its costs, and then the same pairing published.

import { get } from "../api.js";
import { h } from "../dom.js";
import { ask, clockText, field, listed, select } from "../widgets.js";
import { checkbox, grid } from "./parts.js";
import { versus } from "./words.js";

const COSTS = {
  earlier_byes: "earlier byes",
  rematches: "rematches",
  above_last: "bye above the last",
  points: "gap in points",
  club: "same club",
  balance: "sides",
  distance: "distance",
};

export async function pairRound(tournament, { byHand = false } = {}) {
  const seeded = tournament.sight.plan.seeding === "standings" && tournament.sight.status === "entering" && !tournament.qualifying;
  let asked = {};
  let preview;
  const look = async ({ after, tables }) => {
    asked = { after, tables: tables && tablesOf(tables, tournament.individual) };
    preview = await tournament.write("/previews", asked);
  };
  const questions = [seeded && (await earlierField(tournament)), byHand && handFields(tournament)].filter(Boolean);
  if (questions.length) await ask(`Round ${tournament.sight.round + 1}`, "Preview", questions, look);
  else await look({});
  if (!preview) return;
  await ask(`Round ${preview.round}: not published yet`, "Publish", [previewed(preview), notes(tournament)], (values) =>
    tournament.write("/rounds", { ...asked, basis: preview.basis, anyway: "anyway" in values }),
  );
}

async function earlierField(tournament) {
  const others = (await get("/tournaments")).tournaments.filter(({ id }) => id !== tournament.id);
  return field("Seed by the standings of", select("after", others.map(({ id, title }) => [id, title])));
}

function handFields({ sight, individual }) {
  const shape = individual ? "four players' numbers: two partners, then their opponents" : "two entrants' numbers";
  const present = sight.entrants.filter((each) => !each.withdrawn && !each.on_leave);
  return [
    field(`A table on each line, as ${shape}`, h("textarea", { name: "tables", rows: 6, required: true })),
    h("p.muted.small", present.map(({ number, name }) => `${number} ${name}`).join(" · ")),
  ];
}

/** The API takes pairs: two opponents or, in an individual event, two partners. */
function tablesOf(text, individual) {
  const [size, shape] = individual ? [4, "four players' numbers, such as 1 4 2 3"] : [2, "two entrants' numbers, such as 1 4"];
  return text.split("\n").filter((line) => line.trim()).flatMap((line) => {
    const numbers = line.match(/\d+/g)?.map(Number);
    if (numbers?.length !== size) throw new Error(`“${line}” is not ${shape}.`);
    return individual ? [numbers.slice(0, 2), numbers.slice(2)] : [numbers];
  });
}

function previewed({ tables, bye, breach, warnings, sitting_out: out }) {
  const costed = tables.some(({ costs }) => costs);
  const row = (table, names, costs) => [table, names, ...(costed ? [costsText(costs)] : [])];
  const rows = tables.map(({ table, names, costs }) => row(table, versus(names.map((name) => name || "bye")), costs));
  if (bye) rows.push(row("bye", bye.name, bye.costs));
  else if (out.length) rows.push(row("out", listed(out.map(({ name }) => name))));
  return [
    grid("Preview", [["Table", "number"], ["Entrants", "name"], ...(costed ? ["Costs"] : [])], rows),
    warnings.map((warning) => h("p.notice", warning)),
    breach && [h("p.notice.bad", breach), checkbox("Publish it anyway", "anyway", { required: true })],
  ];
}

/** Returns the warnings that a director should see before publishing. */
function notes({ openField, sight: { plan, entrants, warnings, round } }) {
  const out = entrants.filter((each) => each.withdrawn && !each.disqualified).map(({ name }) => name);
  const texts = [
    ...(round === 0 ? warnings : []),
    openField && out.length > 0 && `Out by withdrawal or forfeit, until you let them return: ${listed(out)}.`,
    !plan.real && plan.grace && `The tables are online: whoever is not seated within the grace of ${clockText(plan.grace)} forfeits.`,
  ];
  return texts.filter(Boolean).map((text) => h("p.muted.small", text));
}

function costsText(costs) {
  const counted = Object.entries(costs ?? {}).filter(([, amount]) => amount);
  return counted.map(([name, amount]) => `${COSTS[name] ?? name} ${amount}`).join(", ") || "none";
}

// Later stages: choosing who goes on, and the places over all stages.

import { get, post } from "../api.js";
import { h } from "../dom.js";
import { keepReceipt } from "../signing/receipts.js";
import { ask, panel, select } from "../widgets.js";
import { planForm } from "./create.js";
import { grid, input, numberInput } from "./parts.js";

const CHOICES = [["", "By place"], ["declined", "Declines"], ["preferred", "Preferred"]];

export async function createStage(tournament) {
  const { id, kind, sight } = tournament;
  const plan = planForm(kind, { ...sight, plan: { ...sight.plan, system: "knockout", seeding: "standings" } });
  const qualifiers = await qualifiersForm(id, { top: 4, declined: [], preferred: [] }, tournament.individual);
  const parts = [input("Title", "title", { required: true, value: `${sight.title}: playoff` }), plan.fields, qualifiers.fields];
  return ask("The next stage", "Create", parts, async (values) => {
    const stage = { after: id, qualification: qualifiers.read(values) };
    const made = await post("/tournaments", { title: values.title, game: kind.id, ...plan.read(values), ...stage });
    keepReceipt(made.id, made.receipt);
    location.hash = `#/tournaments/${made.id}/entrants`;
  });
}

export async function changeQualifiers(tournament) {
  const { qualification } = tournament.sight;
  const earlier = (await tournament.get("/overall")).stages.at(-2);
  const { fields, read } = await qualifiersForm(earlier.id, qualification, qualification.entrants[0].earlier.length > 1);
  return ask("Change the qualifiers", "Save", fields, (values) => tournament.write("/qualification", read(values), { method: "PATCH" }));
}

/** The earlier stage's standings, with a choice for each entrant. `read` gives the API's `qualification`. */
async function qualifiersForm(earlierId, before, formsTeams) {
  const placed = (await get(`/tournaments/${earlierId}/standings`)).standings.filter(({ place }) => place);
  const row = ({ place, name, entrant }) => {
    const chosen = CHOICES.find(([choice]) => before[choice]?.includes(entrant))?.[0];
    const team = h("input.team-number", { type: "number", name: `team.${entrant}`, min: 1, "aria-label": `Team of ${name}` });
    return [place, name, select(`choice.${entrant}`, CHOICES, chosen, { "aria-label": name }), ...(formsTeams ? [team] : [])];
  };
  const fields = [
    numberInput("How many go on", "top", { min: 2, max: placed.length, value: Math.min(before.top, placed.length), required: true }),
    formsTeams && h("p.muted.small", "The first plays with the last. To form another team, give its two players the same number."),
    grid("Qualifiers", [["Place", "number"], ["Name", "name"], "Goes on", ...(formsTeams ? ["Team"] : [])], placed.map(row)),
  ];
  const read = (values) => {
    const having = (field, value) => placed.map(({ entrant }) => entrant).filter((entrant) => values[`${field}.${entrant}`] === value);
    const numbers = new Set(placed.map(({ entrant }) => values[`team.${entrant}`]).filter(Boolean));
    const teams = [...numbers].map((number) => having("team", number));
    if (teams.some(({ length }) => length !== 2)) throw new Error("Give each team's number to exactly two players.");
    return { top: Number(values.top), declined: having("choice", "declined"), preferred: having("choice", "preferred"), teams: teams.length ? teams : null };
  };
  return { fields, read };
}

export async function overall(tournament) {
  const { stages, standings, notes } = await tournament.get("/overall");
  const link = ({ id, title }) => h("a", { href: `#/tournaments/${id}/standings` }, title);
  const rows = standings.map(({ place, name, stage }) => [place ?? "–", name, link(stages[stage])]);
  const places = grid("Overall places", [["Place", "number"], ["Name", "name"], "Last stage"], rows);
  return panel("Overall places", notes.map((note) => h("p.notice", note)), places);
}

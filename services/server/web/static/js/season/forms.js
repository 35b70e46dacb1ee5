// A director's forms for a season.

import { call, get, post, put } from "../api.js";
import { h } from "../dom.js";
import { checkbox, confirmed, input, numberInput } from "../tournament/parts.js";
import { ask, field, select } from "../widgets.js";

const countingFields = ({ places = [], best = null } = {}) => [
  input("Points by place", "places", { value: places.join(", "), placeholder: "10, 8, 6" }),
  h("p.muted.small", "Leave it empty to add up the points that were scored in each tournament."),
  numberInput("Best results that count", "best", { value: best, min: 1, placeholder: "all" }),
];

function countingOf({ places, best }) {
  const points = places.split(/[\s,;]+/).filter(Boolean);
  if (!points.every((each) => /^\d+$/.test(each))) throw new Error("The points by place are whole numbers, as in 10, 8, 6.");
  return { places: points.map(Number), best: best ? Number(best) : null };
}

export function createSeason(games) {
  const kinds = Object.entries(games).map(([id, { title }]) => [id, title]);
  const parts = [input("Title", "title", { required: true }), field("Game", select("game", kinds, "tichu")), countingFields()];
  return ask("New season", "Create", parts, async ({ title, game, ...counting }) => {
    const { id } = await post("/seasons", { title, game, ...countingOf(counting) });
    location.hash = `#/seasons/${id}`;
  });
}

export function changeSeason(season) {
  const parts = [input("Title", "title", { value: season.title, required: true }), countingFields(season)];
  return ask("Change the season", "Save", parts, async ({ title, ...values }) => {
    const { places, best } = countingOf(values);
    if (`${places}` !== `${season.places}` || best !== season.best) await put(`/seasons/${season.id}/counting`, { places, best });
    if (title !== season.title) await put(`/seasons/${season.id}/title`, { name: title });
  });
}

/** The closed tournaments of the season's game that are not in it, newest first. */
async function candidates({ game, tournaments: counted }) {
  const found = [];
  for (let before; before !== null; ) {
    const { tournaments, next } = await get("/tournaments", { before, limit: 200 });
    found.push(...tournaments);
    before = next;
  }
  return found.filter((each) => each.game === game && each.status === "closed" && !counted.some(({ id }) => id === each.id));
}

export async function addTournaments(season) {
  const offered = await candidates(season);
  if (!offered.length) throw new Error("No other closed tournament is of this game. Close one first.");
  const label = ({ title, created }) => `${title} (${new Date(created).toLocaleDateString(undefined, { dateStyle: "medium" })})`;
  const added = new Set();
  await ask("Add tournaments", "Add", offered.map((each) => checkbox(label(each), each.id)), async (chosen) => {
    if (!Object.keys(chosen).length) throw new Error("Tick at least one tournament.");
    for (const { id } of offered.filter(({ id }) => chosen[id] && !added.has(id)).reverse()) {
      await post(`/seasons/${season.id}/tournaments`, { tournament: id });
      added.add(id);
    }
  });
}

export function removeTournament(season, { id, title }) {
  const text = "Its results count no more. The season's audit says that it was taken out, and you can add it again.";
  return confirmed(`Take out ${title}`, "Take out", text, () => call("DELETE", `/seasons/${season.id}/tournaments/${id}`));
}

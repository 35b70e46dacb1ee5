// Correcting the title, and the names of an entrant's players, team and club.

import { put } from "../api.js";
import { h } from "../dom.js";
import { offerMerge } from "../people.js";
import { ask } from "../widgets.js";
import { input } from "./parts.js";

export function changeTitle(tournament) {
  const title = input("Title", "name", { value: tournament.sight.title, required: true });
  return ask("Change the title", "Save", title, async ({ name }) => {
    await put(`${tournament.path}/title`, { name });
    tournament.refresh();
  });
}

export async function renameEntrant(tournament, { number, name, club, players }) {
  const route = `${tournament.path}/entrants/${number}`;
  const isTeam = players.length > 1;
  const unnamed = name === players.map((player) => player.name).join(" & ");
  const names = [
    ...players.map((player, index) => ({
      label: isTeam ? `Player ${index + 1}` : "Name",
      id: player.id,
      value: player.name,
      path: `/players/${player.id}/name`,
    })),
    isTeam && { label: "Team", value: unnamed ? "" : name, path: `${route}/team` },
    { label: "Club", value: club, path: `${route}/club` },
  ].filter(Boolean);
  const reach = `A player's name changes in every tournament${club && ", and a club's for all its entrants here"}.`;
  const parts = [
    names.map(({ label, value, path }) => input(label, path, { value, required: value !== "" })),
    h("p.muted.small", reach, " To put another person in somebody's place, make a ruling."),
  ];
  const renamed = new Map();
  await ask(`Rename ${name}`, "Save", parts, async (values) => {
    try {
      for (const { path, id } of names.filter((each) => values[each.path] !== each.value)) {
        const changed = await put(path, { name: values[path] });
        if (id) renamed.set(id, changed);
      }
    } finally {
      tournament.refresh();
    }
  });
  for (const player of renamed.values()) if (await offerMerge(player)) tournament.refresh();
}

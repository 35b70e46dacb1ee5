// Correcting the title, and the names of an entrant's players, team and club.

import { put } from "../api.js";
import { h } from "../dom.js";
import { ask } from "../widgets.js";
import { input } from "./parts.js";

export function changeTitle(tournament) {
  const title = input("Title", "name", { value: tournament.sight.title, required: true });
  return ask("Change the title", "Save", title, async ({ name }) => {
    await put(`${tournament.path}/title`, { name });
    tournament.refresh();
  });
}

export function renameEntrant(tournament, { number, name, club, players }) {
  const route = `${tournament.path}/entrants/${number}`;
  const isTeam = players.length > 1;
  const unnamed = name === players.map((player) => player.name).join(" & ");
  const names = [
    ...players.map((player, index) => ({
      label: isTeam ? `Player ${index + 1}` : "Name",
      value: player.name,
      path: `/players/${player.id}/name`,
    })),
    isTeam && { label: "Team", value: unnamed ? "" : name, path: `${route}/team` },
    club && { label: "Club", value: club, path: `${route}/club` },
  ].filter(Boolean);
  const reach = `A player's name changes in every tournament${club && ", and a club's for all its entrants here"}.`;
  const parts = [
    names.map(({ label, value, path }) => input(label, path, { value, required: value !== "" })),
    h("p.muted.small", reach, " To put another person in somebody's place, make a ruling."),
  ];
  return ask(`Rename ${name}`, "Save", parts, async (values) => {
    try {
      for (const { value, path } of names) if (values[path] !== value) await put(path, { name: values[path] });
    } finally {
      tournament.refresh();
    }
  });
}

// The host's tournaments.

import { get, kinds } from "../api.js";
import { fill, h, style } from "../dom.js";
import { isDirector } from "../identity.js";
import { createTournament } from "../tournament/create.js";
import { STATUSES, SYSTEMS } from "../tournament/words.js";
import { button, panel } from "../widgets.js";

await style("tournament");

export default async function page({ signal }) {
  const games = await kinds();
  const [list, more] = [h("ul.events.plain"), h("div")];
  const extend = async (before) => {
    const { tournaments, next } = await get("/tournaments", { before }, signal);
    list.append(...tournaments.map((each) => item(each, games)));
    fill(more, next !== null && button("Earlier ones", () => extend(next)));
  };
  await extend();
  const command = h("code", "decklog player add NAME --director");
  const create = isDirector() && button("New tournament", () => createTournament(games), { class: "primary" });
  return h(
    "div.stack",
    h("div.row.apart", h("h1", "Tournaments"), create),
    panel(null, list.children.length ? [list, more] : h("p.muted", "There is no tournament yet.")),
    !create && h("p.muted", "A director runs a tournament. To become one, run ", command, " on the host, and sign in."),
  );
}

function item({ id, title, game, system, status, created }, games) {
  const day = created && new Date(created).toLocaleDateString(undefined, { dateStyle: "medium" });
  const about = [games[game]?.title ?? game, SYSTEMS[system], day].filter(Boolean).join(" · ");
  return h(
    "li.row.apart",
    h("div", h("h2", h("a", { href: `#/tournaments/${id}` }, title)), h("p.muted.small", about)),
    h("span.badge", { class: status === "running" && "strong" }, STATUSES[status]),
  );
}

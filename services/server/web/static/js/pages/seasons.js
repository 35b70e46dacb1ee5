// The host's seasons.

import { get, kinds } from "../api.js";
import { h, style } from "../dom.js";
import { isDirector } from "../identity.js";
import { createSeason } from "../season/forms.js";
import { button, panel } from "../widgets.js";

await style("tournament");

export default async function page({ signal }) {
  const [games, seasons] = await Promise.all([kinds(), get("/seasons", {}, signal)]);
  const item = ({ id, title, game, tournaments }) => {
    const about = `${games[game]?.title ?? game} · ${tournaments} ${tournaments === 1 ? "tournament" : "tournaments"}`;
    return h("li", h("h2", h("a", { href: `#/seasons/${id}` }, title || "Season")), h("p.muted.small", about));
  };
  const none = h("p.muted", "There is no season yet. A season adds up closed tournaments in a league table.");
  const create = isDirector() && button("New season", () => createSeason(games), { class: "primary" });
  return h(
    "div.stack",
    h("div.row.apart", h("h1", "Seasons"), create),
    panel(null, seasons.length ? h("ul.events.plain", seasons.map(item)) : none),
  );
}

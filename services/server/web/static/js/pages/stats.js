// Statistics and ratings. The filters are kept in the link.

import { get, kinds } from "../api.js";
import { decimal } from "../charts.js";
import { fill, h } from "../dom.js";
import { findings } from "../findings.js";
import { field, panel, select } from "../widgets.js";

const BEST = 10;
const BEST_OF_ONE_GAME = 50;
const BOTS = [["", "Either way"], ["false", "Without bots"], ["true", "With a bot"]];

export default async function page({ query, signal }) {
  const [offered, { tournaments }] = await Promise.all([kinds(), get("/tournaments", { limit: 100 }, signal)]);
  const charts = h("div");
  const filters = h("form.filters", { "aria-label": "Filters" }, filterFields(query, offered, tournaments));
  const selection = () => Object.fromEntries([...new FormData(filters)].filter(([, value]) => value));
  let asking;
  const load = () => {
    asking?.abort();
    asking = new AbortController();
    const chosen = selection();
    const { signal: stop } = asking;
    const best = (kind) => !chosen.player && ratings(kind, chosen.game ? BEST_OF_ONE_GAME : BEST, stop);
    fill(charts, findings(chosen, offered, stop, best));
  };
  // Going through the router would take the focus away from the filter.
  filters.addEventListener("change", () => {
    history.replaceState(null, "", `#/stats?${new URLSearchParams(selection())}`);
    load();
  });
  signal.addEventListener("abort", () => asking.abort());
  load();
  return h("div.stack", h("h1", "Statistics"), panel(null, filters), charts);
}

function filterFields(query, offered, tournaments) {
  const choice = (name, choices) => {
    const chosen = query.get(name) ?? "";
    const known = choices.some(([value]) => value === chosen); // A link may name an older tournament.
    return select(name, known ? choices : [...choices, chosen], chosen);
  };
  const day = (name) => h("input", { type: "date", name, value: query.get(name) });
  const titled = (all) => all.map(({ id, title }) => [id, title || id]);
  return [
    field("Game", choice("game", [["", "All games"], ...titled(Object.values(offered))])),
    field("Tournament", choice("tournament", [["", "Any or none"], ...titled(tournaments)])),
    field("Bots", choice("bots", BOTS)),
    field("Player", h("input", { type: "search", name: "player", value: query.get("player"), placeholder: "Everybody" })),
    field("From", day("since")),
    field("Until", day("until")),
  ];
}

function ratings(kind, limit, signal) {
  const element = h("div.charts");
  const show = (best) => fill(element, best.length > 0 && ratingPanel(kind.title, best));
  get("/ratings", { game: kind.id, limit }, signal).then(show, (error) => fill(element, h("p.muted", error.message)));
  return element;
}

function ratingPanel(title, best) {
  const head = h("tr", h("th", "Player"), ["Rating", "Skill", "Games"].map((name) => h("th.number", name)));
  const row = ({ player, name, rating, mu, sigma, games }) =>
    h(
      "tr",
      h("td.who", h("a", { href: `#/players/${player}` }, name || "Unnamed player")),
      h("td.number", h("strong", decimal(rating))),
      h("td.number", `${decimal(mu)} ± ${decimal(sigma)}`),
      h("td.number", games),
    );
  const table = h("table.ratings", { "aria-label": `${title} ratings` }, h("thead", head), h("tbody", best.map(row)));
  const note = "A rating is the skill less three times its uncertainty. It rests on all rated games, whatever the filters.";
  return panel(null, h("h3", `${title} ratings`), table, h("p.muted.small", note));
}

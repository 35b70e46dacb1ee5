import { coalesced, get, kinds, post } from "../api.js";
import { fill, h } from "../dom.js";
import { gameList } from "../game-list.js";
import { ensurePlayer, me, nameField, signIn, signUp } from "../identity.js";
import { BOTS, seatLabel } from "../names.js";
import { chosenOptions, optionFields, sitDown } from "../seating.js";
import { uploadPanel } from "../upload.js";
import { ask, button, field, form, panel, select } from "../widgets.js";

const REFRESH_MS = 5000;
const PAGE = 20;
const CLOCKS = [
  ["No clock", undefined],
  ["10 minutes, plus 10 s a move", { bank: 600, increment: 10 }],
  ["3 minutes, plus 5 s a move", { bank: 180, increment: 5 }],
  ["30 s a move, then a default move", { per_move: 30, on_timeout: "default" }],
];

export default async function page({ query, signal }) {
  const offered = await kinds();
  const [own, all] = [h("div.stack"), h("div")];
  const load = async () => {
    const [[playing, listed], entered] = await Promise.all([gamePanels(offered, query.get("before"), signal), ownTournaments(signal)]);
    fill(own, entered, playing).hidden = !playing && !entered;
    fill(all, listed);
  };
  await load();
  const refresh = coalesced(load);
  const timer = setInterval(refresh, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  addEventListener("turn", refresh, { signal });
  const main = h("div.stack", !me() && welcome(), own, newGame(offered), all);
  return h("div.stack", h("h1", "Games"), h("div.with-side", main, h("div.stack", uploadPanel())));
}

function welcome() {
  const reload = () => dispatchEvent(new Event("hashchange"));
  const tokenField = () => field("Token", h("input", { name: "token", type: "password", required: true }));
  const withToken = () => ask("Sign in", "Sign in", tokenField(), ({ token }) => signIn(token.trim()).then(reload));
  const controls = h("div.row.fields", nameField(), h("button.primary", "Continue"), button("I have a token", withToken));
  return panel("Welcome", form(({ name }) => signUp(name).then(reload), controls));
}

/** The visitor's tournaments that are under way. Each link opens their score pad, if they sit at a real table. */
async function ownTournaments(signal) {
  const { tournaments = [] } = me() ? await get("/tournaments", { player: me().id, limit: PAGE }, signal) : {};
  const item = ({ id, title }) =>
    h("div.row.apart", h("strong", title), h("a.button.primary", { href: `#/tournaments/${id}`, "data-key": id }, "Find your table"));
  const running = tournaments.filter(({ status }) => status === "running");
  return running.length > 0 && panel("Your tournaments", running.map(item));
}

async function gamePanels(offered, before, signal) {
  const [all, own, turns] = await Promise.all([
    get("/games", { before, limit: PAGE }, signal),
    me() && get("/games", { player: me().id, limit: 50 }, signal),
    me() ? get("/me/turns", {}, signal) : [],
  ]);
  const mine = new Set(turns.map((turn) => turn.id));
  const playing = own?.games.filter((game) => !game.finished).sort((a, b) => mine.has(b.id) - mine.has(a.id)) ?? [];
  return [
    playing.length > 0 && panel("Your games", gameList(playing, offered, mine)),
    panel(
      "All games",
      all.games.length ? gameList(all.games, offered, mine) : h("p.muted", "Nothing has been played here yet."),
      all.next != null && h("a", { href: `#/?before=${all.next}`, "data-key": "older" }, "Older games"),
    ),
  ];
}

function newGame(offered) {
  const all = Object.values(offered);
  const details = h("div.stack.tight");
  const choose = (kind) => {
    const seats = kind.seats.slice(1).map((_, index) => {
      const label = seatLabel(kind, index + 1, 0);
      return field(label, select(`seat.${index + 1}`, [["", "A person"], ...BOTS], ""));
    });
    const clock = field("Clock", select("clock", CLOCKS.map(([label], index) => [index, label]), 0));
    fill(details, h("div.row.fields", seats, clock), h("details", h("summary", "Options"), h("div.row.fields", optionFields(kind))));
  };
  const cards = all.map((kind, index) => {
    const radio = h("input", { type: "radio", name: "game", value: kind.id, checked: index === 0, onchange: () => choose(kind) });
    return h("label.kind", h("span.row", radio, h("strong", kind.title)), h("span.muted.small", `${kind.seats.length} players`));
  });
  choose(all[0]);
  const choices = h("fieldset.kinds", h("legend.unseen", "Game"), cards);
  return panel("New game", form((values) => start(offered[values.game], values), choices, details, h("div", h("button.primary", "Start"))));
}

async function start(kind, values) {
  if (!(await ensurePlayer())) return;
  const terms = { options: chosenOptions(kind, values), clock: CLOCKS[values.clock][1], signed: true };
  const { id } = await post("/games", { game: kind.id, ...terms });
  await sitDown(id, 0);
  for (const seat of kind.seats.keys()) {
    if (values[`seat.${seat}`]) await post(`/games/${id}/bots`, { bot: values[`seat.${seat}`], seat });
  }
  location.hash = `#/games/${id}`;
}

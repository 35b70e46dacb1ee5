import { linkReminder, signInButtons } from "../account.js";
import { coalesced, get, kinds, post } from "../api.js";
import { fill, h, patch } from "../dom.js";
import { gameList, pagedGames } from "../game-list.js";
import { ensurePlayer, me, nameField, signUp } from "../identity.js";
import { BOTS, seatLabel } from "../names.js";
import { chosenOptions, fillTable, guestsField, optionFields } from "../seating.js";
import { uploadPanel } from "../upload.js";
import { field, form, panel, select } from "../widgets.js";

const REFRESH_MS = 5000;
const PAGE = 20;
const CLOCKS = [
  ["No clock", undefined],
  ["10 minutes, plus 10 s a move", { bank: 600, increment: 10 }],
  ["3 minutes, plus 5 s a move", { bank: 180, increment: 5 }],
  ["30 s a move, then a default move", { per_move: 30, on_timeout: "default" }],
];

export default async function page({ signal }) {
  const offered = await kinds();
  const [own, all] = [h("div.stack"), pagedGames({ limit: PAGE }, offered, "Nothing has been played here yet.", signal)];
  const load = async () => {
    const mine = new Set((me() ? await get("/me/turns", {}, signal) : []).map(({ id }) => id));
    const [playing, entered] = await Promise.all([ownGames(offered, mine, signal), ownTournaments(signal), all.refresh(mine)]);
    patch(own, entered, playing).hidden = !playing && !entered;
  };
  await load();
  const refresh = coalesced(load);
  const timer = setInterval(refresh, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  addEventListener("turn", refresh, { signal });
  const main = h("div.stack", me() ? linkReminder() : welcome(), own, newGame(offered), panel("All games", all.element));
  return h("div.stack", h("h1", "Games"), h("div.with-side", main, h("div.stack", uploadPanel())));
}

function welcome() {
  const reload = () => dispatchEvent(new Event("hashchange"));
  const controls = h("div.row.fields", nameField(), h("button.primary", "Continue"), signInButtons());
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

/** The visitor's games that have not ended. `mine` holds the ids of those that wait for the visitor, which come first. */
async function ownGames(offered, mine, signal) {
  const { games = [] } = me() ? await get("/games", { player: me().id, limit: 50 }, signal) : {};
  const playing = games.filter((game) => !game.finished).sort((a, b) => mine.has(b.id) - mine.has(a.id));
  return playing.length > 0 && panel("Your games", gameList(playing, offered, mine));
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
    fill(details, h("div.row.fields", seats, clock, guestsField()), h("details", h("summary", "Options"), h("div.row.fields", optionFields(kind))));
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
  const { id } = await post("/games", { game: kind.id, ...terms, private: Boolean(values.private) });
  await fillTable(id, 0, kind.seats.map((_, seat) => [seat, values[`seat.${seat}`]]).filter(([, bot]) => bot));
}

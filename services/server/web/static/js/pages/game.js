// Playing or watching a game.

import { call, kinds, post, serverTime } from "../api.js";
import { fill, h, style } from "../dom.js";
import { endingOf, wasCalledOff } from "../endings.js";
import { ensurePlayer, isDirector, me } from "../identity.js";
import { LiveGame } from "../live-game.js";
import { receiptsOf, saveReceipts } from "../receipts.js";
import { BOTS, maySit, sitDown, tableLink } from "../seating.js";
import { ownKey, warnings } from "../signing-notices.js";
import { openTable } from "../tables/index.js";
import { gameContext } from "../tournament/game-context.js";
import { ask, button, clockText, field, listed, panel, select, shareable } from "../widgets.js";

await style("play");

const TICK_MS = 250;
const LOW_MS = 30_000;
const STORY_LENGTH = 60;

export default async function page({ id, signal }) {
  const game = new LiveGame(id, signal);
  await game.load();
  const kind = (await kinds())[game.sight.game];
  const table = await openTable(kind.id, (move) => game.move(move));
  const standing = h("p.standing", { role: "status" });
  const [trouble, refusal] = [h("p.notice", { role: "status" }), h("p.notice.bad.refusal", { role: "alert" })];
  const [waiting, seats, actions] = [h("div"), h("ul.seats.plain"), h("div.row")];
  const story = h("ol.story.plain", { tabindex: 0, "aria-label": "What has happened, latest first" });
  const [alerts, key] = [h("div.stack.tight"), h("div")];
  let drawn = null;

  game.onChange = () => {
    const { sight, names } = game;
    trouble.textContent = game.connected ? "" : "The connection is lost. Trying again: your move is kept.";
    refusal.textContent = game.refusal;
    update(alerts, warnings(game));
    update(key, ownKey(game));
    table.element.ariaBusy = game.sending;
    fill(story, game.steps.slice(-STORY_LENGTH).reverse().filter((step) => step.told).map((step) => h("li", step.told)));
    if (sight === drawn) return;
    drawn = sight;
    standing.textContent = standingOf(sight, names);
    standing.classList.toggle("mine", sight.awaited.includes(sight.seat));
    table.element.hidden = (isWaiting(sight) || wasCalledOff(sight)) && !sight.parent;
    table.show(sight, names);
    const above = isWaiting(sight) ? waitingRoom(game, kind) : backToTournament(sight);
    fill(waiting, above).hidden = !above;
    fill(seats, names.map((_, seat) => seatItem(sight, names, seat)));
    fill(actions, actionsOf(game));
    tick(seats, sight);
  };
  game.onChange();
  game.start();
  const timer = setInterval(() => tick(seats, game.sight), TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));

  const context = gameContext(game.sight, signal);
  const side = h("div.stack", panel(null, seats, actions, key), panel("So far", story));
  const main = h("div.stack.tight", alerts, trouble, waiting, table.element, refusal);
  return h("div.stack", h("div.row.apart", h("h1", kind.title), standing), context, h("div.with-side", main, side));
}

/** Fills an element only if its text changes, so that an alert is read out once and an open fold stays open. */
function update(element, content) {
  const { textContent } = h("div", content);
  if (textContent !== element.textContent) fill(element, content);
  element.hidden = !textContent;
}

const isWaiting = (sight) => !sight.finished && sight.players.includes(null);

function standingOf(sight, names) {
  const named = (seats) => listed(seats.map((seat) => names[seat]));
  if (sight.finished) return endingOf(sight, names);
  if (sight.paused) return "A director has paused the game.";
  if (isWaiting(sight)) return "Waiting for players";
  return sight.awaited.includes(sight.seat) ? "Your turn" : `Waiting for ${named(sight.awaited)}`;
}

/** Links back to the tournament. On a phone the table fills the screen, and the next round may start soon. */
function backToTournament({ finished, tournament, seat, reserved }) {
  const played = seat !== null || reserved?.includes(me()?.id);
  const link = { href: `#/tournaments/${tournament}`, "data-key": "back to tournament" };
  return finished && tournament && played && h("p.notice", h("a", link, "Back to the tournament"), ", where your next table appears.");
}

function waitingRoom(game, kind) {
  const { sight, names, id } = game;
  const sit = async (seat) => {
    if (!(await ensurePlayer())) return;
    await sitDown(id, seat);
    dispatchEvent(new Event("hashchange")); // The stream must be opened anew, for a visitor who had no token before.
  };
  const addBot = (seat) =>
    ask(`A bot for ${kind.seats[seat]}`, "Seat it", field("Bot", select("bot", BOTS)), ({ bot }) => post(`${game.path}/bots`, { bot, seat }));
  const offer = (seat) => {
    if (sight.players[seat]) return h("strong", names[seat]);
    if (sight.reserved) {
      const own = sight.reserved[seat] === me()?.id;
      return own ? button("I am ready", () => sit(seat), { class: "primary" }) : h("span.muted", "not ready yet");
    }
    if (!maySit(sight)) return h("span.muted", "kept for an invited player");
    const key = { "data-key": `seat ${seat}` };
    return sight.seat === null ? button("Sit here", () => sit(seat), { class: "primary", ...key }) : button("Add a bot", () => addBot(seat), key);
  };
  return panel(
    "The game starts when every seat is taken",
    kind.seats.map((name, seat) => h("div.row.apart", h("span", name), offer(seat))),
    sight.reserved && sight.clocks && h("p.muted", "Whoever is not ready when their time runs out forfeits."),
    !sight.reserved && maySit(sight) && shareable("Send this link to the others", tableLink(sight)),
    !sight.reserved && waysOut(game),
  );
}

function waysOut(game) {
  const { sight, path } = game;
  const remove = (route) => call("DELETE", path + route).then(game.refresh);
  const cancel = () => ask("Cancel this table?", "Cancel the table", h("p", "Nobody can sit here afterwards."), () => remove(""), "Keep it");
  const mayCancel = isDirector() || (Boolean(me()) && me().id === sight.creator);
  const buttons = [
    sight.seat !== null && button("Leave the table", () => remove("/seats")),
    mayCancel && button("Cancel the table", cancel, { class: "danger" }),
  ];
  return buttons.some(Boolean) && h("div.row", buttons);
}

function seatItem(sight, names, seat) {
  const [player, awaited] = [sight.players[seat], sight.awaited.includes(seat)];
  return h(
    "li",
    { class: awaited && "awaited" },
    h("span.mark", { role: awaited && "img", "aria-label": awaited ? "to move" : null }, awaited && "▶"),
    h("span.name", player ? h("a", { href: `#/players/${player}`, "data-key": seat }, names[seat]) : names[seat], seat === sight.seat && " (you)"),
    sight.clocks && h("span.clock", { role: "timer" }),
    h("strong", sight.scores[seat]),
  );
}

/** Updates the clocks. Before the start, they show the grace time of the players who are not ready. */
function tick(seats, sight) {
  for (const [seat, clock] of [...seats.querySelectorAll(".clock")].entries()) {
    const running = !sight.paused && (isWaiting(sight) ? !sight.players[seat] : sight.awaited.includes(seat));
    const left = sight.clocks[seat] - (running ? Math.max(0, serverTime() - sight.time) : 0);
    clock.textContent = clockText(left);
    clock.classList.toggle("low", running && left < LOW_MS);
  }
}

function actionsOf(game) {
  const { sight, id } = game;
  const playing = sight.seat !== null && !sight.finished && !isWaiting(sight);
  const resign = async () => (await ask("Give up this game?", "Resign", h("p", "Your side loses."))) && game.move("resign");
  return [
    h("a.button", { href: `#/replay/${id}`, class: sight.finished && "primary", "data-key": "replay" }, sight.finished ? "Replay" : "Look back"),
    sight.tournament && h("a.button", { href: `#/tournaments/${sight.tournament}`, "data-key": "event" }, "Tournament"),
    receiptsOf(id).length > 0 && button("Receipts", () => saveReceipts(id), { title: "Download the host's signed receipts" }),
    playing && button("Resign", resign, { class: "danger" }),
  ];
}

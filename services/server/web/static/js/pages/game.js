// Playing or watching a game.

import { kinds } from "../api.js";
import { focusIn, h, patch, style } from "../dom.js";
import { wasCalledOff } from "../endings.js";
import { me } from "../identity.js";
import { inheritedPast } from "../lineups.js";
import { shownNames } from "../names.js";
import { bar } from "../play/bar.js";
import { clock, isWaiting } from "../play/clocks.js";
import { Coach } from "../play/coach.js";
import { LiveGame } from "../play/live-game.js";
import { Results } from "../play/results.js";
import { story } from "../play/story.js";
import { waitingRoom } from "../play/waiting-room.js";
import { receiptsOf, saveReceipts } from "../signing/receipts.js";
import { ownKey, warnings } from "../signing/warnings.js";
import { openGuide } from "../tables/guide.js";
import { openTable } from "../tables/index.js";
import { gameContext } from "../tournament/game-context.js";
import { ask, button, panel } from "../widgets.js";

await style("play");

const TICK_MS = 250;

export default async function page({ id, signal }) {
  const game = new LiveGame(id, signal);
  await game.load();
  const inherited = await inheritedPast(game.sight, signal);
  const kind = (await kinds())[game.sight.game];
  const guide = await openGuide(kind.id);
  const [coach, results] = [new Coach(game, kind, guide), new Results(game, kind, guide)];
  const table = await openTable(kind.id, (move) => game.move(move), (shown) => coach.advice(shown));
  const [top, above, result] = [h("div.game-bar"), h("div.stack.tight"), h("div.result")];
  const [seats, more, past] = [h("ul.seats.plain"), h("div.stack.tight"), h("div")];
  const stage = h("div.stack.tight.stage", above, result, table.element);
  let told = null;

  const drawStory = (names) => {
    const toTell = `${game.steps.length} ${names}`;
    if (toTell !== told) patch(past, story(game, kind, guide, names));
    told = toTell;
  };
  const drawClocks = () => {
    const names = namesAt(game, kind);
    const refusal = game.refusal && h("span", { class: guide.LOOK }, guide.pictured(game.refusal, game.names, names));
    patch(top, bar(game, kind, names, refusal || null, coach.buttons()));
    patch(seats, names.map((_, seat) => seatItem(game, names, seat)));
  };
  game.onChange = () => {
    const { sight } = game;
    const names = namesAt(game, kind);
    const [hadFocus, wasHidden] = [stage.contains(document.activeElement), result.hidden];
    coach.notice(sight);
    drawClocks();
    patch(above, warnings(game), isWaiting(sight) ? waitingRoom(game, kind, names) : backToTournament(sight)).hidden = !above.firstChild;
    patch(result, results.above(names)).hidden = !result.firstChild;
    patch(more, results.fold(names), h("div.row", actionsOf(game)), ownKey(game));
    drawStory(names);
    table.element.ariaBusy = game.sending;
    table.element.hidden = results.isUnread || ((isWaiting(sight) || wasCalledOff(sight)) && !sight.parent);
    table.show(sight, names, inherited);
    if (result.hidden === wasHidden || !stage.isConnected) return;
    scrollTo(0, 0);
    if (hadFocus) focusIn(result.hidden ? table.element : result);
  };
  game.onChange();
  game.start();
  const timer = setInterval(() => game.sight.clocks && drawClocks(), TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));

  const side = h("div.stack", panel(null, seats, more), panel("So far", past));
  return h("div.stack.tight", top, gameContext(game.sight, signal), h("div.with-side", stage, side));
}

/** The seats' names for the page. The server calls an empty seat by its point of the compass. */
function namesAt({ sight, names }, kind) {
  const isFree = (seat) => !sight.players[seat] && !sight.finished && names[seat] === kind.seats[seat];
  return shownNames(names, sight.players).map((name, seat) => (isFree(seat) ? "An empty seat" : name));
}

/** Links back to the tournament. On a phone the table fills the screen, and the next round may start soon. */
function backToTournament({ finished, tournament, seat, reserved }) {
  const played = seat !== null || reserved?.includes(me()?.id);
  const link = { href: `#/tournaments/${tournament}`, "data-key": "back to tournament" };
  return finished && tournament && played && h("p.notice", h("a", link, "Back to the tournament"), ", where your next table appears.");
}

function seatItem(game, names, seat) {
  const { sight } = game;
  const [player, awaited] = [sight.players[seat], sight.awaited.includes(seat)];
  return h(
    "li",
    { class: awaited && "awaited" },
    h("span.mark", { role: awaited && "img", "aria-label": awaited ? "to move" : null }, awaited && "▶"),
    h("span.name", player ? h("a", { href: `#/players/${player}`, "data-key": seat }, names[seat]) : names[seat], seat === sight.seat && " (you)"),
    clock(game, seat),
    h("strong", sight.scores[seat]),
  );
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

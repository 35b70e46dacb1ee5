// The signed-in player's own stream. It shows their rulings above every page, until each is marked as read.
// It also dispatches the events "turn" and "ruling" on the window, for the page that is open.

import { fill, h } from "./dom.js";
import { me } from "./identity.js";
import { readStored, writeStored } from "./storage.js";
import { follow } from "./stream/shared.js";
import { button } from "./widgets.js";

const REMEMBERED = 200;

const rulings = new Map();
let listening = null;

const readKey = () => `rulings-read.${me()?.id}`;
const read = () => readStored(readKey()) ?? [];

export function showNotices() {
  for (const event of ["identity", "hashchange"]) addEventListener(event, listen);
  addEventListener("storage", draw);
  listen();
}

function listen() {
  const wanted = !/^#\/sign-in|\/projector/.test(location.hash);
  const player = wanted ? me()?.id : undefined;
  if (player === listening?.player) return;
  listening?.connection.abort();
  rulings.clear();
  draw();
  listening = player ? { player, connection: new AbortController() } : null;
  if (!listening) return;
  const onEvents = () => dispatchEvent(new Event("turn"));
  follow("me", { signal: listening.connection.signal, onEvents, named: { ruling: heard } });
}

function heard(ruling) {
  rulings.set(`${ruling.tournament}.${ruling.n}`, ruling);
  draw();
  dispatchEvent(new Event("ruling"));
}

function draw() {
  const done = new Set(read());
  fill(document.getElementById("notices"), [...rulings].filter(([key]) => !done.has(key)).reverse().map(notice));
}

function notice([key, { tournament, title, told, reason, next_game: game }]) {
  const markRead = () => {
    writeStored(readKey(), [...read(), key].slice(-REMEMBERED));
    draw();
  };
  const [href, label] = game ? [`#/games/${game}`, "Go to the game"] : [`#/tournaments/${tournament}`, "See the tournament"];
  return h(
    "div.notice.row.apart",
    h("div", h("p", h("strong", `A ruling in ${title || "your tournament"}: `), told), h("p", `Reason: ${reason}`)),
    h("div.row", h("a.button.primary", { href, "data-key": key }, label), button("I have read it", markRead)),
  );
}

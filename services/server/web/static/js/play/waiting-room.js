// A table before its start: taking a seat, seating a bot, and leaving.

import { call, post } from "../api.js";
import { h } from "../dom.js";
import { ensurePlayer, isDirector, me } from "../identity.js";
import { BOTS, seatLabel } from "../names.js";
import { maySit, sitDown, tableLink } from "../seating.js";
import { ask, button, field, panel, select, shareable } from "../widgets.js";

export function waitingRoom(game, kind, names) {
  const { sight, id } = game;
  const sit = async (seat) => {
    if (!(await ensurePlayer())) return;
    await sitDown(id, seat);
    dispatchEvent(new Event("hashchange")); // The stream must be opened anew, for a visitor who had no token before.
  };
  const addBot = (seat) =>
    ask("Add a bot", "Seat it", field("Bot", select("bot", BOTS)), ({ bot }) => post(`${game.path}/bots`, { bot, seat }));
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
    kind.seats.map((_, seat) => h("div.row.apart", h("span", seatLabel(kind, seat, sight.seat)), offer(seat))),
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

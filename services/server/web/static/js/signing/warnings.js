// What the playing page says about the player's key and the host's receipts.

import { h } from "../dom.js";
import { button, shareable } from "../widgets.js";
import { isSupported } from "./ed25519.js";
import { pinKey, pinnedKey } from "./host-key.js";

const WHY_NO_KEY = isSecureContext ? "This browser cannot keep a key" : "This address is not HTTPS, so the browser cannot use a key";
const LOCKED_OUT =
  "Your seat signs its moves, so you cannot move here. Play on your other device, or open the host's https address in a current browser.";

/** The warnings to show above the table. */
export function warnings(game) {
  const { fault, newKey } = game.checker;
  const warning = (...parts) => h("div.notice.bad.stack.tight.keys", { role: "alert" }, parts);
  const choice = (label, action) => h("div", button(label, () => (action(), game.onChange())));
  return [
    fault &&
      warning(
        h("p", h("strong", "A receipt from the host failed its check. "), fault, " Download your receipts, and tell a director."),
        game.isHalted && choice("Play on anyway", () => (game.playsOn = true)),
      ),
    newKey &&
      newKey !== pinnedKey() &&
      warning(
        h("p", h("strong", "The host's key has changed. "), `It was ${pinnedKey()}, and it is now ${newKey}. Ask a director whether that is right.`),
        choice("Trust the new key", () => pinKey(newKey)),
      ),
    game.seatKey && !game.device && !game.sight.finished && warning(h("p", WHY_NO_KEY, ". ", LOCKED_OUT)),
  ].filter(Boolean);
}

/** The player's public key, or why there is none. */
export function ownKey({ sight, seatKey, device }) {
  const note = (...words) => h("p.small.muted", words);
  if (sight.seat === null) return null;
  if (!seatKey) {
    const why = sight.keys ? (device ? "Your seat was taken without a key" : WHY_NO_KEY) : "This game was opened without keys";
    return note(`Your moves are not signed. ${why}.`, !isSupported && " The signatures of the host's receipts are not checked either.");
  }
  return (
    device &&
    h(
      "details",
      h("summary", "Your key"),
      shareable("This device's public key", device.publicKey),
      seatKey === device.publicKey
        ? note("It signs your moves, and an audit of this game prints it. If the audit does not, the game was rewritten.")
        : note("Your seat has another key now. If you have not played on another device, tell a director."),
    )
  );
}

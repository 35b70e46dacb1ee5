// The page that a QR code or a sign-in link opens. An entrant goes straight to their table in that tournament.

import { get } from "../api.js";
import { h } from "../dom.js";
import { holderOf, me, setPlayer, tokenIn } from "../identity.js";
import { button, panel } from "../widgets.js";

export default async function page({ query }) {
  // The token should not stay in the address bar or the history, unless "Try again" needs it.
  const clearAddress = () => history.replaceState(null, "", "#/");
  const player = await holderOf(tokenIn(location.hash)).catch((error) => {
    if (!error.transient) clearAddress();
    throw error;
  });
  clearAddress();
  const signIn = () => enter(player, query.get("to") ?? "/");
  if (me() && me().id !== player.id) return question(player, signIn);
  await signIn();
  return h("p", "Signing in…");
}

function question(player, signIn) {
  const [own, other] = [me(), player].map(({ name }) => name || "an unnamed player");
  return panel(
    null,
    h("h1", "Sign in as somebody else?"),
    h("p", `You are signed in as ${own}. This link is for another account, that of ${other}.`),
    h("p", "If you switch, this browser keeps both. Your name at the top leads to the way back."),
    h("div.row", button(`Stay ${own}`, () => go("/"), { class: "primary" }), button(`Switch to ${other}`, signIn)),
  );
}

async function enter(player, to) {
  setPlayer({ ...player, linkKept: true });
  const turns = to.startsWith("/tournaments/") ? await get("/me/turns") : [];
  const turn = turns.find(({ tournament }) => tournament === to.split("/")[2]);
  go(turn ? `/games/${turn.id}` : to);
}

function go(path) {
  if (path === "/") dispatchEvent(new Event("hashchange"));
  else location.replace(`#${path}`);
}

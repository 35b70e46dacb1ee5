// The page that a QR code or a sign-in link opens. An entrant goes straight to their table in that tournament.

import { get } from "../api.js";
import { h } from "../dom.js";
import { signIn } from "../identity.js";

export default async function page({ query }) {
  history.replaceState(null, "", "#/"); // The token should not stay in the address bar or the history.
  await signIn(query.get("token") ?? "");
  const to = query.get("to") ?? "/";
  const turns = to.startsWith("/tournaments/") ? await get("/me/turns") : [];
  const turn = turns.find(({ tournament }) => tournament === to.split("/")[2]);
  const path = turn ? `/games/${turn.id}` : to;
  if (path === "/") dispatchEvent(new Event("hashchange"));
  else location.replace(`#${path}`);
  return h("p", "Signing in…");
}

// Who is at this browser.

import { call, post } from "./api.js";
import { h } from "./dom.js";
import { recall, remember } from "./memory.js";
import { ask, field } from "./widgets.js";

/** {id, name, role, token}, or null. */
export const me = () => recall("me");
export const isDirector = () => me()?.role === "director";

/** The token is in the fragment, which a browser never sends. */
export const signInLink = (token, to = "/") => `${location.origin}/#/sign-in?${new URLSearchParams({ token, to })}`;

export async function signIn(token) {
  become({ ...(await call("GET", "/me", { headers: { Authorization: `Bearer ${token}` } })), token });
}

export const signUp = async (name) => signIn((await post("/players", { name })).token);
export const signOut = () => become(null);

export const nameField = () =>
  field("Your name", h("input", { name: "name", required: true, maxlength: 64, autocomplete: "nickname" }));

/** Asks for a name if there is none yet. Says whether somebody is signed in now. */
export async function ensurePlayer() {
  return me() !== null || ask("Choose a name", "Continue", nameField(), ({ name }) => signUp(name));
}

export function become(player) {
  remember("me", player);
  dispatchEvent(new Event("identity"));
}

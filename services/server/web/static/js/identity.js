// Tracks which player is signed in at this browser.

import { call, post } from "./api.js";
import { h } from "./dom.js";
import { readStored, writeStored } from "./storage.js";
import { ask, field } from "./widgets.js";

/** The signed-in player as {id, name, role, token}, or null. */
export const me = () => readStored("me");
export const isDirector = () => me()?.role === "director";

/** A link that signs a player in. The token is in the fragment, which a browser never sends. */
export const signInLink = (token, to = "/") => `${location.origin}/#/sign-in?${new URLSearchParams({ token, to })}`;

export async function signIn(token) {
  setPlayer({ ...(await call("GET", "/me", { headers: { Authorization: `Bearer ${token}` } })), token });
}

export const signUp = async (name) => signIn((await post("/players", { name })).token);
export const signOut = () => setPlayer(null);

export const nameField = () =>
  field("Your name", h("input", { name: "name", required: true, maxlength: 64, autocomplete: "nickname" }));

/** Asks for a name if there is none yet. Says whether somebody is signed in now. */
export async function ensurePlayer() {
  return me() !== null || ask("Choose a name", "Continue", nameField(), ({ name }) => signUp(name));
}

export function setPlayer(player) {
  writeStored("me", player);
  dispatchEvent(new Event("identity"));
}

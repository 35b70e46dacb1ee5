// Tracks which player is signed in at this browser. A token is the only way to an account, so none is ever overwritten.

import { call, get } from "./api.js";
import { h } from "./dom.js";
import { randomHex, readStored, writeStored } from "./storage.js";
import { callCarefully } from "./confirmation.js";
import { ask, field } from "./widgets.js";

/**
 * The signed-in player as {id, name, role, token}, or null. `linkKept` says that they have their sign-in link elsewhere too.
 * `nextToken` is the token that this browser has asked for, while it does not know the answer.
 */
export const me = () => readStored("me");
export const isDirector = () => me()?.role === "director";

/** The players who were signed in here until another took their place. */
export const otherAccounts = () => readStored("other-accounts") ?? [];
const forgetAccount = (id) => writeStored("other-accounts", otherAccounts().filter((each) => each.id !== id));

/** A link that signs a player in. The token is in the fragment, which a browser never sends. */
export const signInLink = (token, to = "/") => `${location.origin}/#/sign-in?${new URLSearchParams({ token, to })}`;

export const newToken = () => `dk${randomHex()}${randomHex()}`;

/** Finds the token in what was pasted: a sign-in link, or a token with anything around it, such as quotes. */
export function tokenIn(text) {
  const token = text.match(/[?&]token=([\w-]+)/)?.[1] ?? text.match(/[\w-]{40,}/)?.[0];
  if (!token) throw new Error("This is not a whole sign-in link, and not a token. Copy all of it, and try again.");
  return token;
}

/** Asks the server whose token this is, and signs nobody in. */
export async function holderOf(token) {
  return { ...(await call("GET", "/me", { headers: { Authorization: `Bearer ${token}` } })), token };
}

/** The token is chosen and stored first, so that trying again after a lost answer gives the same player. */
export async function signUp(name) {
  const earlier = readStored("sign-up");
  const token = earlier?.name === name ? earlier.token : newToken();
  writeStored("sign-up", { name, token });
  await callCarefully("POST", "/players", { body: { name }, headers: { "New-Token": token } });
  setPlayer(await holderOf(token));
  writeStored("sign-up", null);
}

export const signOut = () => store(null);

export function setPlayer(player) {
  const before = me();
  if (before && before.id !== player.id) writeStored("other-accounts", [before, ...otherAccounts()]);
  forgetAccount(player.id);
  store(player);
}

/** Changes what is known of a player, if that player is still the one who is signed in. */
export function updatePlayer(id, fields) {
  if (me()?.id === id) store({ ...me(), ...fields });
}

/** Fetches the player's name and role, which may have changed. */
export async function refreshPlayer() {
  const player = await get("/me");
  updatePlayer(player.id, player);
}

export const nameField = () =>
  field("Your name", h("input", { name: "name", required: true, maxlength: 64, autocomplete: "nickname" }));

/** Asks for a name if there is none yet. Says whether somebody is signed in now. */
export async function ensurePlayer() {
  return me() !== null || ask("Choose a name", "Continue", nameField(), ({ name }) => signUp(name));
}

function store(player) {
  writeStored("me", player);
  dispatchEvent(new Event("identity"));
}

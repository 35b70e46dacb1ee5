// What players can do to their own name and token.

import { call } from "./api.js";
import { h } from "./dom.js";
import { holderOf, me, nameField, newToken, otherAccounts, refreshPlayer, setPlayer, signInLink, signOut, tokenIn, updatePlayer } from "./identity.js";
import { callCarefully } from "./confirmation.js";
import { ask, button, field, inform, panel, shareable, toast } from "./widgets.js";

const EASILY_LOST = "Only this browser knows you, and it can forget. Safari does so after seven days without a visit.";

const ownLink = () => shareable("Your sign-in link", signInLink(me().token));
const ownPath = () => `/players/${me().id}`;
const redrawing = (action) => async () => (await action()) && dispatchEvent(new Event("hashchange"));

export function accountPanel() {
  return panel(
    "Your account",
    linkReminder(),
    h(
      "div.row",
      button("Rename", redrawing(rename)),
      button("Erase my name", redrawing(eraseName)),
      button("Use another device", showLink),
      button("Replace my token", redrawing(replaceToken)),
      switchButtons(),
      button("Sign out", redrawing(leave), { class: "danger" }),
    ),
  );
}

/** The ways back to an account, for a visitor who is not signed in. */
export const signInButtons = () => [button("I have a link or a token", redrawing(signIn)), switchButtons()];

/** Asks the player to keep their sign-in link, until they say that they have. */
export function linkReminder() {
  if (!me() || me().linkKept) return null;
  const keep = async () => {
    const advice = h("p", "Send it to yourself, or put it with your passwords. Whoever has it can play as you.");
    if (await ask("Keep your sign-in link", "I have kept it", [advice, ownLink()], () => updatePlayer(me().id, { linkKept: true }), "Later")) {
      reminder.remove();
    }
  };
  const reminder = h("div.notice.row.apart", h("p", EASILY_LOST), button("Keep my sign-in link", keep));
  return reminder;
}

function switchButtons() {
  const switchTo = (player) => {
    setPlayer(player);
    location.hash = "#/";
    return true;
  };
  return otherAccounts().map((player) => button(`Switch to ${player.name || "an unnamed player"}`, redrawing(() => switchTo(player))));
}

function signIn() {
  const pasted = field("Your sign-in link or token", h("input", { name: "pasted", type: "password", required: true }));
  return ask("Sign in", "Sign in", pasted, async (values) => setPlayer({ ...(await holderOf(tokenIn(values.pasted))), linkKept: true }));
}

function rename() {
  const name = nameField();
  name.control.value = me().name;
  return ask("Change your name", "Save", name, async (body) => {
    await callCarefully("PUT", `${ownPath()}/name`, { body });
    await refreshPlayer();
  });
}

function eraseName() {
  const effect = h("p", "Your games and ratings stay, without your name. Records that were downloaded keep it.");
  return ask("Erase your name?", "Erase", effect, async () => {
    await call("DELETE", `${ownPath()}/name`);
    await refreshPlayer();
  });
}

function showLink() {
  const advice = h("p", "Open this link there. Whoever has it can play as you and see your cards.");
  return inform("Sign in on another device", advice, ownLink());
}

/** The new token is stored before it is asked for. If the answer is lost, it is used once the old one is refused. */
function replaceToken() {
  const effect = h("p", "Your old sign-in links stop working, and your other devices are signed out. This one stays.");
  return ask("Replace your token?", "Replace", effect, async () => {
    const { id, nextToken = newToken() } = me();
    updatePlayer(id, { nextToken });
    await call("POST", `${ownPath()}/token`, { headers: { "New-Token": nextToken } });
    updatePlayer(id, { token: nextToken, nextToken: undefined, linkKept: false });
    toast("Your token is replaced.");
  });
}

function leave() {
  const warning = h("p.notice", "Your token is the only way back. Keep this link, which holds it.");
  return ask("Sign out?", "Sign out", [warning, ownLink()], signOut);
}

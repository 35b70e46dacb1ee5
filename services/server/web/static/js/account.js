// What players can do to their own name and token.

import { call, post, put } from "./api.js";
import { h } from "./dom.js";
import { setPlayer, me, nameField, signIn, signInLink, signOut } from "./identity.js";
import { ask, button, panel, shareable, toast } from "./widgets.js";

const ownLink = () => shareable("Your sign-in link", signInLink(me().token));
const ownPath = () => `/players/${me().id}`;

export function accountPanel() {
  const changing = (action) => async () => (await action()) && dispatchEvent(new Event("hashchange"));
  return panel(
    "Your account",
    h(
      "div.row",
      button("Rename", changing(rename)),
      button("Erase my name", changing(eraseName)),
      button("Use another device", showLink),
      button("Replace my token", replaceToken),
      button("Sign out", changing(leave), { class: "danger" }),
    ),
  );
}

function rename() {
  const name = nameField();
  name.control.value = me().name;
  return ask("Change your name", "Save", name, async (values) => {
    await put(`${ownPath()}/name`, values);
    await signIn(me().token);
  });
}

function eraseName() {
  const effect = h("p", "Your games and ratings stay, without your name. Records that were downloaded keep it.");
  return ask("Erase your name?", "Erase", effect, async () => {
    await call("DELETE", `${ownPath()}/name`);
    await signIn(me().token);
  });
}

function showLink() {
  const advice = h("p", "Open this link there. Whoever has it can play as you and see your cards.");
  return ask("Sign in on another device", "Done", [advice, ownLink()]);
}

function replaceToken() {
  const effect = h("p", "Your old sign-in links stop working, and your other devices are signed out. This one stays.");
  return ask("Replace your token?", "Replace", effect, async () => {
    setPlayer({ ...me(), token: (await post(`${ownPath()}/token`)).token });
    toast("Your token is replaced.");
  });
}

function leave() {
  const warning = h("p.notice", "Your token is the only way back. Keep this link, which holds it.");
  return ask("Sign out?", "Sign out", [warning, ownLink()], signOut);
}

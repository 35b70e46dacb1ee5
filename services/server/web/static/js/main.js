// The router. A page is a module in pages/ whose default export takes {id, rest, query, signal} and returns its content.
// `signal` aborts when the visitor leaves.

import { fill, h } from "./dom.js";
import { me, refreshPlayer, signOut } from "./identity.js";
import { showNotices } from "./notices.js";
import { storageKey } from "./storage.js";
import { sendUnsent } from "./tournament/outbox.js";
import { acceptDrops } from "./upload.js";
import { button, panel, toast } from "./widgets.js";

// A section's page without an id, and with one: #/games/ID/…
const SECTIONS = {
  "": ["lobby"],
  "sign-in": ["sign-in"],
  games: ["lobby", "game"],
  replay: ["lobby", "replay"],
  tournaments: ["tournaments", "tournament"],
  seasons: ["seasons", "season"],
  stats: ["stats"],
  players: ["stats", "player"],
};

const main = document.getElementById("page");
let visit = null;
let shownPlayer = null;

async function show() {
  visit?.abort();
  const { signal } = (visit = new AbortController());
  const [path, search] = location.hash.slice(2).split("?");
  const [section, id, ...rest] = path.split("/").map(encodeURIComponent);
  const name = Object.hasOwn(SECTIONS, section) && SECTIONS[section][id ? 1 : 0];
  let content;
  try {
    if (!name) throw new Error("There is no such page.");
    const { default: page } = await import(`./pages/${name}.js`);
    content = await page({ id, rest, query: new URLSearchParams(search), signal });
  } catch (error) {
    content = panel(null, h("h1", "This cannot be shown"), h("p", error.message), h("div", button("Try again", show)));
  }
  if (signal.aborted) return;
  closeDialogs();
  fill(main, content).focus({ preventScroll: true });
  scrollTo(0, 0);
  document.title = [main.querySelector("h1")?.textContent, "decklog"].filter(Boolean).join(" · ");
  for (const link of document.querySelectorAll(".site nav a")) link.ariaCurrent = link.hash === `#/${section}` ? "page" : null;
}

function showIdentity() {
  const player = me();
  shownPlayer = player?.id;
  Object.assign(document.getElementById("me"), { hidden: !player, textContent: player?.name || "Your page", href: `#/players/${player?.id}` });
}

/** Another tab may have signed in or out. What was drawn for the player before goes at once, even with no connection. */
function followOtherTabs() {
  const isAnother = me()?.id !== shownPlayer;
  dispatchEvent(new Event("identity"));
  if (!isAnother) return;
  closeDialogs();
  fill(main);
  show();
}

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

addEventListener("hashchange", show);
addEventListener("storage", ({ key }) => (key === null || key === storageKey("me")) && followOtherTabs());
addEventListener("pageshow", ({ persisted }) => persisted && followOtherTabs());
addEventListener("identity", showIdentity);
addEventListener("identity", sendUnsent);
addEventListener("token-refused", () => {
  if (!me()) return;
  signOut();
  toast("You have been signed out: your token was replaced.");
  show();
});

acceptDrops();
showIdentity();
sendUnsent();
if (me() && !location.hash.startsWith("#/sign-in")) await refreshPlayer().catch(() => {});
showNotices();
show();

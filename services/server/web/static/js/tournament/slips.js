// Slips to print and cut, each with the code that signs one person in.
// The host shows a token once, so this tab of the browser keeps them until it is closed or told to forget.

import { call, coalesced, get, withRetries, post } from "../api.js";
import { h, svg } from "../dom.js";
import { me, signInLink } from "../identity.js";
import { readStored, writeStored } from "../storage.js";
import { ask, button, panel, toast } from "../widgets.js";
import { checkbox, confirmed, heading, input, nothingYet } from "./parts.js";

const MARGIN = 4;
const LOOPBACK = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;
const codes = new Map();
const watched = new WeakSet();

const kept = (tournament) => readStored(`slips.${tournament.id}`, sessionStorage) ?? [];
const keep = (tournament, people) => writeStored(`slips.${tournament.id}`, people, sessionStorage);
const address = () => readStored("address", sessionStorage) ?? location.origin;

export function keepSlips(tournament, people) {
  const fresh = people.filter(({ token }) => token);
  keep(tournament, [...kept(tournament).filter((old) => !fresh.some(({ player }) => player === old.player)), ...fresh]);
}

export function unprinted(tournament) {
  const link = h("a", { href: tournament.link("slips"), "data-key": "slips" }, "Print the slips");
  const why = " before you close this tab: their codes are kept only here.";
  return kept(tournament).length > 0 && h("p.notice.no-print", link, why);
}

/** An entrant's players, as slips name them. A director's own code is not replaced here, which would sign them out. */
export const holders = ({ name: team, players }) =>
  players.filter(({ id }) => id !== me().id).map(({ id, name }) => ({ player: id, name, team: players.length > 1 ? team : null }));

/** Forgets the codes that have been replaced since, in another tab or anywhere else. Says whether there were any. */
async function forgetReplaced(tournament) {
  const replaced = new Set();
  for (const { token } of kept(tournament)) {
    const headers = { Authorization: `Bearer ${token}` };
    await withRetries((signal) => call("GET", "/me", { headers, signal }), tournament.signal).catch((error) => {
      if (error.status !== 401) throw error;
      replaced.add(token);
    });
  }
  keep(tournament, kept(tournament).filter(({ token }) => !replaced.has(token)));
  return replaced.size > 0;
}

/** Checks the codes when the tab is opened, and whenever the visitor comes back to its window. */
async function watchCodes(tournament) {
  if (watched.has(tournament)) return;
  watched.add(tournament);
  const check = coalesced(async () => (await forgetReplaced(tournament)) && tournament.refresh());
  addEventListener("focus", check, { signal: tournament.signal });
  await forgetReplaced(tournament);
}

async function printSlips(tournament) {
  if (!(await forgetReplaced(tournament))) return print();
  toast("Some codes have been replaced, so their slips are gone. Look at the rest, and print again.");
  await tournament.refresh();
}

export function replaceCodes(tournament, people, { ticked = () => people.length === 1 } = {}) {
  const boxes = people.map(({ player, name }) => checkbox(name, player, { checked: ticked(player) }));
  const tickAll = () => boxes.forEach((box) => (box.querySelector("input").checked = true));
  const parts = [
    h("p", "Their old codes stop working. For anybody in the middle of a game, this is logged as a look at it."),
    boxes,
    people.length > 1 && h("div", button("Tick everybody", tickAll, { class: "slim" })),
  ];
  return ask("New codes", "Make the codes", parts, async (values) => {
    const chosen = people.filter(({ player }) => player in values);
    if (!chosen.length) throw new Error("Tick whoever needs a code.");
    for (const person of chosen) keepSlips(tournament, [{ ...person, token: (await post(`/players/${person.player}/token`)).token }]);
    location.hash = tournament.link("slips", chosen.length === 1 && { player: chosen[0].player });
    tournament.refresh();
  });
}

/** Finds who has no slip: existing players, and anybody entered on the command line or in another tab. */
function withoutSlips(tournament) {
  const made = new Set(kept(tournament).map(({ player }) => player));
  const missing = tournament.sight.entrants.filter(({ withdrawn }) => !withdrawn).flatMap(holders).filter(({ player }) => !made.has(player));
  // Whoever has checked in, or is in a tournament that has begun, may be using their code now.
  const { status, entrants } = tournament.sight;
  const here = new Set(entrants.flatMap(({ players }) => players).filter((each) => each.checked_in).map(({ id }) => id));
  const ticked = (player) => status === "entering" && !here.has(player);
  const offer = async () => {
    const known = await Promise.all(missing.map(({ player }) => get(`/players/${player}`)));
    const people = missing.filter((_, index) => known[index].role !== "bot");
    return people.length ? replaceCodes(tournament, people, { ticked }) : toast("Bots need no code.");
  };
  const text = `No slip is kept here for ${missing.length} of the players. A code from earlier still works, but cannot be shown again.`;
  return tournament.directed && missing.length > 0 && h("div.no-print", panel(null, h("p", text), h("div", button("New codes for them", offer))));
}

export async function slips(tournament, query) {
  await watchCodes(tournament);
  const people = kept(tournament).filter(({ player }) => !query.has("player") || player === query.get("player"));
  if (!people.length) return withoutSlips(tournament) || nothingYet("Whoever you enter gets a slip here.");
  const drawn = [];
  for (const person of people) drawn.push(await slip(tournament, person));
  const forget = () =>
    confirmed("Forget the codes?", "Forget", "The printed ones go on working, but cannot be printed again.", () => {
      keep(tournament, null);
      codes.clear();
      tournament.refresh();
    });
  const tools = [
    button("Print", () => printSlips(tournament), { class: "primary" }),
    button("Change the address", () => changeAddress(tournament)),
    button("Forget the codes", forget),
  ];
  const unreachable = LOOPBACK.test(new URL(address()).hostname);
  const warning = `Phones cannot reach ${address()}. Start “decklog serve --lan”, and change the address to the one that it prints.`;
  const advice = "Hand each person their own: whoever scans it plays as them.";
  const notes = [unreachable && h("p.notice.bad", warning), h("p.muted", advice)];
  return [h("div.no-print", panel(null, heading("Slips", tools), notes)), withoutSlips(tournament), h("ul.slips.plain", drawn)];
}

function changeAddress(tournament) {
  const shape = { type: "url", required: true, pattern: "https?://.+" };
  const url = input("Where phones find this host", "url", { ...shape, value: address() });
  return ask("The address on the slips", "Use it", url, (values) => {
    writeStored("address", new URL(values.url).origin, sessionStorage);
    tournament.refresh();
  });
}

async function slip(tournament, { name, team, token }) {
  const text = address() + signInLink(token, tournament.path).slice(location.origin.length);
  if (!codes.has(text)) {
    const { rows } = await withRetries((signal) => call("POST", "/qr-codes", { body: { text }, signal }), tournament.signal);
    codes.set(text, rows);
  }
  const hint = h("p.small", `${tournament.sight.title}: scan to find your table.`);
  const words = h("div", h("h3", name), team && h("p", team), hint);
  return h("li", qrCode(codes.get(text), `The code of ${name}`), words, h("code", text));
}

function qrCode(rows, label) {
  const size = rows.length + 2 * MARGIN;
  const run = (y) => ({ index, 0: { length } }) => `M${index + MARGIN} ${y + MARGIN}h${length}v1h-${length}z`;
  const d = rows.flatMap((row, y) => [...row.matchAll(/1+/g)].map(run(y))).join("");
  const frame = { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label, "shape-rendering": "crispEdges" };
  return svg("svg", frame, svg("rect", { width: size, height: size, fill: "#fff" }), svg("path", { d, fill: "#000" }));
}

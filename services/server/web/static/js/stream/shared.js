// Shares one stream between all the tabs of a browser, which has only six connections to a host.
//
// Each tab in sight announces what it follows. The one that has been in sight the longest holds the stream, and passes its
// events on. A hidden tab takes no part, since the browser may freeze it, and catches up when it is shown.
// Web Locks would elect the holder more simply, but a page on plain HTTP has none.

import { randomHex } from "../storage.js";
import { readStream } from "./connection.js";

const ANNOUNCE_MS = 2000;
const GONE_MS = 5000;
// Long enough to hear from the other tabs, and for a new page to say all that it follows.
const SETTLE_MS = 50;
const MOST_TOPICS = 32;

const channel = new BroadcastChannel("decklog.stream");
const ownTab = randomHex();
const followers = new Set();
/** The other tabs in sight, by id, each as {tab, since, places, heard}. A place is a follower's {id, topic, after}. */
const peers = new Map();
let since = document.hidden ? null : Date.now();
let held = null;
let settling = null;

/**
 * Follows a topic of the stream, with no gap and no double, and resolves when it ends or `signal` aborts.
 * `onEvents` gets the topic's events. Any other event goes to its handler in `named`.
 */
export function follow(topic, { after = -1, signal, onEvents, named = {}, onLive = () => {} }) {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve();
    const end = () => {
      if (followers.delete(follower)) changed();
      resolve();
    };
    const follower = { id: randomHex(), topic, after, onEvents, named, onLive, end };
    signal.addEventListener("abort", end);
    followers.add(follower);
    changed();
  });
}

function presence() {
  const places = since ? [...followers].map(({ id, topic, after }) => ({ id, topic, after })) : [];
  return { tab: ownTab, since, places };
}

function changed() {
  channel.postMessage({ presence: presence() });
  settling ??= setTimeout(elect, SETTLE_MS);
}

function meet(peer) {
  const isNew = peers.get(peer.tab)?.since !== peer.since;
  if (peer.since) peers.set(peer.tab, { ...peer, heard: Date.now() });
  else peers.delete(peer.tab);
  if (isNew && peer.since && since) changed();
  else settling ??= setTimeout(elect, SETTLE_MS);
}

function tabsInSight() {
  const tabs = [presence(), ...[...peers.values()].filter(({ heard }) => Date.now() - heard < GONE_MS)];
  return tabs.filter((each) => each.since).sort((a, b) => a.since - b.since || a.tab.localeCompare(b.tab));
}

const allPlaces = () => tabsInSight().flatMap(({ places }) => places);

/** Opens, keeps or closes this tab's connection. It serves a fixed set of followers, so a new one needs a new connection. */
function elect() {
  settling = null;
  const served = tabsInSight()[0]?.tab === ownTab ? allPlaces().map(({ id }) => id) : [];
  if (`${served}` === `${held?.served ?? []}`) return;
  held?.connection.abort();
  held = served.length ? { served, connection: new AbortController() } : null;
  if (!held) return;
  const share = (news) => {
    channel.postMessage({ served, ...news });
    deliver({ served, ...news });
  };
  readStream({ topics, signal: held.connection.signal, onEvents: (events) => share({ events }), onLive: (live) => share({ live }) });
}

/** Asks for each topic from the place of the follower that is furthest behind. */
function topics() {
  const earliest = new Map();
  for (const { topic, after } of allPlaces()) earliest.set(topic, Math.min(after, earliest.get(topic) ?? after));
  return [...earliest].slice(0, MOST_TOPICS).map(([topic, after]) => (after < 0 ? topic : `${topic}:${after}`)).join();
}

function deliver({ served, live, events }) {
  for (const follower of [...followers].filter(({ id }) => served.includes(id))) {
    try {
      if (events) hand(follower, events);
      else follower.onLive(live);
    } catch (error) {
      reportError(error); // One follower's fault must not cut off the others.
    }
  }
}

function hand(follower, events) {
  const { topic, after, named } = follower;
  for (const { name, data } of events) named[name]?.(data);
  // A step has a number `n`, and a turn has none.
  const news = events.filter(({ name, data }) => name === topic && (data.n ?? Infinity) > after).map(({ data }) => data);
  follower.after = news.at(-1)?.n ?? after;
  if (news.length) follower.onEvents(news);
  if (events.some(({ name, data }) => name === "end" && data === topic)) follower.end();
}

function setInSight(inSight) {
  since = inSight ? (since ?? Date.now()) : null;
  // A follower that is away misses events. With a new id, it is served only by a connection that begins at its place.
  if (!inSight) for (const follower of followers) follower.id = randomHex();
  changed();
  if (!inSight) elect(); // A phone may freeze the tab before any timer runs.
}

channel.onmessage = ({ data }) => (data.presence ? meet(data.presence) : deliver(data));
addEventListener("visibilitychange", () => setInSight(!document.hidden));
addEventListener("pagehide", () => setInSight(false));
addEventListener("pageshow", ({ persisted }) => persisted && setInSight(!document.hidden));
setInterval(() => since && changed(), ANNOUNCE_MS);

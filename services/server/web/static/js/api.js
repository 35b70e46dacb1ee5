// The public API, which is all that this page uses. The token travels in a header, never in a URL.

import { readStored } from "./storage.js";
import { progressToast, save } from "./widgets.js";

const RETRY_MS = 1000;
const POLL_MS = 1000;
const PATIENCE_MS = 15_000;
// The server sends a heartbeat every ten seconds, so a longer silence is a connection that died unnoticed.
const SILENCE_MS = 25_000;

export class Problem extends Error {
  constructor(status, code, detail) {
    super(detail);
    Object.assign(this, { status, code });
  }

  /** Whether the same request may succeed later. */
  get transient() {
    return this.status === 0 || this.status === 429 || this.status > 501;
  }
}

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

let skew = 0;

/** The server's time, estimated from its responses. A phone's own clock may be minutes off. */
export const serverTime = () => Date.now() + skew;

/** Sends a request and returns the raw response. A Blob is sent as it is, and any other body as JSON. */
export async function request(method, path, { body, query = {}, headers = {}, signal } = {}) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value != null && value !== ""));
  const token = readStored("me")?.token;
  const isJson = body !== undefined && !(body instanceof Blob);
  let response;
  try {
    response = await fetch(`/v1${path}${`${search}` && `?${search}`}`, {
      method,
      signal,
      body: isJson ? JSON.stringify(body) : body,
      headers: {
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(isJson && { "Content-Type": "application/json" }),
        ...headers,
      },
    });
  } catch (error) {
    throw error.name === "AbortError" ? error : unreachable();
  }
  const off = Date.parse(response.headers.get("Date")) - Date.now();
  skew = Math.abs(off) > 3000 ? off + 1000 : 0; // The header is up to two seconds old.
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({ detail: "The server is not answering." }));
  if (response.status === 401 && token && !headers.Authorization) dispatchEvent(new Event("token-refused"));
  throw new Problem(response.status, problem.code, problem.detail);
}

const unreachable = () => new Problem(0, "unreachable", "The server is out of reach.");

const jsonOf = (response) => response.json().catch(() => Promise.reject(unreachable()));

export const call = (method, path, options) => request(method, path, options).then(jsonOf);

export const get = (path, query, signal) => call("GET", path, { query, signal });
export const post = (path, body = {}) => call("POST", path, { body });
export const put = (path, body) => call("PUT", path, { body });

/** Retries `attempt`, which must be safe to repeat. It is given a signal that aborts a try that hangs. */
export async function withRetries(attempt, signal) {
  for (;;) {
    signal?.throwIfAborted();
    try {
      return await attempt(AbortSignal.timeout(PATIENCE_MS));
    } catch (error) {
      if (!error.transient) throw error;
      await pause(RETRY_MS);
    }
  }
}

/** Like `request`, for one that may take long. If the server makes it a job, its progress is shown under `label`. */
async function longRequest(label, method, path, options = {}) {
  const response = await request(method, path, { ...options, headers: { Prefer: "respond-async" } });
  if (response.status !== 202) return response;
  let job = await jsonOf(response);
  const toast = progressToast(label);
  try {
    while (job.status !== "ended") {
      toast.show(job);
      await pause(POLL_MS);
      job = await withRetries((signal) => get(`/jobs/${job.id}`, {}, signal), options.signal);
    }
    return await request("GET", `/jobs/${job.id}/answer`, { signal: options.signal });
  } finally {
    toast.remove();
  }
}

export const longCall = (label, method, path, options) => longRequest(label, method, path, options).then(jsonOf);

/** Saves the answer to a long request as the file `name`. */
export async function download(name, method, path, query) {
  save(name, await (await longRequest(`Preparing ${name}`, method, path, { query })).blob());
}

function eventOf(block) {
  const value = (field) => block.split("\n").find((line) => line.startsWith(`${field}:`))?.slice(field.length + 1).trim();
  return { name: value("event"), data: JSON.parse(value("data") ?? "null") };
}

/**
 * Follows server-sent events until `signal` aborts or the log ends, resuming with no gap. EventSource has no headers.
 * An event with a name goes to its handler in `named`.
 */
export async function follow(path, { query, after, signal, onEvents, named = {}, onLive = () => {} }) {
  while (!signal.aborted) {
    const connection = new AbortController();
    const cut = () => connection.abort();
    let watchdog = setTimeout(cut, SILENCE_MS);
    signal.addEventListener("abort", cut);
    try {
      const headers = after == null ? {} : { "Last-Event-ID": after };
      const response = await request("GET", path, { query, headers, signal: connection.signal });
      onLive(true);
      if (response.status === 204) return;
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      for (let unread = "", chunk; !(chunk = await reader.read()).done; ) {
        clearTimeout(watchdog);
        watchdog = setTimeout(cut, SILENCE_MS);
        const blocks = (unread + chunk.value).split("\n\n");
        unread = blocks.pop();
        const events = blocks.map(eventOf).filter(({ data }) => data);
        for (const { name, data } of events) named[name]?.(data);
        const unnamed = events.filter(({ name }) => !name).map(({ data }) => data);
        after = unnamed.at(-1)?.n ?? after;
        if (unnamed.length) onEvents(unnamed);
      }
    } catch (error) {
      if (signal.aborted || (error instanceof Problem && !error.transient)) return;
      onLive(false);
    } finally {
      clearTimeout(watchdog);
      signal.removeEventListener("abort", cut);
    }
    await pause(RETRY_MS);
  }
}

/** Runs `action` now or, if it is running, once more afterwards: a burst of events costs two fetches. */
export function coalesced(action) {
  let running = false;
  let again = false;
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        again = false;
        await action();
      }
    } catch (error) {
      if (error.name !== "AbortError" && !(error instanceof Problem)) throw error;
    } finally {
      running = false;
    }
  };
}

let offered;

/** The games that this host referees, by id. */
export async function kinds() {
  offered ??= Object.fromEntries((await get("/kinds")).map((kind) => [kind.id, kind]));
  return offered;
}

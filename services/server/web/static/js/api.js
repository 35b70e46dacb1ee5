// The public API, which is all that this page uses. The token travels in a header, never in a URL.

import { randomHex, readStored, writeStored } from "./storage.js";
import { progressToast, save } from "./widgets.js";

export const RETRY_MS = 1000;
const POLL_MS = 1000;
const PATIENCE_MS = 15_000;
// Pairing a large field takes a while.
const LONG_PATIENCE_MS = 120_000;
const REPEAT_MS = 10 * 60_000;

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
export async function request(method, path, options = {}) {
  const { body, query = {}, headers = {}, signal } = options;
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value != null && value !== ""));
  const sender = headers.Authorization ? null : readStored("me");
  const isJson = body !== undefined && !(body instanceof Blob);
  let response;
  try {
    response = await fetch(`/v1${path}${`${search}` && `?${search}`}`, {
      method,
      signal,
      body: isJson ? JSON.stringify(body) : body,
      headers: {
        ...(sender && { Authorization: `Bearer ${sender.token}` }),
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
  if (response.status === 401 && sender && hasNewerToken(sender)) return request(method, path, options);
  throw new Problem(response.status, problem.code, problem.detail);
}

/** Deals with a refused token. If this browser asked to have it replaced, the one that it chose then takes its place. */
function hasNewerToken({ id, token }) {
  const { nextToken, ...player } = readStored("me") ?? {};
  if (player.token !== token) return player.id === id;
  if (nextToken) writeStored("me", { ...player, token: nextToken, linkKept: false });
  else dispatchEvent(new Event("token-refused"));
  return Boolean(nextToken);
}

const unreachable = () => new Problem(0, "unreachable", "The server is out of reach.");

const jsonOf = (response) => response.json().catch(() => Promise.reject(unreachable()));

/** Makes one try, and gives it up if it hangs. Browsers differ in the error of a timeout, so the signal is asked instead. */
async function withTimeout(attempt, milliseconds, signal) {
  signal?.throwIfAborted();
  const [connection, timeout] = [new AbortController(), AbortSignal.timeout(milliseconds)];
  const cut = () => connection.abort();
  for (const each of [timeout, signal]) each?.addEventListener("abort", cut);
  try {
    return await attempt(connection.signal);
  } catch (error) {
    signal?.throwIfAborted();
    throw timeout.aborted ? unreachable() : error;
  } finally {
    for (const each of [timeout, signal]) each?.removeEventListener("abort", cut);
  }
}

/** Gives a POST an Idempotency-Key. If it gets no answer, the key is used again when the visitor soon sends the same. */
async function withKey(method, path, options, send) {
  if (method !== "POST" || options.body instanceof Blob || options.headers?.["Idempotency-Key"]) return send(options);
  const name = `unanswered.${path}.${JSON.stringify(options.body)}`;
  const earlier = readStored(name, sessionStorage);
  const key = earlier?.until > Date.now() ? earlier.key : randomHex();
  writeStored(name, { key, until: Date.now() + REPEAT_MS }, sessionStorage);
  let answered = true;
  try {
    return await send({ ...options, headers: { ...options.headers, "Idempotency-Key": key } });
  } catch (error) {
    answered = error instanceof Problem && !error.transient;
    if (error.code === "unreachable") error.message += " This may or may not have been done. Try again.";
    throw error;
  } finally {
    if (answered) writeStored(name, null, sessionStorage);
  }
}

export function call(method, path, options = {}) {
  const patience = method === "GET" ? PATIENCE_MS : LONG_PATIENCE_MS;
  const send = (keyed) => withTimeout((signal) => request(method, path, { ...keyed, signal }).then(jsonOf), patience, options.signal);
  return withKey(method, path, options, send);
}

export const get = (path, query, signal) => call("GET", path, { query, signal });
export const post = (path, body = {}) => call("POST", path, { body });
export const put = (path, body) => call("PUT", path, { body });

/** Retries `attempt`, which must be safe to repeat. It is given a signal that aborts a try that hangs. */
export async function withRetries(attempt, signal) {
  for (;;) {
    try {
      return await withTimeout(attempt, PATIENCE_MS, signal);
    } catch (error) {
      if (!error.transient) throw error;
      await pause(RETRY_MS);
    }
  }
}

/** Like `request`, for one that may take long. If the server makes it a job, its progress is shown under `label`. */
async function longRequest(label, method, path, options = {}) {
  const response = await request(method, path, { ...options, headers: { ...options.headers, Prefer: "respond-async" } });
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

export const longCall = (label, method, path, options = {}) =>
  withKey(method, path, options, (keyed) => longRequest(label, method, path, keyed).then(jsonOf));

/** Saves the answer to a long request as the file `name`. */
export async function download(name, method, path, query) {
  save(name, await (await longRequest(`Preparing ${name}`, method, path, { query })).blob());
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

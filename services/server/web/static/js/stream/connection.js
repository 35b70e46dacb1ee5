// One connection to the server's combined stream. It is read with fetch, because EventSource cannot send a token.

import { RETRY_MS, pause, request } from "../api.js";

// The server sends a heartbeat every ten seconds, so a longer silence is a connection that died unnoticed.
const SILENCE_MS = 25_000;

/** Reads the stream until `signal` aborts. Each time that it connects, `topics` says what to ask for. */
export async function readStream({ topics, signal, onEvents, onLive }) {
  while (!signal.aborted) {
    const connection = new AbortController();
    const cut = () => connection.abort();
    let watchdog = setTimeout(cut, SILENCE_MS);
    signal.addEventListener("abort", cut);
    try {
      const response = await request("GET", "/stream", { query: { topics: topics() }, signal: connection.signal });
      onLive(true);
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      for (let unread = "", chunk; !(chunk = await reader.read()).done; ) {
        clearTimeout(watchdog);
        watchdog = setTimeout(cut, SILENCE_MS);
        const blocks = (unread + chunk.value).split("\n\n");
        unread = blocks.pop();
        const events = blocks.map(eventOf).filter(({ data }) => data);
        if (events.length) onEvents(events);
      }
    } catch {
      if (!signal.aborted) onLive(false);
    } finally {
      clearTimeout(watchdog);
      signal.removeEventListener("abort", cut);
    }
    await pause(RETRY_MS);
  }
}

function eventOf(block) {
  const value = (field) => block.split("\n").find((line) => line.startsWith(`${field}:`))?.slice(field.length + 1).trim();
  return { name: value("event"), data: JSON.parse(value("data") ?? "null") };
}

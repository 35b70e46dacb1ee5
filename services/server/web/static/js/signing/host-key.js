// Checks the host's signed notes (C2SP signed-note v1) with the key that this browser saw first.

import { get, withRetries } from "../api.js";
import { readStored, writeStored } from "../storage.js";
import { fromBase64, verify } from "./ed25519.js";

const ID_BYTES = 4;

let announced = null;

export const pinnedKey = () => readStored("host-key");
export const pinKey = (key) => writeStored("host-key", key);

/** A note's text, without its signatures. */
export const textOf = (note) => note.slice(0, note.lastIndexOf("\n\n") + 1);

/** Returns the key that has signed a note: the pinned one, or else the one that the host announces now, or else null. */
export async function signerOf(note) {
  for (const key of [pinnedKey(), announced]) {
    if (key && (await hasSigned(key, note))) return key;
  }
  [announced] = (await withRetries((signal) => get("/keys", {}, signal))).keys;
  if (!pinnedKey()) pinKey(announced);
  return (await hasSigned(announced, note)) ? announced : null;
}

async function hasSigned(key, note) {
  const text = textOf(note);
  try {
    const [, name, encoded] = key.match(/^([^+]+)\+[0-9a-f]{8}\+(.+)$/);
    const line = note.slice(text.length).split("\n").find((each) => each.startsWith(`— ${name} `));
    return await verify(fromBase64(encoded).slice(1), fromBase64(line.split(" ")[2]).slice(ID_BYTES), text);
  } catch {
    return false; // The key or the note is malformed, or the note has no line of this key.
  }
}

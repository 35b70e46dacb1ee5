// Browser storage, for the signed-in player, receipts, and a move that has not been answered.

export const storageKey = (key) => `decklog.${key}`;

export function readStored(key, storage = localStorage) {
  return JSON.parse(storage.getItem(storageKey(key)));
}

export function writeStored(key, value, storage = localStorage) {
  if (value == null) storage.removeItem(storageKey(key));
  else storage.setItem(storageKey(key), JSON.stringify(value));
}

/** Returns random hex digits. `getRandomValues` works on plain HTTP too, unlike `randomUUID` and `crypto.subtle`. */
export function randomHex() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

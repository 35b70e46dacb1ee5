// Browser storage, for the signed-in player, receipts, and a move that has not been answered.

export function readStored(key, storage = localStorage) {
  return JSON.parse(storage.getItem(`decklog.${key}`));
}

export function writeStored(key, value, storage = localStorage) {
  if (value == null) storage.removeItem(`decklog.${key}`);
  else storage.setItem(`decklog.${key}`, JSON.stringify(value));
}

/** Returns random hex digits. `getRandomValues` works on plain HTTP too, unlike `randomUUID` and `crypto.subtle`. */
export function randomHex() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// What the browser keeps: who is signed in, receipts, and a move that has not been answered.

export function recall(key, storage = localStorage) {
  return JSON.parse(storage.getItem(`decklog.${key}`));
}

export function remember(key, value, storage = localStorage) {
  if (value == null) storage.removeItem(`decklog.${key}`);
  else storage.setItem(`decklog.${key}`, JSON.stringify(value));
}

/** `getRandomValues` is there on plain HTTP too, unlike `randomUUID` and `crypto.subtle`. */
export function randomHex() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

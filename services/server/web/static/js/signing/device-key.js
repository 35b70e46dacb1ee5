// The key with which a player signs moves on this device. IndexedDB can store a key that cannot be read out.

import { me } from "../identity.js";
import { isSupported, newKeys, sign } from "./ed25519.js";

const STORE = "keys";

/** The signed-in player's {publicKey, privateKey}, which is made on first use. It is null if this browser can keep none. */
export async function deviceKey() {
  if (!isSupported || !me()) return null;
  try {
    return await storedOr(me().id, await newKeys());
  } catch {
    return null; // Some private windows have no IndexedDB.
  }
}

/** Signs a move after the step that `sight` shows, and returns the fields to send with it. */
export async function signMove({ privateKey }, { id, seat, version, head }, move) {
  const text = `decklog move v1\nid ${id}\nseat ${seat}\nseen ${version} ${head}\nmove ${move}\n`;
  return { seen: version, signature: await sign(privateKey, text) };
}

/** Returns the player's keys, and stores `fresh` if there are none. It is one transaction, so two tabs get the same keys. */
function storedOr(player, fresh) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("decklog");
    opening.onerror = () => reject(opening.error);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, "readwrite");
      const reading = transaction.objectStore(STORE).get(player);
      reading.onsuccess = () => reading.result ?? transaction.objectStore(STORE).add(fresh, player);
      transaction.oncomplete = () => resolve(reading.result ?? fresh);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

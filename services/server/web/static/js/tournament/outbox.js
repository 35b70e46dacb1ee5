// Entries for score pads that the host has not answered yet. They are stored, so they outlast a reload, and are sent
// in order until it answers. The pad's routes are safe to repeat, so an entry whose answer was lost counts once.

import { call, coalesced, pause, withRetries } from "../api.js";
import { me } from "../identity.js";
import { keepReceipt } from "../signing/receipts.js";
import { randomHex, readStored, writeStored } from "../storage.js";

const PATIENCE_MS = 2000;

/** Is told of each change. `pad` is given when the host has taken an entry. */
let listener = (pad) => {};
export const watchOutbox = (action) => (listener = action);

/** A player's entries, each as {key, tournament, route, body, told}. One that the host refused has the `refusal` too. */
export const unsent = (player = me()?.id) => readStored(`unsent.${player}`) ?? [];

function store(player, entries, pad) {
  writeStored(`unsent.${player}`, entries.length ? entries : null);
  listener(pad);
}

export const discard = ({ key }, player = me().id, pad = null) => store(player, unsent(player).filter((each) => each.key !== key), pad);

/** Stores an entry and starts to send it. A prompt refusal is thrown. A later one stays with the entry. */
export async function submit(entry) {
  const key = randomHex();
  store(me().id, [...unsent(), { ...entry, key }]);
  await Promise.race([sendUnsent(), pause(PATIENCE_MS)]);
  const refusal = unsent().find((each) => each.key === key)?.refusal;
  if (!refusal) return;
  discard({ key });
  throw new Error(refusal);
}

export const sendUnsent = coalesced(async () => {
  for (let entry; (entry = unsent().find(({ refusal }) => !refusal)); ) await send(me(), entry);
});

async function send({ id: player, token }, entry) {
  const { key, tournament, route, body } = entry;
  const headers = { Authorization: `Bearer ${token}` };
  try {
    const { receipt, pad } = await withRetries((signal) => call("POST", `/tournaments/${tournament}${route}`, { body, headers, signal }));
    keepReceipt(tournament, receipt);
    discard(entry, player, pad);
  } catch (error) {
    store(player, unsent(player).map((each) => (each.key === key ? { ...each, refusal: error.message } : each)));
  }
}

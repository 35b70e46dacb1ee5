// The host's signed receipts, kept for each game or tournament so that `decklog audit --receipt` can check them.

import { readStored, writeStored } from "../storage.js";
import { save } from "../widgets.js";

// The browser's storage is about 5 MB. A step's hash covers all earlier ones, so the latest few are enough.
const MOST_LOGS = 12;
const MOST_NOTES = 400;

export const receiptsOf = (log) => readStored(`receipts.${log}`) ?? [];

export function keepReceipt(log, note) {
  const notes = receiptsOf(log);
  if (!note || notes.includes(note)) return;
  if (notes.length >= MOST_NOTES) notes.splice(notes.findIndex((each) => !each.includes("\nentropy ")), 1);
  const logs = [log, ...(readStored("receipts") ?? []).filter((other) => other !== log)];
  for (const old of logs.splice(MOST_LOGS)) writeStored(`receipts.${old}`, null);
  writeStored("receipts", logs);
  writeStored(`receipts.${log}`, [...notes, note]);
}

export function saveReceipts(log) {
  save(`receipts-${log}.jsonl`, new Blob(receiptsOf(log).map((note) => `${JSON.stringify(note)}\n`)));
}

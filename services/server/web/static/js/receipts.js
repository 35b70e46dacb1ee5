// The host's signed receipts, kept for each game or tournament so that `decklog audit --receipt` can hold it to them.

import { recall, remember } from "./memory.js";
import { save } from "./widgets.js";

// The browser's storage is about 5 MB. A step's hash covers all earlier ones, so the latest few lose nothing but detail.
const MOST_LOGS = 12;
const MOST_NOTES = 400;

export const receiptsOf = (log) => recall(`receipts.${log}`) ?? [];

export function keepReceipt(log, note) {
  const notes = receiptsOf(log);
  if (!note || notes.includes(note)) return;
  if (notes.length >= MOST_NOTES) notes.splice(notes.findIndex((each) => !each.includes("\nentropy ")), 1);
  const logs = [log, ...(recall("receipts") ?? []).filter((other) => other !== log)];
  for (const old of logs.splice(MOST_LOGS)) remember(`receipts.${old}`, null);
  remember("receipts", logs);
  remember(`receipts.${log}`, [...notes, note]);
}

export function saveReceipts(log) {
  save(`receipts-${log}.jsonl`, new Blob(receiptsOf(log).map((note) => `${JSON.stringify(note)}\n`)));
}

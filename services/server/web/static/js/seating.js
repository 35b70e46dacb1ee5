// Taking a seat, and the options for a new game.

import { call, get, withRetries } from "./api.js";
import { h } from "./dom.js";
import { me } from "./identity.js";
import { optionLabel, valueLabel } from "./option-words.js";
import { deviceKey } from "./signing/device-key.js";
import { ReceiptChecker } from "./signing/receipt-checker.js";
import { keepReceipt } from "./signing/receipts.js";
import { randomHex, readStored, writeStored } from "./storage.js";
import { field, progressToast, select } from "./widgets.js";

/** Whom the opener of a table lets take its free seats. A form's value says whether the table is `private`. */
export const guestsField = () => field("Who may join", select("private", [["yes", "Only those with my link"], ["", "Anybody"]], "yes"));

const invitationHere = () => new URLSearchParams(location.hash.split("?")[1]).get("invitation");

/** The invitation to a private table that the visitor has, as one of its players or from their link. */
const invitationTo = (sight) => sight.invitation ?? invitationHere();

export const maySit = (sight) => !sight.private || Boolean(invitationTo(sight));
export const tableLink = (sight) => `${location.origin}/#/games/${sight.id}${sight.private ? `?invitation=${invitationTo(sight)}` : ""}`;

/** Takes a seat at a table that was just opened, seats the `bots`, which are [seat, bot] pairs, and goes there. */
export async function fillTable(id, seat, bots) {
  const progress = progressToast("Taking your seat");
  progress.show({});
  try {
    await sitDown(id, seat);
    for (const [seat, bot] of bots) await withRetries((signal) => call("POST", `/games/${id}/bots`, { body: { bot, seat }, signal }));
  } finally {
    progress.remove();
    location.hash = `#/games/${id}`; // After a refusal too, or the visitor would open a second table.
  }
}

/**
 * Takes a seat. The entropy is chosen after the host's commitment has been seen, and is the same on a retry.
 * A fault in the receipt is shown at the table.
 */
export async function sitDown(id, seat) {
  const { commitment, keys } = await withRetries((signal) => get(`/games/${id}`, {}, signal));
  const stored = `entropy.${id}.${me().id}`;
  const entropy = readStored(stored, sessionStorage) ?? randomHex();
  writeStored(stored, entropy, sessionStorage);
  const key = keys && (await deviceKey())?.publicKey;
  const body = { seat, entropy, key, invitation: invitationHere() };
  const { receipt } = await withRetries((signal) => call("POST", `/games/${id}/seats`, { body, signal }));
  keepReceipt(id, receipt);
  const checker = new ReceiptChecker(id);
  checker.check(receipt, { seat, commitment, entropy: JSON.stringify(entropy), key });
  await checker.settled;
}

export function optionFields(kind) {
  return kind.options.map(({ name, values, least, most, step, default: usual }) => {
    const number = { type: "number", name: `option.${name}`, min: least, max: most, value: usual, placeholder: "none" };
    const choices = step > 1 ? Array.from({ length: (most - least) / step + 1 }, (_, n) => least + n * step) : values;
    const labelled = choices?.map((value) => [value, valueLabel(name, value)]);
    return field(optionLabel(kind.id, name), labelled ? select(number.name, labelled, usual) : h("input", number));
  });
}

/** Reads the game's options from the values of a form with `optionFields`. */
export function chosenOptions(kind, values) {
  const given = kind.options.filter(({ name }) => values[`option.${name}`]);
  return Object.fromEntries(given.map(({ name, values: words }) => [name, (words ? String : Number)(values[`option.${name}`])]));
}

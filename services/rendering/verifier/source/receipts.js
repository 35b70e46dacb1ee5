// Holds a record against the receipts that its host gave out: "Signed notes".

const PLAIN_RECEIPT = /decklog receipt v1\n(?:[^\n]{1,5000}\n){1,9}\n(?:— [^\n]{1,500}\n){1,100}/g;
const QUOTED_RECEIPT = /(?<!\\)"decklog receipt v1(?:[^"\\]|\\.){1,10000}"/g;

/** Finds the receipts in a text: plain notes one after another, or strings anywhere in JSON. */
function readReceipts(text) {
  const plain = `${text.replaceAll("\r\n", "\n").trimEnd()}\n`.match(PLAIN_RECEIPT);
  const notes = plain ?? (text.match(QUOTED_RECEIPT) ?? []).map((each) => JSON.parse(each));
  return [...new Set(notes)].map((note) => ({ ...fieldsOf(note, "receipt"), note }));
}

/**
 * Checks the receipts that are for this record. `commitment` is a game's. `namesAt` gives the name of the player who
 * caused a step, and the names of all.
 */
async function checkReceipts(record, findings, { commitment, namesAt }) {
  const keys = [record.key, ...record.rotations.map((rotation) => rotation.oldKey)];
  for (const receipt of findings.receiptsFor(record.id)) {
    const signers = await Promise.all(keys.map((key) => isSignedBy(receipt.note, key)));
    need(signers.includes(true), `Your receipt for step ${receipt.n} is not signed by the key of this record.`);
    const step = record.steps[Number(receipt.n)];
    const contradiction = step
      ? contradictionOf(receipt, step, record, commitment)
      : "The record ends before the step of your receipt.";
    const advice = "The host has signed both the receipt and the record, so keep them: they convince others too.";
    need(!contradiction, `${contradiction} ${advice}`, step?.n ?? record.steps.length);
    if (receipt.name) checkName(JSON.parse(receipt.name), ...namesAt(step), findings);
    findings.count("receipts");
  }
}

function contradictionOf(receipt, step, record, commitment) {
  const [event] = step.events;
  if (receipt.commitment && receipt.commitment !== commitment)
    return "Your receipt has another commitment to the shuffle.";
  if (receipt.entropy && JSON.parse(receipt.entropy) !== (event.entropy ?? null))
    return "Your receipt has another share of the shuffle.";
  if (receipt.key && receipt.key !== event.key) return "Your receipt has another key for your seat.";
  if (receipt.seat && !same([Number(receipt.seat), receipt.move ?? null], [step.by, step.move])) {
    return `Your receipt has ${inWords(receipt.seat, receipt.move)}, and the record has ${inWords(step.by, step.move)}.`;
  }
  return receipt.hash === record.hashes[step.n]
    ? null
    : "Your receipt is of another history: this step or an earlier one was changed.";
}

const inWords = (seat, move) => `${move ? quoted(move) : "no move"} by ${seat === null ? "the host" : `seat ${seat}`}`;

function checkName(signed, own, everybody, findings) {
  if (!own || own === signed) return;
  const difference = `your receipt has ${quoted(signed)}, and the record has ${quoted(own)}.`;
  need(!everybody.includes(signed), `Names were swapped: ${difference}`);
  findings.caveat(`The host has changed a name: ${difference}`);
}

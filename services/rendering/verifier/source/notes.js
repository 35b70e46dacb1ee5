// What the host signs: "Signed notes", "New keys" and "The ledger".

const KEY = /^([^\s+]{1,200})\+([0-9a-f]{8})\+([A-Za-z0-9+/]{44})$/;

/** Returns null unless the text is a verifier key. */
async function readKey(text) {
  const [, name, id, encoded] = KEY.exec(text) ?? [];
  if (!name) return null;
  const bytes = fromBase64(encoded);
  const fits = bytes[0] === 1 && toHex(await sha256(joined(utf8(`${name}\n`), bytes))).startsWith(id);
  return fits ? { text, name, id, publicKey: bytes.slice(1) } : null;
}

const noteText = (note) => note.slice(0, note.lastIndexOf("\n\n") + 1);

async function isSignedBy(note, key) {
  const text = noteText(note);
  const lines = note.slice(text.length + 1);
  if (!key || !text || !/^(— \S+ \S+\n){1,100}$/.test(lines)) return false;
  const ours = [...lines.matchAll(/— (\S+) (\S+)/g)]
    .filter(([, name]) => name === key.name)
    .map(([, , encoded]) => fromBase64(encoded))
    .filter((bytes) => toHex(bytes.slice(0, 4)) === key.id);
  const results = await Promise.all(ours.map((bytes) => isSigned(key.publicKey, bytes.slice(4), text)));
  return results.length > 0 && results.every(Boolean);
}

/** Returns a note's fields, as text. It does not look at the signatures. */
function fieldsOf(note, kind) {
  const [first, ...lines] = noteText(note).split("\n").slice(0, -1);
  need(
    first === `decklog ${kind} v1`,
    `A signed note is not of the kind that belongs there, which is ${quoted(kind)}.`,
  );
  return Object.fromEntries(lines.map((line) => [line.split(" ", 1)[0], line.slice(line.indexOf(" ") + 1)]));
}

async function openNote(note, kind, key) {
  need(await isSignedBy(note, key), `The host's key has not signed the ${kind} note.`);
  return fieldsOf(note, kind);
}

/** Returns the rotations that lead to the key, newest first, each with its `oldKey`. */
async function openRotations(notes, key) {
  const rotations = [];
  for (const note of notes) {
    const newKey = rotations.at(-1)?.oldKey ?? key;
    const rotation = await openNote(note, "rotation", newKey);
    const oldKey = await readKey(rotation.old);
    need(rotation.new === newKey.text && (await isSignedBy(note, oldKey)), "A notice of a new key does not hold.");
    rotations.push({ ...rotation, oldKey });
  }
  return rotations;
}

const PROOF = /^c2sp\.org\/tlog-proof@v1\n(?:extra (\S+)\n)?index (0|[1-9]\d{0,14})\n((?:\S+\n){0,64})\n(.*)$/s;

/** Checks that the seal's text is a leaf of a tree that the key has signed. Returns the proof's `extra` data. */
async function checkInclusion(leaf, proof, key) {
  const problem = "The proof of the seal's place in the ledger does not hold.";
  const [, extra, index, path, checkpoint] = PROOF.exec(proof) ?? [];
  need(checkpoint && (await isSignedBy(checkpoint, key)), problem);
  const [origin, size, root] = noteText(checkpoint).split("\n");
  need(origin === key.name && /^[1-9]\d{0,14}$/.test(size) && Number(index) < Number(size), problem);
  const siblings = path.split("\n").slice(0, -1).map(fromBase64);
  let node = await sha256(joined([0], utf8(leaf)));
  for (let a = Number(index), z = size - 1; z > 0; a = Math.floor(a / 2), z = Math.floor(z / 2)) {
    if (a % 2 === 0 && a === z) continue;
    const sibling = siblings.shift();
    need(sibling?.length === 32, problem);
    node = await sha256(a % 2 ? joined([1], sibling, node) : joined([1], node, sibling));
  }
  need(siblings.length === 0 && toHex(node) === toHex(fromBase64(root)), problem);
  return extra && new TextDecoder().decode(fromBase64(extra));
}

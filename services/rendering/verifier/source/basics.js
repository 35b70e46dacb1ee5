// Failures, bytes, hashes and canonical JSON. Words in quotes are headings of docs/specification.md.

"use strict";

/** The files do not hold what they claim. `step` is the step at fault, if there is one. */
class Failure extends Error {
  constructor(message, step = null) {
    super(message);
    this.step = step;
  }
}

/** The files cannot be checked here, which says nothing about the host. */
class Unchecked extends Error {}

function need(holds, problem, step) {
  if (!holds) throw new Failure(problem, step);
}

const LARGEST_FILE = 32 * 2 ** 20;

const utf8 = (text) => new TextEncoder().encode(text);
const joined = (...parts) => Uint8Array.from(parts.flatMap((part) => [...part]));
const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const fromHex = (text) => Uint8Array.from(text.match(/../g), (pair) => parseInt(pair, 16));
const sha256 = async (bytes) => new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
const hashOf = async (text) => toHex(await sha256(utf8(text)));
const same = (one, other) => canonical(one) === canonical(other);
const isNatural = (value) => Number.isSafeInteger(value) && value >= 0;

const counted = (number, one, many = `${one}s`) => `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
const abridged = (text, most) => (text.length > most ? `${text.slice(0, most)}…` : text);
const quoted = (text) => `“${abridged(String(text), 80)}”`;

function fromBase64(text) {
  const binary = attempt(() => atob(text));
  need(binary !== undefined && btoa(binary) === text, "A key, a signature or a hash is not proper base64.");
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}

/** Decodes UTF-8, without a BOM. */
async function textOf(blob) {
  if (blob.size > LARGEST_FILE)
    throw new Unchecked("The file is too large: a record or its receipts have at most 32 MB.");
  const bytes = await blob.arrayBuffer();
  const text = attempt(() => new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  need(text !== undefined, "The file is not text in UTF-8.");
  return text;
}

/** Returns undefined in place of throwing. */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** "Canonical bytes" */
function canonical(value) {
  if (typeof value === "number") need(Number.isSafeInteger(value), "A number is not a whole one.");
  if (typeof value === "string") need(!/\p{Surrogate}/u.test(value), "A text is not Unicode.");
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  const fields = Object.keys(value).sort();
  return `{${fields.map((name) => `${canonical(name)}:${canonical(value[name])}`).join(",")}}`;
}

function hasFields(value, required, optional = []) {
  const names = Object.keys(value ?? {});
  return (
    required.every((name) => names.includes(name)) && names.every((name) => [...required, ...optional].includes(name))
  );
}

async function isSigned(publicKey, signature, text) {
  if (publicKey.length !== 32) return false;
  const key = await crypto.subtle.importKey("raw", publicKey, "Ed25519", false, ["verify"]);
  return crypto.subtle.verify("Ed25519", key, signature, utf8(text));
}

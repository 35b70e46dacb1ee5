// Ed25519 from WebCrypto, with keys and signatures in base64. A browser offers it only in a secure context.

const ALGORITHM = "Ed25519";

export const toBase64 = (bytes) => btoa(String.fromCharCode(...new Uint8Array(bytes)));
export const fromBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

const utf8 = (text) => new TextEncoder().encode(text);

/** Makes a pair of keys. No script can read the private one, not even this page's. */
export async function newKeys() {
  const { privateKey, publicKey } = await crypto.subtle.generateKey(ALGORITHM, false, ["sign", "verify"]);
  return { privateKey, publicKey: toBase64(await crypto.subtle.exportKey("raw", publicKey)) };
}

export const isSupported = await newKeys().then(
  () => true,
  () => false,
);

export const sign = async (privateKey, text) => toBase64(await crypto.subtle.sign(ALGORITHM, privateKey, utf8(text)));

/** Says whether the key has signed the text. The key and the signature are bytes. */
export async function verify(publicKey, signature, text) {
  const key = await crypto.subtle.importKey("raw", publicKey, ALGORITHM, false, ["verify"]);
  return crypto.subtle.verify(ALGORITHM, key, signature, utf8(text));
}

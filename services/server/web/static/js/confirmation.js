// Sends a change. If it would destroy a game or a result, or take another player's name, the visitor is asked first.

import { call } from "./api.js";
import { h } from "./dom.js";
import { ask } from "./widgets.js";

export async function callCarefully(method, path, options) {
  try {
    return await call(method, path, { ...options, headers: { ...options.headers, "If-Harmless": "true" } });
  } catch (error) {
    if (error.code !== "unconfirmed") throw error;
    const consequences = h("ul", error.message.split("\n").map((line) => h("li", line)));
    if (!(await ask("Before you go on", "Go on", consequences))) throw new Error("Nothing was changed.");
    return call(method, path, options);
  }
}

// Points to the verifier. Over plain HTTP a browser checks no signatures, so there the link saves it as a file.

import { h } from "./dom.js";

export function verifierLink() {
  const how = isSecureContext ? { target: "_blank" } : { download: "verifier.html" };
  const link = h("a", { href: "/verifier.html", ...how }, "the verifier");
  return h("p.muted.small", "With nothing to install: give the downloaded files to ", link, ". It checks all but the rules.");
}

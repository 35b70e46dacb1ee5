// A score, line by line.

import { h } from "../../dom.js";

/** Each row is a label and a cell for each of the `columns`. The last row is the total. */
export function sumTable(columns, rows) {
  const row = ([label, ...cells]) => h("tr", h("th", { scope: "row" }, label), cells.map((cell) => h("td.number", cell)));
  const heads = [h("td"), columns.map((name) => h("th.number", { scope: "col" }, name))];
  const lines = rows.filter(Boolean).map(row);
  return h("table.sum", h("thead", h("tr", heads)), h("tbody", lines.slice(0, -1)), h("tfoot", lines.at(-1)));
}

/** A row's label, with the reason for its points. */
export const because = (label, reason) => [label, " ", h("span.muted", reason)];

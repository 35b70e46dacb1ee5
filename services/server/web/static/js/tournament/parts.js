// What several of a tournament's tabs are built from.

import { h } from "../dom.js";
import { ask, button, field, panel } from "../widgets.js";

/** Builds a table. `columns` are headings, or [heading, class] pairs. A row is a list of cells, or {cells, own}. */
export function grid(label, columns, rows) {
  const pairs = columns.map((column) => [column].flat());
  const line = (row) => {
    const cells = (row.cells ?? row).map((cell, index) => h("td", { class: pairs[index][1] }, cell));
    return h("tr", { class: row.own && "own" }, cells);
  };
  const head = h("tr", pairs.map(([heading, kind]) => h("th", { scope: "col", class: kind }, heading)));
  const table = h("table.listing", { "aria-label": label }, h("thead", head), h("tbody", rows.map(line)));
  return h("div.scroll", { tabindex: 0 }, table);
}

export const badge = (text) => h("span.badge", text);
export const nothingYet = (text) => panel(null, h("p.muted", text));
export const heading = (title, ...tools) => h("div.row.apart", h("h2", title), h("div.row.no-print", tools));

/** A button in a row of a list. Its name says which row. */
export const rowButton = (label, about, action) =>
  button(label, action, { class: "slim", "aria-label": `${label}: ${about}`, "data-key": `${label} ${about}` });

export function exportButtons(tournament, name, query = {}) {
  const href = `/v1${tournament.path}/grids/${name}/csv?${new URLSearchParams(query)}`;
  const csv = h("a.button.slim", { href, download: true, "data-key": "csv" }, "CSV");
  return [csv, button("Print", () => print(), { class: "slim" })];
}

/** The round that the address asks for, or the last that is paired. */
export const chosenRound = ({ rounds }, query) => rounds[Number(query.get("round")) - 1] ?? rounds.at(-1);

export const choice = (label, href, chosen) =>
  h("a", { href, "aria-current": chosen ? "true" : null, "data-key": `choice ${label}` }, label);

/** Links to each round. The last link names no round, so that it always shows the latest. */
export function roundChoices(tournament, tab, shown, query = {}) {
  const href = (round) => tournament.link(tab, round === tournament.rounds.length ? query : { ...query, round });
  const links = tournament.rounds.map(({ round }) => choice(round, href(round), round === shown));
  return links.length > 1 && h("nav.tournament-choices.no-print", { "aria-label": "Round" }, h("span.muted", "Round"), links);
}

export const input = (label, name, attributes = {}) => field(label, h("input", { name, ...attributes }));
export const numberInput = (label, name, attributes = {}) => input(label, name, { type: "number", ...attributes });
export const checkbox = (label, name, attributes = {}) =>
  h("label.check", h("input", { type: "checkbox", name, ...attributes }), label);
export const columns = (...fields) => h("div.tournament-fields", fields);
export const confirmed = (title, verb, text, action) => ask(title, verb, h("p", text), action);

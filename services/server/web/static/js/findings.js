// The statistics of a selection of games, each in a panel.

import { download, longCall } from "./api.js";
import { barChart } from "./charts.js";
import { fill, h } from "./dom.js";
import { attempt, button, panel } from "./widgets.js";

const FIRST_ROWS = 14;
const CAVEAT = "Whiskers span the 95% interval, and n is the sample size. A gain says what came with a move, not why.";

/** Returns an element that is filled when the statistics arrive, which can be slow after a large import. */
export function findings(selection, kinds, signal) {
  const status = h("p.muted", { role: "status" }, "Counting…");
  const [amended, charts] = [h("div"), h("div.charts")];
  const show = (found) => {
    const drawn = found.filter(({ measure }) => measure !== "rating");
    status.textContent = drawn.length ? CAVEAT : "No game that has ended fits here yet.";
    const titles = new Map(drawn.flatMap((finding) => finding.amended).map(({ id, title }) => [id, title]));
    fill(amended, [...titles].map(amendedNote));
    fill(charts, drawn.map((finding) => findingPanel(finding, selection, kinds)));
  };
  const counted = longCall("Counting the statistics", "GET", "/stats", { query: selection, signal });
  counted.then(show, (error) => {
    if (selection.player && error.status === 404) show([]);
    else status.textContent = error.message;
  });
  return h("div.stack", status, amended, charts);
}

function amendedNote([id, title]) {
  const link = h("a", { href: `#/tournaments/${id}` }, title || "A tournament");
  return h("p.muted", link, " was amended after its close. The corrections count here.");
}

function findingPanel({ name, title, measure, labels, rows, omitted }, selection, kinds) {
  const given = { kind: selection.game, player: selection.player };
  const shown = labels.filter((each) => !given[each]);
  const heading = shown.map((each) => (each === "kind" ? "game" : each.replaceAll("_", " "))).join(" · ") || "games";
  const labelled = rows.map((row) => {
    const words = inWords(Object.fromEntries(labels.map((each, index) => [each, row.labels[index]])), kinds);
    return { ...row, label: shown.map((each) => words[each] ?? "none").join(" · ") || "All" };
  });
  const body = h("div.stack.tight");
  const draw = (all) =>
    fill(
      body,
      barChart(title, heading, all ? labelled : labelled.slice(0, FIRST_ROWS), measure === "rate"),
      rows.length > FIRST_ROWS && h("div", button(all ? "Show fewer" : `Show all ${rows.length}`, () => draw(!all))),
    );
  const href = `/v1/stats/${name}/csv?${new URLSearchParams(selection)}`;
  const onclick = attempt(() => download(`${name}.csv`, "GET", `/stats/${name}/csv`, selection));
  const csv = h("a.small.no-print", { href, download: true, onclick, "aria-label": `${title}, as CSV` }, "CSV");
  return panel(
    null,
    h("div.chart-head", h("h3", title), csv),
    draw(false),
    omitted > 0 && h("p.muted.small", `Rows with smaller samples that are left out: ${omitted}.`),
  );
}

function inWords(labels, kinds) {
  const kind = kinds[labels.kind];
  const side = kind?.sides[labels.side]?.map((seat) => kind.seats[seat]).join(" & ");
  return { ...labels, kind: kind?.title ?? labels.kind, side: side ?? labels.side };
}

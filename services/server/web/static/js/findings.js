// The statistics of a selection of games: a section for each game, and in it a chart for each statistic.

import { download, longCall } from "./api.js";
import { barChart } from "./charts.js";
import { fill, h } from "./dom.js";
import { attempt, button } from "./widgets.js";

const FIRST_ROWS = 14;
const OPEN_ON_A_PHONE = 2;
const CAVEAT = "Whiskers span the 95% interval, and n is the sample size. A gain says what came with a move, not why.";
const NOTHING = "No game that has ended fits here yet.";

/**
 * Returns an element that is filled when the statistics arrive, which can be slow after a large import.
 * `opening(kind)` gives what a game's section begins with.
 */
export function findings(selection, kinds, signal, opening = () => null) {
  const [status, sections] = [h("p.muted", { role: "status" }, "Counting…"), h("div.stack")];
  const ask = (path, query) => longCall("Counting the statistics", "GET", path, { query, signal });
  const show = ({ kinds: counts, told }) => {
    const fitting = counts.filter(({ counted }) => counted > 0);
    fill(status, [fitting.length === 0 && NOTHING, told].filter(Boolean).join(" ")).className = told ? "notice" : "muted";
    const section = (count) => {
      const [kind, query] = [kinds[count.game], { ...selection, game: count.game }];
      const content = () => [opening(kind), count.counted > 0 && charts(ask("/stats", query), query, kind)];
      return gameSection(kind, count, content, counts.length === 1 || (fitting.length === 1 && count.counted > 0));
    };
    fill(sections, counts.map(section));
  };
  ask("/stats/coverage", selection).then(show, (error) => (status.textContent = error.message));
  return h("div.stack", status, sections);
}

/** A fold whose content is loaded when it is first opened. */
function gameSection(kind, { games, counted }, content, open) {
  const body = h("div.stack");
  const size = `${counted === games ? "" : `${counted} of `}${games} ${games === 1 ? "game" : "games"}`;
  const ontoggle = () => body.hasChildNodes() || fill(body, content());
  return h("details.game-statistics", { open, ontoggle }, h("summary", h("h2", kind.title), h("span.muted", size)), body);
}

function charts(asked, selection, kind) {
  const element = h("div.stack", h("p.muted", { role: "status" }, "Counting…"));
  const show = (found) => {
    const drawn = found.filter(({ measure }) => measure !== "rating");
    const titles = new Map(drawn.flatMap((finding) => finding.amended).map(({ id, title }) => [id, title]));
    const narrow = matchMedia("(max-width: 40rem)").matches;
    const panels = drawn.map((finding, place) => findingPanel(finding, selection, kind, !narrow || place < OPEN_ON_A_PHONE));
    fill(element, [...titles].map(amendedNote), h("div.charts", panels), h("p.muted.small", drawn.length ? CAVEAT : NOTHING));
  };
  asked.then(show, (error) => fill(element, h("p.notice.bad", error.message)));
  return element;
}

function amendedNote([id, title]) {
  const link = h("a", { href: `#/tournaments/${id}` }, title || "A tournament");
  return h("p.muted", link, " was amended after its close. The corrections count here.");
}

function findingPanel({ name, title, measure, labels, rows, omitted, players }, selection, kind, open) {
  const shown = labels.filter((label) => label !== "kind" && !(label === "player" && selection.player));
  const heading = shown.join(" · ").replaceAll("_", " ") || "games";
  const labelled = rows.map((row) => {
    const parts = shown.flatMap((label) => [" · ", inWords(label, row.labels[labels.indexOf(label)], kind, players)]);
    return { ...row, label: parts.length ? parts.slice(1) : "All" };
  });
  const [body, fullTitle] = [h("div.stack.tight"), `${kind.title}: ${title}`];
  const draw = (all) =>
    fill(
      body,
      barChart(fullTitle, heading, all ? labelled : labelled.slice(0, FIRST_ROWS), measure === "rate"),
      rows.length > FIRST_ROWS && h("div", button(all ? "Show fewer" : `Show all ${rows.length}`, () => draw(!all))),
    );
  const href = `/v1/stats/${name}/csv?${new URLSearchParams(selection)}`;
  const onclick = attempt(() => download(`${name}.csv`, "GET", `/stats/${name}/csv`, selection));
  const csv = h("a.no-print", { href, download: true, onclick, "aria-label": `${fullTitle}, as CSV` }, "CSV");
  return h(
    "details.panel",
    { open },
    h("summary", h("h3", title)),
    draw(false),
    omitted > 0 && h("p.muted.small", `Rows with smaller samples that are left out: ${omitted}.`),
    h("p.row.apart.small", h("span.muted", kind.title), csv),
  );
}

function inWords(label, value, kind, players) {
  if (label === "side") return kind.sides[value].map((seat) => kind.seats[seat]).join(" & ");
  if (label === "seat") return kind.seats[value];
  const player = ["player", "opponent"].includes(label) && players.find((each) => each.label === value);
  if (!player) return value ?? "none";
  const statistics = `#/stats?${new URLSearchParams({ game: kind.id, player: player.id })}`;
  return h("a", { href: player.imported ? statistics : `#/players/${player.id}` }, value);
}

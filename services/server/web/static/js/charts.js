// Charts. Their figures are in real tables, so a screen reader loses nothing by skipping the drawing.

import { h, style, svg } from "./dom.js";

await style("stats");

const percent = (share) => `${(100 * share).toFixed(2)}%`;
export const decimal = (value, places = 1) => value.toFixed(places).replace(/^-(?=[0.]+$)/, "").replace("-", "−");

/** Returns rounded bounds that include zero and all the values, and a mapping of values to the range 0 to 1. */
function scale(values) {
  const [min, max] = [Math.min, Math.max].map((extreme) => values.reduce((a, b) => extreme(a, b), 0));
  const step = 10 ** Math.floor(Math.log10((max - min || 1) / 2));
  const [least, most] = [Math.floor(min / step), max === min ? 10 : Math.ceil(max / step)].map((steps) => steps * step);
  return { least, most, at: (value) => (value - least) / (most - least) };
}

const tick = (value) => `${Number(value.toPrecision(3))}`.replace("-", "−");

/** Draws a bar from zero for each row {label, value, low, high, n}, with whiskers for its interval. */
export function barChart(title, heading, rows, isRate) {
  const axis = scale(rows.flatMap(({ value, low, high }) => [value, low ?? value, high ?? value]));
  const [factor, unit] = isRate ? [100, "%"] : [1, ""];
  const figure = (value) => decimal(value * factor, isRate || axis.most - axis.least > 10 ? 1 : 2);
  const row = ({ label, value, low, high, n }) =>
    h(
      "tr",
      h("th", { scope: "row" }, label),
      h("td.plot", bar(axis, value, low, high)),
      h(
        "td.number",
        h("strong", figure(value), unit),
        " ",
        h("span.interval", low === null ? "no interval" : `${figure(low)} to ${figure(high)}`),
      ),
      h("td.number", n.toLocaleString("en-GB")),
    );
  const ends = [axis.least, axis.most].map((end) => h("span", tick(end * factor), unit));
  const head = h(
    "tr",
    h("th", { scope: "col" }, heading),
    h("td.plot", h("div.axis", { "aria-hidden": true }, ends)),
    h("th.number", { scope: "col" }, isRate ? "Rate" : "Mean", " ", h("span.interval", "95% interval")),
    h("th.number", { scope: "col", "aria-label": "Sample size" }, "n"),
  );
  return h("table.bars", { "aria-label": title }, h("thead", head), h("tbody", rows.map(row)));
}

function bar({ at }, value, low, high) {
  const line = (name, from, to, y1, y2) => svg(`line.${name}`, { x1: percent(at(from)), x2: percent(at(to)), y1, y2 });
  const [left, right] = [at(Math.min(0, value)), at(Math.max(0, value))];
  return svg(
    "svg",
    { "aria-hidden": true, height: 26 },
    svg("rect.bar", { x: percent(left), width: percent(right - left), y: 5, height: 16, rx: 2 }),
    line("zero", 0, 0, 0, 26),
    low !== null && [line("reach", low, high, 13, 13), [low, high].map((end) => line("reach", end, end, 9, 17))],
  );
}

/** Draws a line through evenly spaced `values`. `from` and `to` label its ends. */
export function lineChart(description, values, from, to) {
  const { least, most, at } = scale(values);
  const x = (index) => (values.length > 1 ? (100 * index) / (values.length - 1) : 100);
  const points = values.map((value, index) => `${x(index)},${100 - 100 * at(value)}`);
  const drawing = svg(
    "svg",
    { role: "img", "aria-label": description, viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("path.zero", { d: `M0,${100 - 100 * at(0)}H100` }),
    svg("polyline.course", { points: points.join(" ") }),
    svg("path.latest", { d: `M${points.at(-1)}h0.001` }),
  );
  const axis = (name, ...ends) => h(`div.axis.${name}`, { "aria-hidden": true }, ends.map((end) => h("span", end)));
  return h("div.line-chart", axis("up", tick(most), tick(least)), drawing, axis("along", from, to));
}

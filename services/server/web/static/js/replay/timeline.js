// Moving through a game, by button, slider or key.

import { fill, h, svg } from "../dom.js";
import { chapterTitle } from "./replay.js";

const ICONS = { step: "M5 3l8 5-8 5z", chapter: "M1 3l7 5-7 5zM8 3l7 5-7 5z", end: "M3 3l8 5-8 5zM11 3h2v10h-2z" };

export function timeline(replay) {
  const { chapters, last, kind, guide } = replay;
  const ways = [
    ["First step", "Home", "end", () => 0],
    [`Previous ${kind.chapter}`, "Shift+ArrowLeft", "chapter", (at) => chapters.findLast((step) => step < at) ?? 0],
    ["Previous step", "ArrowLeft", "step", (at) => at - 1],
    ["Next step", "ArrowRight", "step", (at) => at + 1],
    [`Next ${kind.chapter}`, "Shift+ArrowRight", "chapter", (at) => chapters.find((step) => step > at) ?? last],
    ["Last step", "End", "end", () => last],
  ].map(([label, keys, icon, to]) => ({ label, keys, icon, take: () => replay.go(to(replay.at)) }));

  const buttons = ways.map(({ label, keys, icon, take }, index) =>
    h(
      "button",
      { type: "button", class: index < ways.length / 2 && "back", onclick: take, title: label },
      svg("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: ICONS[icon] })),
      h("span.unseen", label),
    ),
  );
  for (const [index, each] of buttons.entries()) each.ariaKeyShortcuts = ways[index].keys;
  const oninput = () => replay.go(slider.valueAsNumber);
  const slider = h("input", { type: "range", min: 0, max: last, "aria-label": "Step", oninput });
  const [place, told] = [h("strong.replay-place"), h("p.replay-told", { class: guide.LOOK, role: "status", tabindex: 0 })];

  const onKey = (event) => {
    const typing = event.target !== slider && event.target.closest("input, select, textarea, dialog");
    if (typing || event.altKey || event.ctrlKey || event.metaKey) return;
    const way = ways.find(({ keys }) => keys === `${event.shiftKey ? "Shift+" : ""}${event.key}`);
    if (!way) return;
    event.preventDefault();
    way.take();
  };
  addEventListener("keydown", onKey, { signal: replay.signal });

  const show = () => {
    const at = replay.sight.version;
    const chapter = replay.chapter(at);
    slider.value = replay.at;
    place.textContent = `${chapter ? `${chapterTitle(kind, chapter)}, step` : "Step"} ${at} of ${last}`;
    fill(told, replay.told(at));
  };
  const hint = h("span.small.muted.replay-keys", `← → a step · with Shift a ${kind.chapter}`);
  const controls = h("div.row.apart", h("div.replay-buttons", buttons), hint, place);
  return { element: h("section.panel.replay-timeline", { "aria-label": "Timeline" }, controls, slider, told), show };
}

// The list of steps. The Tab key stops only at the current one, and the arrow keys move to the others.

import { fill, h } from "../dom.js";
import { chapterTitle } from "./replay.js";

export function moveList(replay) {
  const element = h("ol.plain.replay-moves", { class: replay.guide.LOOK, "aria-label": "Moves" });
  let [listed, buttons, current] = [null, [], null];

  const list = () => {
    listed = replay.steps;
    buttons = listed.map(({ n }) =>
      h("button", { type: "button", tabindex: -1, onclick: () => replay.go(n) }, h("span.n", n), h("span", replay.told(n) || "…")),
    );
    const heading = (n) => replay.chapters.includes(n) && h("h3", chapterTitle(replay.kind, replay.chapter(n)));
    fill(element, buttons.map((each, n) => h("li", heading(n), each)));
  };
  // Not scrollIntoView, which would move the page too.
  const centre = () => (element.scrollTop = current.offsetTop - (element.clientHeight - current.offsetHeight) / 2);

  const show = () => {
    if (listed !== replay.steps) list();
    if (current) Object.assign(current, { ariaCurrent: null, tabIndex: -1 });
    current = Object.assign(buttons[replay.sight.version], { ariaCurrent: "step", tabIndex: 0 });
    if (element.contains(document.activeElement)) current.focus({ preventScroll: true });
    centre();
  };
  const resized = new ResizeObserver(centre); // It has no size until the router has shown the page.
  resized.observe(element);
  replay.signal.addEventListener("abort", () => resized.disconnect());
  return { element, show };
}

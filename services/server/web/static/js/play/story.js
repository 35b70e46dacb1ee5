// What has happened, latest first.

import { h } from "../dom.js";
import { tell } from "../telling.js";

const STORY_LENGTH = 60;

export function story(game, kind, guide, names) {
  const item = (step) => h("li", { "data-key": step.n }, tell(step, kind, guide, game.names, names));
  const items = game.steps.slice(-STORY_LENGTH).reverse().filter(({ told }) => told).map(item);
  return guide.block(h("ol.story.plain", { tabindex: 0, "aria-label": "What has happened, latest first" }, items));
}

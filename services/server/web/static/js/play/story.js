// What has happened, latest first.

import { h } from "../dom.js";
import { endingOf } from "../endings.js";

const STORY_LENGTH = 60;

// The log tells these events for an auditor, with options, seat numbers and secrets.
const RETOLD = {
  Created: () => "The table is opened.",
  Forked: () => "A new game goes on from here.",
  Joined: ({ seat }, names) => `${names[seat]} sits down.`,
  Left: () => "A player leaves the table.",
  Ended: (ending, names) => `The game is over. ${endingOf(ending, names)}`,
};

export function story(game, guide, names) {
  const item = ({ n, told, events }) => {
    const event = events.find(({ type }) => type in RETOLD);
    return told && h("li", { "data-key": n }, event ? RETOLD[event.type](event, names) : guide.pictured(told, game.names, names));
  };
  const items = game.steps.slice(-STORY_LENGTH).reverse().map(item).filter(Boolean);
  return guide.block(h("ol.story.plain", { tabindex: 0, "aria-label": "What has happened, latest first" }, items));
}

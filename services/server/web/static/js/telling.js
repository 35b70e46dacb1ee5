// A step of a log in the words of its game, for the table and for the replay.

import { endingOf } from "./endings.js";
import { optionLabel, valueLabel } from "./option-words.js";

// The log tells these events for an auditor, with options, seat numbers and secrets.
const RETOLD = {
  Created: ({ options }, _, kind) => ["The table is opened.", ...unusual(kind, options)].join(" "),
  Forked: () => "A new game goes on from here.",
  Joined: ({ seat }, names) => `${names[seat]} sits down.`,
  Left: () => "A player leaves the table.",
  Ended: (ending, names) => `The game is over. ${endingOf(ending, names)}`,
};

const unusual = (kind, chosen) =>
  kind.options
    .filter(({ name, default: usual }) => (chosen[name] ?? usual) !== usual)
    .map(({ name }) => `${optionLabel(kind.id, name)}: ${valueLabel(name, chosen[name])}.`);

/** Tells a step with pictures of its pieces. The server has told it with `names`, and the page has the `shown` ones. */
export function tell({ told, events }, kind, guide, names, shown) {
  const event = events.find(({ type }) => type in RETOLD);
  return told && (event ? RETOLD[event.type](event, shown, kind) : guide.pictured(told, names, shown));
}

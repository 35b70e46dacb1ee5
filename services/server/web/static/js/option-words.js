// The games' options, in the words of the games.

// An option's label, and the words for its values.
const OPTIONS = {
  tied_ship: ["When a ship is tied", { nobody: "It has no captain", holder: "Its captain stays" }],
  tricks: ["Dirty Tricks", { any: "Each has all three effects", printed: "Each has one effect, or is a joker" }],
  next_starter: ["Who starts a round", { "non-caller": "Whoever did not call Shanghai", alternate: "The players in turn" }],
  target: ["Target score"],
  hands: ["Fixed number of hands"],
  grand: ["Grand Tichu", { yes: "Allowed", no: "Not allowed" }],
  double_win: ["Points for a double win"],
  last_dragon: ["The last Dragon's trick", { give: "Goes to an opponent", keep: "Stays with its player" }],
};

/** Turns an id such as "garbage-can" into "Garbage can". */
export const titled = (name) => name[0].toUpperCase() + name.slice(1).replace(/[-_]/g, " ");

/** An option of Tichu Booster that is not listed here is the number of one booster in the deck. */
export const optionLabel = (game, name) => OPTIONS[name]?.[0] ?? `${titled(name)}${game === "tichu-booster" ? " cards" : ""}`;

export const valueLabel = (name, value) => OPTIONS[name]?.[1]?.[value] ?? value;

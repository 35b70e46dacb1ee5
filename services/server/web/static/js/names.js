// What the page calls bots and seats.

const BOT_NAMES = new Map([["heuristic", "Club bot"], ["search", "Strong bot"], ["random", "Random bot"]]);

/** The bots that can be seated, as [id, name]. */
export const BOTS = [...BOT_NAMES];

export const isBot = (player) => Boolean(player?.startsWith("bot-"));

/**
 * Returns the seats' names, with each bot under the name by which it is offered. Bots of one kind are numbered.
 * A list of games has no `players`, and there the name alone says who is a bot.
 */
export function shownNames(names, players = null) {
  const kindOf = (name) => name.match(/\((\w+)\)$/)?.[1] ?? name; // The server tells two apart as "East (random)".
  const bots = names.map((name, seat) => (!players || isBot(players[seat])) && BOT_NAMES.get(kindOf(name)));
  return bots.map((bot, seat) => {
    const alike = [...bots.keys()].filter((other) => bots[other] === bot);
    return bot ? `${bot}${alike.length > 1 ? ` ${alike.indexOf(seat) + 1}` : ""}` : names[seat];
  });
}

/** Says what a seat is to the player in seat `own`, which is null for somebody who has no seat. */
export function seatLabel({ seats, sides }, seat, own) {
  const side = sides.findIndex((members) => members.includes(seat));
  if (own === null) return seats.length > 2 ? `Team ${side + 1}, player ${sides[side].indexOf(seat) + 1}` : `Player ${seat + 1}`;
  if (sides[side].includes(own)) return seat === own ? "You" : "Your partner";
  if (seats.length === 2) return "Your opponent";
  return `The opponent on your ${seat === (own + 1) % seats.length ? "left" : "right"}`;
}

// Jolly & Roger: four ships between the two crews, and the round's tiles.
// `choice.moved` holds the places in the offer of the second group's tiles, and `choice.held` a place in the hand.

import { h, style } from "../dom.js";
import { badge, choose, control, counted, offer, pictured, plate, sides, tray } from "./duel.js";
import { chest, parrot, ship, spoken, tile } from "./jolly-roger-art.js";

await style("jolly-roger");

export function draw(table) {
  const [near, far] = sides(table);
  return h(
    "div.duel.voyage",
    seatPlate(table, far),
    h("div.sea", table.view.ships.map((each) => berth(table, each))),
    seatPlate(table, near),
    tray(table, prompt(table), tiles(table), h("div.uses", table.view.ships.map((each) => uses(table, each)))),
  );
}

function prompt(table) {
  const { view, names, legal } = table;
  if (view.phase === "dealing") return "Five tiles are about to be turned up.";
  if (!legal.length) {
    const doing = { splitting: "divide the tiles", picking: "pick a group", playing: "play a tile" }[view.phase];
    return `${names[view.turn]} is to ${doing}.`;
  }
  if (view.phase === "splitting") return "Move tiles to make two groups.";
  if (view.phase === "picking") return "Pick the group that you will play.";
  return `Choose what to do with ${spoken(heldTile(table))}.`;
}

const heldTile = ({ view, seat, choice }) => view.hands[seat]?.[choice.held] ?? view.hands[seat]?.[0];

function seatPlate(table, seat) {
  const { treasures, treasure_points: points } = table.view;
  const treasure = pictured("span.treasure", `Treasure: ${counted(points[seat], "point")}`, {}, chest(), points[seat]);
  return plate(table, seat, treasure, treasures[seat].map(tile));
}

function berth(table, each) {
  const { names } = table;
  const { colour, worth, crews, parrots, strengths, captain } = each;
  const [near, far] = sides(table);
  const perched = () => pictured("span.tile.perch", "parrot", {}, parrot());
  const side = (seat) =>
    h(
      "div.side",
      { class: seat === far && "far", role: "group", "aria-label": names[seat] },
      pictured(
        "span.strength",
        `Strength ${strengths[seat]}${captain === seat ? ", captain" : ""}`,
        { class: captain === seat && "captain" },
        badge(seat),
        h("b", strengths[seat]),
        captain === seat && h("span", "Captain"),
      ),
      h("div.aboard", crews[seat].map(tile), parrots[seat].map(perched)),
    );
  return h(
    "div.berth",
    { class: colour, role: "group", "aria-label": `The ${colour} ship, worth ${worth}` },
    side(far),
    h("div.hull", ship(each), h("span", colour)),
    side(near),
  );
}

const group = (title, ...parts) => h("div.group", h("span.title", title), h("span.tiles", parts));

function tiles(table) {
  const { view, legal } = table;
  if (view.phase === "splitting") return legal.length ? dividing(table) : group("On offer", view.offer.map(tile));
  if (view.phase === "picking") return h("div.groups", view.groups.map((each, at) => pickable(table, each, at + 1)));
  return view.phase === "playing" && h("div.groups", sides(table).map((seat) => hand(table, seat)));
}

function dividing(table) {
  const { view, choice, legal, move } = table;
  const moved = choice.moved ?? [];
  const groups = [[...view.offer.keys()].filter((at) => !moved.includes(at)), moved.toSorted()];
  const movable = (at) => {
    const second = moved.includes(at);
    const across = choose(table, { moved: second ? moved.filter((other) => other !== at) : [...moved, at] });
    const label = `Move ${spoken(view.offer[at])} to group ${second ? 1 : 2}`;
    return control(`offer ${at}`, across, { class: "piece", "aria-label": label }, tile(view.offer[at]));
  };
  const split = `split ${groups.map((places) => places.map((at) => view.offer[at]).join(" ")).join(" / ")}`;
  const ready = { class: "primary", disabled: !legal.includes(split) };
  return [
    h("div.groups", groups.map((places, index) => group(`Group ${index + 1}`, places.map(movable)))),
    h("div.choices", control("split", () => move(split), ready, "Offer these groups")),
  ];
}

function pickable(table, members, number) {
  const label = `Pick group ${number}: ${members.map(spoken).join(", ")}`;
  const parts = [h("span.title", `Pick group ${number}`), h("span.tiles", members.map(tile))];
  return (
    offer(table, `pick ${number}`, { class: "group", "aria-label": label }, parts) ||
    group(`Group ${number}`, members.map(tile))
  );
}

function hand(table, seat) {
  const { view, names, legal, choice } = table;
  const holdable = (name, at) => {
    const held = at === (choice.held ?? 0);
    const attributes = { class: "piece", "aria-label": `Play ${spoken(name)}`, "aria-pressed": held };
    return control(`hand ${at}`, choose(table, { held: at }), attributes, tile(name));
  };
  const playing = seat === table.seat && legal.length > 0;
  return group([badge(seat), h("bdi", names[seat])], view.hands[seat].map(playing ? holdable : tile));
}

/** What the held tile can do at one ship. */
function uses(table, { colour }) {
  const held = heldTile(table);
  if (!held || !table.legal.length) return null;
  const use = (notation, label, ...parts) => offer(table, notation, { "aria-label": label }, parts);
  return h(
    "div.use",
    { class: colour },
    h("span.title", `${colour} ship`),
    use(`parrot ${held} ${colour}`, `Parrot on the ${colour} ship`, parrot(), "Parrot"),
    held.startsWith(colour) && [
      use(`crew ${held}`, `Crew on the ${colour} ship`, tile(held), "Crew"),
      use(`board ${held}`, `Board the ${colour} ship`, chest(), "Board"),
    ],
  );
}

// Who is entered, and the director's changes to the field.

import { h } from "../dom.js";
import { receiptsOf, saveReceipts } from "../receipts.js";
import { BOTS } from "../seating.js";
import { ask, button, field, panel, select } from "../widgets.js";
import { badge, checkbox, columns, confirmed, heading, input, numberInput, rowButton } from "./parts.js";
import { holders, keepSlips, replaceCodes, unprinted } from "./slips.js";

const MOST_BOTS = 64;

export function entrants(cup) {
  const { entrants: all, status, plan, warnings } = cup.sight;
  const admits = cup.directed && (status === "entering" || plan.system === "swiss");
  const tools = admits && [
    button("Upload a roster", () => uploadRoster(cup), { class: !all.length && "primary" }),
    button("Add an entrant", () => addEntrant(cup)),
    button("Add bots", () => addBots(cup)),
  ];
  const receipts = cup.own && receiptsOf(cup.id).length > 0 && button("Your receipts", () => saveReceipts(cup.id));
  return [
    cup.directed && [unprinted(cup), warnings.map((warning) => h("p.notice.no-print", warning))],
    panel(
      null,
      heading(`${all.length || "No"} ${all.length === 1 ? "entrant" : "entrants"}`, tools, receipts),
      h("ol.pairings.plain", { "aria-label": "Entrants" }, all.map((entrant) => item(cup, entrant))),
    ),
  ];
}

function item(cup, entrant) {
  const { number, name, club, players, seed, withdrawn, disqualified, on_leave: away } = entrant;
  const entering = cup.sight.status === "entering";
  const person = (player) => [
    h("a", { href: `#/players/${player.id}`, "data-key": player.id }, player.name),
    entering && player.checked_in && badge("✓ checked in"),
  ];
  const state = disqualified ? "disqualified" : withdrawn ? "withdrawn" : away && "on leave";
  const about = [club, seed && `seed ${seed}`].filter(Boolean).join(" · ");
  return h(
    "li",
    { class: entrant === cup.own && "own" },
    h("span.table-number", number),
    h(
      "div",
      players.length > 1 && h("strong", name),
      h("div.row", players.map(person), state && badge(state)),
      about && h("p.muted.small", about),
    ),
    h("div.row", actions(cup, entrant)),
  );
}

function actions(cup, entrant) {
  const { number, name, players, withdrawn, disqualified, on_leave: away } = entrant;
  const { status, plan } = cup.sight;
  if (status === "closed" || disqualified) return null;
  const route = `/entrants/${number}`;
  const cost = "A game that is paired is forfeited, and one that has begun is resigned.";
  const withdraw = () => confirmed(`Withdraw ${name}?`, "Withdraw", cost, () => cup.write(`${route}/withdraw`));
  const leaving = !withdrawn && rowButton("Withdraw", name, withdraw);
  if (!cup.directed) return entrant === cup.own && leaving;
  const absent = players.filter((player) => !player.checked_in);
  const checkIn = async () => {
    for (const { id } of absent) await cup.write("/check-ins", { player: id });
  };
  const leave = () =>
    ask(`${name} sits out the next round`, "Grant leave", checkbox("With half a point", "half"), (values) =>
      cup.write(`${route}/leave`, { half_point: "half" in values }),
    );
  const others = holders(entrant);
  return [
    status === "entering" && !withdrawn && absent.length > 0 && rowButton("Check in", name, checkIn),
    plan.system === "swiss" && !withdrawn && !away && rowButton("Sit out", name, leave),
    (withdrawn || away) && rowButton("Return", name, () => cup.write(`${route}/return`)),
    leaving,
    others.length > 0 && rowButton("New code", name, () => replaceCodes(cup, others)),
  ];
}

async function admit(cup, route, body) {
  keepSlips(cup, (await cup.write(route, body)).people);
}

function uploadRoster(cup) {
  const headings = cup.kind.sides[0].length > 1 ? "Team, Player 1, Player 2 and Club" : "Name and Club";
  const parts = [
    h("p", `A spreadsheet saved as CSV, with the columns ${headings}.`),
    input("Roster", "file", { type: "file", required: true }),
  ];
  return ask("Upload a roster", "Enter them", parts, ({ file }) => admit(cup, "/roster", file));
}

function addEntrant(cup) {
  const seats = cup.kind.sides[0].map((_, index) => `player${index}`);
  const team = seats.length > 1;
  const parts = [
    seats.map((name, index) => input(team ? `Player ${index + 1}` : "Name", name, { required: true })),
    columns(team && input("Team, if any", "team"), input("Club, if any", "club")),
  ];
  return ask("Add an entrant", "Enter", parts, (values) => {
    const players = seats.map((name) => values[name]);
    const entrant = { players, team: values.team || null, club: values.club || null };
    return admit(cup, "/entrants", { entrants: [entrant] });
  });
}

function addBots(cup) {
  const count = numberInput("How many", "count", { min: 1, max: MOST_BOTS, value: 1, required: true });
  return ask("Add bots", "Enter", columns(field("Bot", select("bot", BOTS)), count), (values) =>
    cup.write("/bots", { bots: Array(Number(values.count)).fill(values.bot) }),
  );
}

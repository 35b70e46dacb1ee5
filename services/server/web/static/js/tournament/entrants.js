// Who is entered, and the director's changes to the field.

import { post } from "../api.js";
import { h } from "../dom.js";
import { BOTS } from "../names.js";
import { questionFields } from "../people.js";
import { receiptsOf, saveReceipts } from "../signing/receipts.js";
import { ask, button, field, listed, panel, select, toast } from "../widgets.js";
import { badge, checkbox, columns, confirmed, heading, input, numberInput, rowButton } from "./parts.js";
import { renameEntrant } from "./renaming.js";
import { uploadRoster } from "./roster.js";
import { holders, keepSlips, replaceCodes, unprinted } from "./slips.js";
import { changeQualifiers } from "./stages.js";

const MOST_BOTS = 64;

export function entrants(tournament) {
  const { entrants: all, status, warnings } = tournament.sight;
  const admits = tournament.directed && !tournament.amending && !tournament.sight.qualification && (status === "entering" || tournament.openField);
  const tools = admits && [
    button("Upload a roster", () => uploadRoster(tournament, (file, query) => admit(tournament, "/roster", file, query)), { class: !all.length && "primary" }),
    button("Add an entrant", () => addEntrant(tournament)),
    button("Add bots", () => addBots(tournament)),
    status === "entering" && withdrawAbsent(tournament),
  ];
  const requalify = tournament.directed && tournament.qualifying && button("Change the qualifiers", () => changeQualifiers(tournament));
  const receipts = tournament.own && receiptsOf(tournament.id).length > 0 && button("Your receipts", () => saveReceipts(tournament.id));
  return [
    tournament.directed && [unprinted(tournament), warnings.map((warning) => h("p.notice.no-print", warning))],
    panel(
      null,
      heading(`${all.length || "No"} ${all.length === 1 ? "entrant" : "entrants"}`, tools, requalify, receipts),
      h("ol.pairings.plain", { "aria-label": "Entrants" }, all.map((entrant) => item(tournament, entrant))),
    ),
  ];
}

// A club enters its whole list of members, and checks in those who came.
function withdrawAbsent(tournament) {
  const entered = tournament.sight.entrants.filter((entrant) => !entrant.withdrawn);
  const absent = entered.filter(({ players }) => !players.some((player) => player.checked_in));
  if (absent.length === 0 || absent.length === entered.length) return null;
  const text = `Not checked in: ${listed(absent.map(({ name }) => name))}. You can let them return.`;
  const withdraw = async () => {
    for (const { number } of absent) await tournament.write(`/entrants/${number}/withdraw`);
  };
  return button("Withdraw the absent", () => confirmed("Withdraw the absent?", "Withdraw", text, withdraw));
}

function item(tournament, entrant) {
  const { number, name, club, players, seed, withdrawn, disqualified, on_leave: away } = entrant;
  const entering = tournament.sight.status === "entering";
  const person = (player) => [
    h("a", { href: `#/players/${player.id}`, "data-key": player.id }, player.name),
    entering && player.checked_in && badge("✓ checked in"),
  ];
  const state = disqualified ? "disqualified" : withdrawn ? "withdrawn" : away && "on leave";
  const about = [club, seed && `seed ${seed}`].filter(Boolean).join(" · ");
  return h(
    "li",
    { class: entrant === tournament.own && "own" },
    h("span.table-number", number),
    h(
      "div",
      players.length > 1 && h("strong", name),
      h("div.row", players.map(person), state && badge(state)),
      about && h("p.muted.small", about),
    ),
    h("div.row", actions(tournament, entrant)),
  );
}

function actions(tournament, entrant) {
  const { number, name, players, withdrawn, disqualified, on_leave: away } = entrant;
  const { status, plan } = tournament.sight;
  const route = `/entrants/${number}`;
  const readmit = rowButton("Return", name, () => tournament.write(`${route}/return`));
  if (tournament.amending) return tournament.directed && (withdrawn || disqualified) && readmit;
  if (status === "closed" || disqualified) return null;
  const mayReturn = status === "entering" || tournament.openField;
  const cost = mayReturn ? "The director can let them return for a later round." : "This is final: they cannot return.";
  const withdraw = () => confirmed(`Withdraw ${name}?`, "Withdraw", cost, () => tournament.write(`${route}/withdraw`));
  const leaving = !withdrawn && !tournament.qualifying && rowButton("Withdraw", name, withdraw);
  if (!tournament.directed) return entrant === tournament.own && leaving;
  const absent = players.filter((player) => !player.checked_in);
  const checkIn = async () => {
    for (const { id } of absent) await tournament.write("/check-ins", { player: id });
  };
  const leave = () =>
    ask(`${name} sits out the next round`, "Grant leave", checkbox(plan.scoring === "match" ? "With half a point" : "With the points of a round sat out", "half"), (values) =>
      tournament.write(`${route}/leave`, { half_point: "half" in values }),
    );
  const others = holders(entrant);
  return [
    status === "entering" && !withdrawn && absent.length > 0 && rowButton("Check in", name, checkIn),
    tournament.openField && !tournament.qualifying && !withdrawn && !away && rowButton("Sit out", name, leave),
    (withdrawn || away) && mayReturn && readmit,
    leaving,
    rowButton("Rename", name, () => renameEntrant(tournament, entrant)),
    others.length > 0 && rowButton("New code", name, () => replaceCodes(tournament, others)),
  ];
}

async function admit(tournament, route, body, query) {
  const { people, warnings } = await tournament.write(route, body, { query });
  keepSlips(tournament, people);
  return warnings;
}

function addEntrant(tournament) {
  const seats = Array.from({ length: tournament.teamSize }, (_, index) => `player${index}`);
  const team = seats.length > 1;
  const parts = [
    seats.map((name, index) => input(team ? `Player ${index + 1}` : "Name", name, { required: true })),
    columns(team && input("Team, if any", "team"), input("Club, if any", "club")),
  ];
  return ask("Add an entrant", "Enter", parts, async (values) => {
    const players = seats.map((name) => values[name]);
    const entrant = { players, team: values.team || null, club: values.club || null };
    const body = { entrants: [entrant], regulars: true };
    const enter = async (answers) => {
      for (const warning of await admit(tournament, "/entrants", { ...body, answers })) toast(warning);
    };
    const questions = await post(`${tournament.path}/entrant-previews`, body);
    if (!questions.length) return enter({});
    if (!(await ask("Is this a regular?", "Enter", questionFields(questions), enter))) throw new Error("Nobody was entered.");
  });
}

function addBots(tournament) {
  const count = numberInput("How many", "count", { min: 1, max: MOST_BOTS, value: 1, required: true });
  return ask("Add bots", "Enter", columns(field("Bot", select("bot", BOTS)), count), (values) =>
    tournament.write("/bots", { bots: Array(Number(values.count)).fill(values.bot) }),
  );
}

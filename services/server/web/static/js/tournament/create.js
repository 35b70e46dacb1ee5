// The form that creates a tournament, and changes its plan. What is left empty takes the host's default.

import { get, post } from "../api.js";
import { fill, h } from "../dom.js";
import { chosenOptions, optionFields } from "../seating.js";
import { keepReceipt } from "../signing/receipts.js";
import { ask, field, select } from "../widgets.js";
import { checkbox, columns, input, numberInput } from "./parts.js";
import { SYSTEMS, tiebreakChoices } from "./words.js";

const SEEDINGS = [["roster", "Roster's order"], ["rating", "Rating"], ["standings", "An earlier tournament"], ["random", "At random"]];
const SCORINGS = [["match", "1, ½ or 0"], ["victory-points", "Victory points"], ["game-points", "Game points"]];
const PARTNERS = [["drawn", "Drawn"], ["ranked", "By the standings"], ["all", "All with all"]];
const OWN_PLAN = { title: "Another plan" };
const ORDINALS = ["First", "Second", "Third", "Fourth"];

const count = (label, name) => numberInput(label, name, { min: 1, placeholder: "usual" });
const cycles = () => field("Each pair meets", select("cycles", [[1, "Once"], [2, "Twice"]]));
const scoring = () => field("Scoring", select("scoring", SCORINGS));
const tiebreaks = () =>
  ORDINALS.map((nth) => field(`${nth} tie-break`, select(`tiebreak.${nth}`, [["", "usual"], ...tiebreakChoices])));

// For each system: the fields that are always shown, and those that few need.
const FIELDS = {
  swiss: () => [count("Rounds", "rounds"), [scoring(), tiebreaks()]],
  "round-robin": () => [cycles(), [scoring(), tiebreaks()]],
  knockout: () => [[count("Best of", "best_of"), checkbox("A match for third place", "third_place")], []],
  duplicate: () => [[count("Rounds", "rounds"), count("Boards a round", "boards")], cycles()],
  individual: () => [[count("Rounds", "rounds"), field("Partners", select("partners", PARTNERS)), scoring()], tiebreaks()],
};

function planFields(games) {
  const [options, usual, rare] = [columns(), columns(), columns()];
  const showOptions = () => fill(options, optionFields(games[game.value]));
  const showPlan = () => FIELDS[system.value]().forEach((fields, index) => fill([usual, rare][index], fields));
  const titles = Object.values(games).map(({ id, title }) => [id, title]);
  const game = select("game", titles, null, { onchange: showOptions });
  const system = select("system", Object.entries(SYSTEMS), "swiss", { onchange: showPlan });
  showOptions();
  showPlan();
  const times = columns(
    numberInput("Clock, minutes (0: none)", "bank", { min: 0, step: "any", value: 10, required: true }),
    numberInput("Added a move, seconds", "increment", { min: 0, step: "any", value: 10, required: true }),
    numberInput("Grace, minutes (0: none)", "grace", { min: 0, step: "any", value: 10, required: true }),
    numberInput("Round's limit, minutes", "round_time", { min: 0, step: "any", placeholder: "none" }),
    field("Seeding", select("seeding", SEEDINGS)),
    count("A bye's margin", "margin"),
  );
  return h(
    "div.stack",
    columns(field("Game", game), field("System", system)),
    usual,
    checkbox("Real cards at every table", "real"),
    h("details", h("summary", "Times, seeding and scoring"), h("div.stack.tight", times, rare)),
    h("details", h("summary", "The game's options"), options),
  );
}

/** Fills in fields by name, as a person would. Give those that bring up other fields first. */
function fillIn(fields, values) {
  for (const [name, value] of Object.entries(values)) {
    const control = fields.querySelector(`[name="${name}"]`);
    if (!control) continue;
    control[control.type === "checkbox" ? "checked" : "value"] = value ?? "";
    control.dispatchEvent(new Event("change"));
  }
}

/** A choice of presets. Each fills in the plan's fields, which are then folded away. */
function presetFields(games, presets) {
  const plan = h("div.stack.tight");
  const show = (preset) => {
    const fields = planFields(games);
    if (preset === OWN_PLAN) return fill(plan, fields);
    const { game, options, description, plan: chosen } = preset;
    fillIn(fields, { game, system: chosen.system, ...chosen, round_time: minutes(chosen.round_time), ...optionValues(options) });
    return fill(plan, h("p", description), h("details", h("summary", "Change these settings"), fields));
  };
  const choice = (preset) => checkbox(preset.title, "preset", { type: "radio", checked: preset === OWN_PLAN, onchange: () => show(preset) });
  return [h("fieldset.presets", h("legend.unseen", "Preset"), [...presets, OWN_PLAN].map(choice)), show(OWN_PLAN)];
}

const minutes = (milliseconds) => milliseconds && milliseconds / 60_000;
const optionValues = (options) => Object.fromEntries(Object.entries(options).map(([name, value]) => [`option.${name}`, value]));

export async function createTournament(games) {
  const parts = [input("Title", "title", { required: true }), presetFields(games, await get("/presets"))];
  return ask("New tournament", "Create", parts, async (values) => {
    const terms = { options: chosenOptions(games[values.game], values), plan: planOf(values) };
    const { id, receipt } = await post("/tournaments", { title: values.title, game: values.game, ...terms });
    keepReceipt(id, receipt);
    location.hash = `#/tournaments/${id}/entrants`;
  });
}

/** The plan's fields, filled in from a tournament. `read` gives all the game's options, and the plan. */
export function planForm(kind, sight) {
  const fields = planFields({ [kind.id]: kind });
  fillIn(fields, valuesOf(sight));
  const defaults = Object.fromEntries(kind.options.map((option) => [option.name, option.default]));
  return { fields, read: (values) => ({ options: { ...defaults, ...chosenOptions(kind, values) }, plan: planOf(values) }) };
}

export function changePlan(tournament) {
  const { fields, read } = planForm(tournament.kind, tournament.sight);
  const before = planOf(valuesOf(tournament.sight));
  return ask("Change the plan", "Save", fields, (values) => {
    // Only changes are sent, so that what the form cannot show stays, such as a clock for each move.
    const changed = ([name, value]) => values.system !== before.system || JSON.stringify(value) !== JSON.stringify(before[name]);
    const plan = Object.fromEntries(Object.entries({ rounds: null, ...planOf(values) }).filter(changed));
    return tournament.write("", { ...read(values), plan }, { method: "PATCH" });
  });
}

/** The form's values for a tournament as it is. This is the reverse of `planOf`. */
function valuesOf({ plan, options }) {
  return {
    system: plan.system,
    ...plan,
    bank: minutes(plan.clock?.time ?? 0),
    increment: (plan.clock?.increment ?? 0) / 1000,
    grace: minutes(plan.grace ?? 0),
    round_time: minutes(plan.round_time),
    ...Object.fromEntries(ORDINALS.map((nth, index) => [`tiebreak.${nth}`, plan.tiebreaks[index]])),
    ...optionValues(options),
  };
}

function planOf(values) {
  const seconds = (name) => 60 * Number(values[name]) || null;
  const counts = ["rounds", "cycles", "best_of", "boards", "margin"].filter((name) => values[name]);
  const tiebreaks = ORDINALS.map((nth) => values[`tiebreak.${nth}`]).filter(Boolean);
  return {
    system: values.system,
    seeding: values.seeding,
    real: Boolean(values.real),
    signed: true,
    third_place: Boolean(values.third_place),
    scoring: values.scoring ?? "match",
    partners: values.partners ?? "drawn",
    clock: seconds("bank") && { bank: seconds("bank"), increment: Number(values.increment) },
    grace: seconds("grace"),
    round_time: seconds("round_time"),
    ...Object.fromEntries(counts.map((name) => [name, Number(values[name])])),
    ...(tiebreaks.length > 0 && { tiebreaks }),
  };
}

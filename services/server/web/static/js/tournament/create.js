// The form that creates a tournament. What is left empty takes the host's default.

import { post } from "../api.js";
import { fill, h } from "../dom.js";
import { keepReceipt } from "../receipts.js";
import { chosenOptions, optionFields } from "../seating.js";
import { ask, field, select } from "../widgets.js";
import { checkbox, columns, input, numberInput } from "./parts.js";
import { SYSTEMS, tiebreakChoices } from "./words.js";

const SEEDINGS = [["roster", "Roster's order"], ["rating", "Rating"], ["standings", "An earlier tournament"]];
const ORDINALS = ["First", "Second", "Third", "Fourth"];

const count = (label, name) => numberInput(label, name, { min: 1, placeholder: "usual" });
const cycles = () => field("Each pair meets", select("cycles", [[1, "Once"], [2, "Twice"]]));
const tiebreaks = () =>
  ORDINALS.map((nth) => field(`${nth} tie-break`, select(`tiebreak.${nth}`, [["", "usual"], ...tiebreakChoices])));

// For each system: the fields that are always shown, and those that few need.
const FIELDS = {
  swiss: () => [count("Rounds", "rounds"), tiebreaks()],
  "round-robin": () => [cycles(), tiebreaks()],
  knockout: () => [count("Best of", "best_of"), []],
  duplicate: () => [[count("Rounds", "rounds"), count("Boards a round", "boards")], cycles()],
};

export function createTournament(games) {
  const [options, usual, rare] = [columns(), columns(), columns()];
  const showOptions = () => fill(options, optionFields(games[game.value]));
  const showPlan = () => FIELDS[system.value]().forEach((fields, index) => fill([usual, rare][index], fields));
  const titles = Object.values(games).map(({ id, title }) => [id, title]);
  const game = select("game", titles, null, { onchange: showOptions });
  const system = select("system", Object.entries(SYSTEMS), "swiss", { onchange: showPlan });
  showOptions();
  showPlan();
  const times = columns(
    numberInput("Clock, minutes (0: none)", "bank", { min: 0, value: 10, required: true }),
    numberInput("Added a move, seconds", "increment", { min: 0, value: 10, required: true }),
    numberInput("Grace, minutes (0: none)", "grace", { min: 0, value: 10, required: true }),
    numberInput("Round's limit, minutes", "round_time", { min: 1, placeholder: "none" }),
    field("Seeding", select("seeding", SEEDINGS)),
    count("A bye's margin", "margin"),
  );
  const parts = [
    input("Title", "title", { required: true }),
    columns(field("Game", game), field("System", system)),
    usual,
    checkbox("Real cards at every table", "real"),
    h("details", h("summary", "Clocks, seeding and tie-breaks"), h("div.stack.tight", times, rare)),
    h("details", h("summary", "The game's options"), options),
  ];
  return ask("New tournament", "Create", parts, async (values) => {
    const terms = { options: chosenOptions(games[values.game], values), plan: planOf(values) };
    const { id, receipt } = await post("/tournaments", { title: values.title, game: values.game, ...terms });
    keepReceipt(id, receipt);
    location.hash = `#/tournaments/${id}/entrants`;
  });
}

function planOf(values) {
  const seconds = (name) => 60 * Number(values[name]) || null;
  const counts = ["rounds", "cycles", "best_of", "boards", "margin"].filter((name) => values[name]);
  const tiebreaks = ORDINALS.map((nth) => values[`tiebreak.${nth}`]).filter(Boolean);
  return {
    system: values.system,
    seeding: values.seeding,
    real: "real" in values,
    clock: seconds("bank") && { bank: seconds("bank"), increment: Number(values.increment) },
    grace: seconds("grace"),
    round_time: seconds("round_time"),
    ...Object.fromEntries(counts.map((name) => [name, Number(values[name])])),
    ...(tiebreaks.length > 0 && { tiebreaks }),
  };
}

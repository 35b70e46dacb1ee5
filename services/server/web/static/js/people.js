// Telling players apart: asking who is meant by a name, and merging two who are one person.

import { get, post } from "./api.js";
import { h } from "./dom.js";
import { ask, field, select } from "./widgets.js";

const PAGE = 200;

const described = ({ id, name, last_tournament: last }) => `${name} (${last ? `last in ${last}, ` : ""}id ${id.slice(0, 6)})`;
const offered = (candidates) => candidates.map((each) => [each.id, described(each)]);

/** A field for each question. Nothing is chosen for the director, and the form is not sent until all are answered. */
export function questionFields(questions, answers = {}, onchange = () => {}) {
  return questions.map(({ number, name, candidates }) => {
    const choices = [["", "Choose…"], ...offered(candidates), ["new", "A new player"]];
    const answered = ({ target }) => onchange({ ...answers, [number]: target.value });
    return field(`Who is ${name}?`, select(`${number}`, choices, answers[number] ?? "", { required: true, onchange: answered }));
  });
}

/** The host's players as choices, but for those with an id in `except`. Where two have one name, the id is shown too. */
export async function playerChoices(except) {
  const players = [];
  for (let page; !page || page.length === PAGE; players.push(...page)) {
    page = await get("/players", { after: players.at(-1)?.id, limit: PAGE });
  }
  const people = players.filter((player) => !player.merged_into);
  const counts = new Map();
  for (const { name } of people) counts.set(name.toLowerCase(), (counts.get(name.toLowerCase()) ?? 0) + 1);
  const label = (player) => (player.name && counts.get(player.name.toLowerCase()) === 1 ? player.name : described(player));
  const choices = people.filter(({ id }) => !except.includes(id)).map((player) => [player.id, label(player)]);
  return choices.sort(([, a], [, b]) => a.localeCompare(b));
}

const mergeEffect = (kept) =>
  h("p.muted.small", `Their games, ratings and seasons are joined under ${kept}. This cannot be undone.`);

/** Asks who else is this player. Those with a similar name come first. */
export async function mergeInto({ id, name }) {
  const similar = await get(`/players/${id}/similar`);
  const rest = await playerChoices([id, ...similar.map((each) => each.id)]);
  const other = select("other", [["", "Choose…"], ...offered(similar), ...rest], "", { required: true });
  const parts = [field("The same person is also", other), mergeEffect(`the name and the token of ${name}`)];
  return ask("Merge two players", "Merge", parts, (values) => post(`/players/${id}/merges`, values));
}

/** After a name was corrected: offers to merge this player into a regular whose name is now the same, or close. */
export async function offerMerge({ id, name }) {
  const similar = await get(`/players/${id}/similar`);
  if (!similar.length) return false;
  const kept = select("kept", [["", "Choose…"], ...offered(similar)], "", { required: true });
  const parts = [field(`${name} is the same person as`, kept), mergeEffect("the name and the token of the one you choose")];
  const merge = (values) => post(`/players/${values.kept}/merges`, { other: id });
  return ask("Is this one person?", "Merge", parts, merge, "They are different people");
}

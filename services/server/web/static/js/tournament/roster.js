// Uploading a roster. The director sees how it is read, and can change that, before anybody is entered.

import { call } from "../api.js";
import { fill, h } from "../dom.js";
import { questionFields } from "../people.js";
import { ask, field, select } from "../widgets.js";
import { badge, checkbox, columns, grid, input } from "./parts.js";

/** Asks for a roster. `enter` is given the file, and the director's choices as a query. */
export function uploadRoster(tournament, enter) {
  const shown = h("div.stack.tight");
  let file, choices, latest;

  async function preview(changed) {
    choices = changed;
    const asked = (latest = call("POST", `${tournament.path}/roster-previews`, { body: file, query: queryOf(choices) }));
    const content = await asked.then(
      (read) => reading(read, choices, preview),
      (error) => h("p.notice.bad", error.message),
    );
    if (asked !== latest) return;
    latest = null;
    fill(shown, content);
  }

  const choose = (event) => {
    [file] = event.target.files;
    fill(shown, file && h("p.muted", "Reading…"));
    if (file) preview({});
  };
  const parts = [
    h("p", "A spreadsheet or the answers to a form, as .xlsx, .ods or CSV. Nobody is entered twice."),
    input("Roster", "file", { type: "file", required: true, onchange: choose }),
    shown,
  ];
  return ask("Upload a roster", "Enter them", parts, () => {
    if (latest) throw new Error("The roster is still being read. Check it, and then press again.");
    return enter(file, queryOf(choices));
  });
}

const queryOf = ({ answers = {}, ...rest }) => ({
  ...rest,
  answers: Object.entries(answers).filter(([, answer]) => answer).map((pair) => pair.join(":")).join(","),
});

/** Answers are numbered by the names as they are read, so any other choice drops them. */
function reading(read, { answers, ...choices }, change) {
  const sheet = select("sheet", read.sheets, read.sheet, { onchange: ({ target }) => change({ sheet: target.value }) });
  const header = checkbox(read.header ? `Row ${read.header} is a header` : "The first row is a header", "header", {
    checked: read.header !== null,
    "data-key": "header",
    onchange: ({ target }) => change({ ...choices, header: target.checked }),
  });
  const chooseRoles = () => {
    const chosen = roles.filter(({ value }) => value).map(({ name, value }) => `${name}=${value}`);
    // An empty text would be left out of the query, and the reader would choose again.
    change({ ...choices, columns: chosen.join(",") || "," });
  };
  const roles = read.columns.map(({ column, role }) => {
    const offered = new Set([...read.roles, role].filter(Boolean));
    return select(column, [["", "not read"], ...offered], role ?? "", { onchange: chooseRoles });
  });
  const label = ({ column, heading, example }) => `${column}: ${heading || example}`;
  return [
    read.sheets.length > 1 && field("Sheet", sheet),
    header,
    columns(read.columns.map((column, index) => field(label(column), roles[index]))),
    h("div.stack.tight", { role: "status" }, read.problem && h("p.notice.bad", read.problem), read.warnings.map((each) => h("p.notice", each))),
    questionFields(read.questions, answers, (given) => change({ ...choices, answers: given })),
    !read.problem && newcomers(read.entrants.filter(({ entrant }) => entrant === null)),
  ];
}

function newcomers(entrants) {
  if (!entrants.length) return h("p", "Nobody is new.");
  const person = ({ name, id }) => h("div", name, " ", id && badge("known"));
  const row = ({ row: number, team, players, club }) => [number, [team && h("strong", team), players.map(person)], club];
  return [h("h3", `${entrants.length} to enter`), grid("To enter", ["Row", "Entrant", "Club"], entrants.map(row))];
}

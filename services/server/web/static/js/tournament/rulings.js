// The form for a ruling. Each kind is about a game, an entrant or neither, and has its own fields.

import { fill, h } from "../dom.js";
import { playerChoices } from "../people.js";
import { ask, field, select } from "../widgets.js";
import { checkbox, columns, numberInput } from "./parts.js";
import { scoreFields, scoresOf } from "./totals-editor.js";
import { placeOf, REASONS_ARE_PUBLIC, versus } from "./words.js";

const AVERAGES = [["", "none"], "avg--", "avg-", "avg", "avg+", "avg++"];
const NO_WINNER = [["draw", "A draw"], ["", "Neither"]];

const RULINGS = {
  dismiss: { label: "Dismiss: the result stands" },
  award: {
    label: "Award a result",
    corrects: true,
    about: "game",
    fields: (tournament, { names }) => [
      field("Winner", select("winner", [...names.entries(), ...NO_WINNER], boards(tournament) ? "" : 0)),
      scoreFields({ names }),
      checkbox("As a forfeit", "forfeit"),
      boards(tournament) &&
        columns(names.map((name, side) => field(`Average for ${name}`, select(`average${side}`, AVERAGES)))),
    ],
    read({ winner, average0, average1, ...values }) {
      if (!average0 !== !average1) throw new Error("Give both averages, or neither.");
      if (average0) return { averages: [average0, average1] };
      const side = winner === "draw" ? winner : optional(winner);
      return { winner: side, scores: scoresOf(values), forfeit: "forfeit" in values };
    },
  },
  replay: {
    label: "Play the game again",
    about: "game",
    fields: (_, __, { dispute }) => [
      numberInput("From after step", "at", { min: 0, placeholder: "from the start", value: dispute?.step ? dispute.step - 1 : null }),
      dispute?.step > 0 && h("p.small.muted", `Step ${dispute.step} is disputed. Leave this empty to replay from the start.`),
    ],
    read: ({ at }) => ({ at: optional(at) }),
  },
  pause: { label: "Pause the game", about: "game" },
  resume: { label: "Resume the game", about: "game" },
  time: {
    label: "Give time",
    about: "game",
    fields: ({ kind }) =>
      columns(
        field("Seat", select("seat", [...kind.seats.entries()])),
        numberInput("Seconds", "seconds", { min: 1, value: 120, required: true }),
      ),
    read: ({ seat, seconds }) => ({ seat: Number(seat), seconds: Number(seconds) }),
  },
  penalty: {
    label: "Set a penalty",
    corrects: true,
    about: "entrant",
    fields: () => numberInput("Points, replacing any earlier ones", "points", { min: 0, step: 0.5, required: true }),
    read: ({ points }) => ({ points: Number(points) }),
  },
  substitute: {
    label: "Substitute a player",
    forTeams: true,
    about: "entrant",
    fields: (_, { players }, { outsiders }) => [
      field("Leaving", select("leaving", players.map(({ id, name }) => [id, name]))),
      field("Coming: a player of this host", select("coming", outsiders, null, { required: true })),
    ],
    read: ({ leaving, coming }) => ({ leaving, coming }),
  },
  disqualify: { label: "Disqualify", corrects: true, about: "entrant" },
};

const boards = (tournament) => tournament.sight.plan.system === "duplicate";
const optional = (text) => (text ? Number(text) : null);

export const reasonField = () => [
  field("Reason", h("textarea", { name: "reason", rows: 3, required: true })),
  h("p.small.muted", REASONS_ARE_PUBLIC),
];

export async function makeRuling(tournament, dispute) {
  const outsiders = await playerChoices(tournament.sight.entrants.flatMap(({ players }) => players.map(({ id }) => id)));
  const legs = tournament.legs.filter(({ fixture }) => !dispute || placeOf(fixture) === placeOf(dispute.fixture)).reverse();
  const concerned = dispute && legs[0]?.entrants.flat();
  const entrants = tournament.sight.entrants.filter(({ number }) => !concerned || concerned.includes(number));
  const subjects = {
    game: { label: "Game", all: legs, name: (leg) => `${tournament.placeOf(leg.fixture)}: ${versus(leg.names)}` },
    entrant: { label: "Entrant", all: entrants, name: ({ name }) => name },
  };
  const [subjectField, details] = [h("div"), h("div.stack.tight")];
  let subject;

  const showDetails = (index) => {
    const { about, fields } = RULINGS[kind.value];
    subject = subjects[about]?.all[index];
    fill(details, fields?.(tournament, subject, { outsiders, dispute })).hidden = !fields;
  };
  const showSubjects = () => {
    const { label, all, name } = subjects[RULINGS[kind.value].about] ?? {};
    const onchange = ({ target }) => showDetails(target.value);
    const choices = all && field(label, select("subject", [...all.map(name).entries()], 0, { onchange }));
    fill(subjectField, choices).hidden = !all;
    showDetails(0);
  };
  const applies = ({ about, forTeams, corrects }) =>
    (about ? subjects[about].all.length : dispute) && (!forTeams || tournament.teamSize > 1) && (corrects || !tournament.amending);
  const offered = Object.entries(RULINGS).filter(([, ruling]) => applies(ruling));
  const kind = select("ruling", offered.map(([name, { label }]) => [name, label]), null, { onchange: showSubjects });
  showSubjects();

  const parts = [field("Ruling", kind), subjectField, details, reasonField()];
  return ask(dispute ? `A ruling on dispute ${dispute.number}` : "A ruling", "Make the ruling", parts, (values) => {
    const { ruling, reason } = values;
    const about = { fixture: subject?.fixture, entrant: subject?.number, dispute: dispute?.number };
    return tournament.write("/rulings", { ruling, reason, ...about, ...RULINGS[ruling].read?.(values) });
  });
}

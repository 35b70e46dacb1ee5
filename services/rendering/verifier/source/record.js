// "The record": what the logs of games, tournaments and seasons have in common.

const MOST_LINES = 500_000;
const LONGEST_LINE = 4 * 2 ** 20;
const STEP_FIELDS = ["n", "prev", "time", "by", "move", "events", "salt"];
const NEW_ID = ["Created", "Forked", "Founded", "Amended", "SeasonCreated"];
const NEWEST_FORMAT = 2;
const SINCE_FORMAT_2 = [
  ...["Left", "Cancelled", "Expired", "Abandoned", "KeyChanged", "TokenReplaced"],
  ...["ClubChanged", "Qualified", "Retracted", "Amended", "HandEntered", "TotalsEntered", "Disagreed", "Confirmed"],
];

const eventsOf = (steps, ...types) =>
  steps.flatMap((step) => step.events).filter((event) => types.includes(event.type));

/** Reads a record, and checks its bytes, its chain and all the signatures in its closing line. */
async function openRecord(blob) {
  const lines = linesOf(await textOf(blob));
  const last = lines.pop();
  const hashes = [];
  const steps = [];
  for (const [n, line] of lines.entries()) {
    steps.push(readStep(line, n, hashes.at(-1) ?? null));
    hashes.push(await hashOf(line));
  }
  const closing = readLine(last, null);
  need(
    steps.length > 0 &&
      hasFields(closing, ["key", "seal", "names", "names_note"], ["secret", "proof", "notices", "rotations"]),
    "The record does not end with a proper seal: it is cut off, or the seal was removed.",
  );
  checkFormats(steps);
  checkTimesAndSalts(steps);
  const record = { id: eventsOf(steps, ...NEW_ID).at(-1).id, steps, hashes, closing, first: steps[0].events[0] };
  return { ...record, ...(await openClosing(record)) };
}

function linesOf(text) {
  const lines = text.split(/(?<!\r)\n/.test(text) ? "\n" : "\r\n", MOST_LINES + 2);
  if (lines.length > 1 && lines.at(-1) === "") lines.pop();
  if (lines.length > MOST_LINES || lines.some((line) => line.length > LONGEST_LINE)) {
    throw new Unchecked("The file has more lines than a record can have, or a longer one.");
  }
  return lines;
}

function readLine(line, n) {
  const value = attempt(() => JSON.parse(line));
  const which = n === null ? "The last line" : "The step";
  need(value !== undefined, `${which} cannot be read: the file is damaged or cut off.`, n);
  need(attempt(() => canonical(value)) === line, `${which} is not written as the host writes it: it was edited.`, n);
  return value;
}

function readStep(line, n, prev) {
  const step = readLine(line, n);
  const hasEvents = Array.isArray(step?.events) && step.events.length > 0 && step.events.every((event) => event?.type);
  need(hasEvents && hasFields(step, STEP_FIELDS, ["signed"]), "The line does not have the fields of a step.", n);
  need(step.n === n, "Another step stands in its place: steps were added, removed or moved.", n);
  need(step.prev === prev, "The step does not follow from the one before it: one of the two was changed.", n);
  return step;
}

function checkFormats(steps) {
  need(["Created", "Founded", "SeasonCreated"].includes(steps[0].events[0].type), "The step does not start a log.", 0);
  let format = 0;
  for (const { n, events, signed } of steps) {
    for (const event of events) {
      if (n === 0 || event.type === "Upgraded") {
        if (event.format > NEWEST_FORMAT)
          throw new Unchecked("The record has a newer format than this page knows. Get a newer verifier.");
        need(
          isNatural(event.format) && event.format > format && events.length === 1,
          "The step's format is wrong.",
          n,
        );
        format = event.format;
      }
      const isNew = signed || event.terms?.signed || SINCE_FORMAT_2.includes(event.type);
      need(format >= 2 || !isNew, "The step needs format 2, and the log has format 1.", n);
    }
  }
}

function checkTimesAndSalts(steps) {
  let imported = steps[0].events[0].chance?.source === "scripted";
  for (const { n, time, salt, events } of steps) {
    imported &&= events[0].type !== "Forked";
    if (imported) {
      need(time === null && salt === null, "The game claims to be an import, but its step has a time or a salt.", n);
    } else {
      need(typeof salt === "string" && /^[0-9a-f]{32}$/.test(salt), "The step has no proper salt.", n);
      need(
        isNatural(time) && time >= (steps[n - 1]?.time ?? 0),
        "The step has no time, or an earlier one than the step before.",
        n,
      );
    }
  }
}

async function openClosing({ id, steps, hashes, closing }) {
  const key = await readKey(closing.key);
  need(key, "The host's key in the record is damaged.");
  const seal = { id, steps: steps.length, hash: hashes.at(-1) };
  const sealText = `decklog seal v1\nid ${id}\nsteps ${seal.steps}\nhash ${seal.hash}\n`;
  await openNote(closing.seal, "seal", key);
  need(noteText(closing.seal) === sealText, "These are not the steps that the host sealed.");
  const names = await openNote(closing.names_note, "names", key);
  need(
    same(names, { id, hash: seal.hash, names: await hashOf(canonical(closing.names)) }),
    "The names are not those that the host signed.",
  );

  const hasProof = "proof" in closing;
  need(!(hasProof && closing.rotations), "The notices of new keys are in the wrong place.");
  const extra = hasProof && (await checkInclusion(sealText, closing.proof, key));
  const rotations = await openRotations(extra ? JSON.parse(extra) : (closing.rotations ?? []), key);
  const restores = [];
  for (const note of closing.notices ?? []) restores.push(await openNote(note, "restore", key));
  return { key, seal, hasProof, rotations, restores };
}

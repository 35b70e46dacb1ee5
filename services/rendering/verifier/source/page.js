// The page: it takes the files, runs the checks, and shows the verdict. Text from a file is only ever shown as text.

/**
 * Checks a record or a bundle. `key` is a verifier key or "", and `receiptFiles` are blobs. In the verdict, `ok` is
 * null if the file could not be checked.
 */
async function verify(file, key, receiptFiles, progress = () => {}) {
  try {
    await checkBrowser();
    if (key && !(await readKey(key)))
      throw new Unchecked("The key that you gave is not complete, or has a typing error.");
    const findings = new Findings(await receiptsIn(receiptFiles));
    const kind = await kindOf(file);
    if (kind !== "bundle" && kind !== "record")
      throw new Unchecked("This file is no record and no bundle. A record ends in .jsonl, and a bundle in .zip.");
    const record = kind === "bundle" ? await checkBundle(file, findings, progress) : await openRecord(file);
    const subject =
      kind === "bundle" ? quoted(record.closing.names.title) : describe(await checkGame(record, findings));
    if (key && key !== record.key.text) throw new Failure(otherKey(record, key));
    if (findings.receiptsGiven)
      need(
        findings.total("receipts"),
        "None of your receipts is for this file. It is another game, or your game under a new id.",
      );
    return {
      ok: true,
      subject,
      id: record.id,
      hostKey: record.key.text,
      isPinned: Boolean(key),
      ...findings.report(key),
    };
  } catch (error) {
    if (error instanceof Unchecked) return { ok: null, problem: error.message, file: error.file };
    if (error instanceof DOMException)
      return { ok: null, problem: "Your browser could not read the file. Choose it again." };
    // Any other error comes from a value that does not have the shape that the specification gives it.
    const problem = error instanceof Failure ? error.message : "The file does not have the form that decklog writes.";
    return { ok: false, problem, step: error.step ?? null, file: error.file };
  }
}

async function checkBrowser() {
  if (!crypto.subtle) {
    throw new Unchecked(
      "A browser checks no signatures on a page that came over plain HTTP. Save this page, and open the saved file.",
    );
  }
  const key = await crypto.subtle.generateKey("Ed25519", false, ["sign", "verify"]).catch(() => null);
  if (!key || !Map.groupBy)
    throw new Unchecked("This browser is too old to check the signatures. Update it, or use another one.");
}

async function kindOf(file) {
  const start = (await file.slice(0, 2 ** 16).text()).trim();
  if (start.startsWith("PK")) return "bundle";
  if (KEY.test(start)) return "key";
  if (/^\{\s*"(by|events)"/.test(start)) return "record";
  return start.includes("decklog receipt v1") ? "receipts" : "unknown";
}

async function receiptsIn(files) {
  const receipts = new Map();
  for (const file of files) {
    const found = await textOf(file)
      .then(readReceipts)
      .catch(() => []);
    if (found.length === 0)
      throw new Unchecked(`No receipt can be read from ${quoted(file.name)}. It is damaged or too large.`);
    for (const receipt of found) receipts.set(receipt.note, receipt);
  }
  return [...receipts.values()];
}

function describe({ title, names, ended }) {
  const seats = names.map(
    (name, seat) => `${name ? quoted(name) : `seat ${seat}`}${ended ? ` ${ended.scores[seat]}` : ""}`,
  );
  return seats.length > 0 ? `${title}: ${seats.join(", ")}` : title;
}

function otherKey(record, given) {
  const isSuccessor = record.rotations.some(({ old }) => old === given);
  const advice = isSuccessor
    ? " The file claims that this key has replaced yours. Ask the director whether that is true."
    : "";
  return `It is sealed with ${record.key.text}, and not with the key that you gave.${advice}`;
}

const MOST_SHOWN = 300;
const byId = (id) => document.getElementById(id);

/** Makes an element. Characters that could hide or reorder the words around them are replaced. */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  const shown = (text) => abridged(text, 600).replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, "\ufffd");
  made.append(...children.filter(Boolean).map((child) => (typeof child === "string" ? shown(child) : child)));
  return made;
}

function section(heading, className, items, ifEmpty) {
  if (items.length === 0)
    return ifEmpty && element("section", "", element("h2", "", heading), element("p", "", ifEmpty));
  const rows = items.slice(0, MOST_SHOWN).map((item) => element("li", "", ...[item].flat()));
  const more =
    items.length > MOST_SHOWN && element("p", "small", `This page shows the first ${MOST_SHOWN} of ${items.length}.`);
  return element("section", "", element("h2", "", heading), element("ul", className, ...rows), more);
}

function banner(className, heading, ...lines) {
  return element(
    "section",
    `verdict ${className}`,
    element("h2", "", heading),
    ...lines.filter(Boolean).map((line) => element("p", "", line)),
  );
}

function placeInWords(place, step) {
  return [place, Number.isInteger(step) && `step ${step}`].filter(Boolean).join(", ").replace(/^step/, "Step");
}

function shownVerdict(verdict) {
  const { ok, problem, file, step, subject, isPinned, interventions } = verdict;
  if (ok === null) return [banner("unsure", "This could not be checked", file, problem)];
  if (!ok)
    return [
      banner(
        "failed",
        "✗ This file fails the check",
        placeInWords(file, step),
        problem,
        "Do not rely on it. Show it to the director.",
      ),
    ];
  const summary = [
    ...verdict.basis,
    isPinned ? "The rules are not checked here." : "Add the host's key to learn whether the host sealed it.",
    interventions.length > 0 && `It shows ${counted(interventions.length, "intervention")} by a director or the host.`,
  ];
  const labelled = (label, ...rest) => [element("span", "small label", label), ...rest];
  const atItsStep = ({ place, step, told }) => labelled(placeInWords(place, step), told);
  const keys = [{ owner: "The host", key: verdict.hostKey }, ...verdict.keys];
  return [
    banner(
      isPinned ? "passed" : "unsure",
      isPinned ? "✓ No fault found" : "No fault found, but who sealed it?",
      subject,
      summary.filter(Boolean).join(" "),
    ),
    section("What is proved", "proved", verdict.proved),
    section("What is not proved", "caveats", verdict.caveats),
    section("Interventions", "plain", interventions.map(atItsStep), "The file shows none by a director or the host."),
    section(
      "Keys",
      "plain",
      keys.map(({ owner, key }) => labelled(owner, element("code", "", key))),
    ),
    section("Moves in other words", "plain", verdict.reworded.map(atItsStep)),
  ].filter(Boolean);
}

const chosen = { file: null, receipts: [] };
let latestCheck = 0;

/** A key or receipts are added to what is there. Any other file is the one to check. */
async function take(files) {
  for (const file of files) {
    const kind = await kindOf(file).catch(() => "unknown");
    if (kind === "key") byId("key").value = (await file.slice(0, 2 ** 16).text()).trim();
    else if (kind === "receipts") chosen.receipts.push(file);
    else chosen.file = file;
  }
  await refresh();
}

function chosenRow(label, file) {
  const remove = element("button", "", "Remove");
  remove.addEventListener("click", () => {
    Object.assign(chosen, {
      file: chosen.file === file ? null : chosen.file,
      receipts: chosen.receipts.filter((each) => each !== file),
    });
    refresh();
  });
  return element("li", "", element("span", "", element("span", "small label", label), file.name), remove);
}

async function refresh() {
  const { file, receipts } = chosen;
  const check = ++latestCheck;
  const show = (...parts) => check === latestCheck && byId("result").replaceChildren(...parts);
  byId("chosen").replaceChildren(
    ...(file ? [chosenRow("To check", file)] : []),
    ...receipts.map((each) => chosenRow("Receipts", each)),
  );
  if (!file) return show();
  show(banner("", "Checking…"));
  const progress = (done, all) => show(banner("", "Checking…", `Record ${done} of ${all}`));
  show(...shownVerdict(await verify(file, byId("key").value.replace(/\s/g, ""), receipts, progress)));
  byId("result").firstChild?.scrollIntoView({ block: "nearest" });
}

byId("files").addEventListener("change", async ({ target }) => {
  const files = [...target.files];
  target.value = "";
  await take(files);
});
byId("key").addEventListener("input", refresh);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (event.dataTransfer.files.length === 0) return;
  event.preventDefault();
  take([...event.dataTransfer.files]);
});
checkBrowser().catch((error) => byId("result").append(banner("unsure", "Nothing can be checked here", error.message)));

// Checks that the logs of a bundle belong together: "A tournament's bundle" and "A season's bundle".

const MAIN = /(^|\/)(tournament|season)\.jsonl$/;
const PART = /(?:^|\/)((?:tables|cited)\/[0-9a-f]{32})\.jsonl$/;

/** Returns the bundle's main record. */
async function checkBundle(zip, findings, progress) {
  const members = await membersOf(zip);
  const mains = members.filter(({ name }) => MAIN.test(name));
  need(mains.length === 1, "This zip file is no bundle. A bundle has one tournament.jsonl or one season.jsonl.");
  const record = await within(mains[0].name, async () => openRecord(await mains[0].read()));
  const parts = new Parts(
    members.filter((member) => member !== mains[0]),
    record.key,
    findings,
    progress,
  );
  const check = mains[0].name.endsWith("season.jsonl") ? checkSeason : checkTournament;
  await within(mains[0].name, () => check(record, parts, findings));
  parts.checkAllUsed();
  return record;
}

/** Adds the name of the innermost file to a failure. */
async function within(file, action) {
  try {
    return await action();
  } catch (error) {
    error.file ??= file;
    throw error;
  }
}

/** The other records of a bundle. Each is checked once, when a log first names it. */
class Parts {
  #members = new Map();
  #checked = new Map();
  #key;
  #findings;
  #progress;

  constructor(members, key, findings, progress) {
    [this.#key, this.#findings, this.#progress] = [key, findings, progress];
    for (const member of members) {
      const path = PART.exec(member.name)?.[1];
      need(path && !this.#members.has(path), `${quoted(member.name)} is no part of this bundle, or is in it twice.`);
      this.#members.set(path, member);
    }
  }

  /** An import's id comes from what was played, so any key may have sealed one. */
  game(id, place, n) {
    return this.#load("tables", id, n, async (record) => {
      const game = await checkGame(record, this.#findings, place);
      if (game.chance.source !== "scripted") this.#checkKey(record);
      this.#findings.count("games");
      return game;
    });
  }

  /** Returns the closed tournament that step `n` cites by its seal. */
  async cited(seal, n) {
    const found = await this.#load("cited", seal.id, n, (record) => {
      this.#checkKey(record);
      this.#findings.count("cited");
      return checkTournament(record, this, this.#findings);
    });
    need(
      found?.standings && same(found.seal, seal),
      "The bundle has another log than the one that this step cites.",
      n,
    );
    return found;
  }

  checkAllUsed() {
    for (const [path, { name }] of this.#members)
      need(this.#checked.has(path), `${quoted(name)} is no part of this bundle.`);
  }

  #checkKey(record) {
    need(record.key.text === this.#key.text, "The record is sealed with another key than the bundle.");
  }

  async #load(folder, id, n, check) {
    const path = `${folder}/${id}`;
    if (!this.#checked.has(path)) {
      const member = this.#members.get(path);
      need(member, `The step names the record ${id}, which is missing from the bundle.`, n);
      this.#checked.set(path, null); // A log that cites itself finds this, and fails.
      this.#progress(this.#checked.size, this.#members.size);
      await within(member.name, async () => {
        const record = await openRecord(await member.read());
        need(record.id === id, "The file holds another record than its name says.");
        this.#checked.set(path, await check(record));
      });
    }
    return this.#checked.get(path);
  }
}

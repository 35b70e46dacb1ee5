// Makes every draw again: "Chance" and "A draw".

const crossed = (firsts, seconds) => [...firsts].flatMap((first) => [...seconds].map((second) => first + second));
const copies = (counts) => Object.entries(counts).flatMap(([item, count]) => Array(count).fill(item));

const FACES = [..."123456"];
const SAILORS = crossed(["red", "orange", "yellow", "green", "cyan", "blue", "purple", "grey"], "12334");
const PRINTED_TRICKS = copies({ "trick-reroll": 3, "trick-adjust": 3, "trick-both": 2 });
const SHIPS = { red: "11122345", blue: "1111223345", yellow: "111122233445", green: "1111222334455" };
const TILES = Object.entries(SHIPS).flatMap(([colour, values]) => crossed([colour], values));
const TICHU_CARDS = [...crossed("23456789TJQKA", "gkbr"), "dog", "dragon", "mahjong", "phoenix"];
const TICHU_OPTIONS = ["target", "hands", "grand", "double_win", "last_dragon"];

/**
 * Each game's `draws` takes the options, and returns a function that is given every event in order, with its step.
 * For a draw, that returns `{ purpose, pool, logged, runs }`. The picks come in `runs` of these lengths, and within a
 * run their order is free.
 */
const GAMES = new Map([
  ["shanghaien", { title: "Shanghaien", seats: 2, draws: shanghaienDraws }],
  ["jolly-roger", { title: "Jolly & Roger", seats: 2, draws: () => dealsFrom(TILES, "tiles", [5]) }],
  ["tichu", { title: "Tichu", seats: 4, draws: tichuDraws }],
  ["tichu-booster", { title: "Tichu Booster", seats: 4, draws: boosterDraws }],
]);

function dealsFrom(deck, field, runs) {
  let round = 0;
  return (event) => {
    if (event.type !== "Dealt") return null;
    const draw = { purpose: `round ${++round} deal`, pool: deck, logged: event[field], runs };
    deck = without(deck, draw.logged);
    return draw;
  };
}

function shanghaienDraws(options) {
  const tricks = options.tricks === "printed" ? PRINTED_TRICKS : copies({ trick: 8 });
  const deal = dealsFrom([...SAILORS, ...tricks], "cards", [1, 1, 1, 1, 1, 1]);
  let [round, throws] = [0, [0, 0]];
  return (event) => {
    if (event.type === "Dealt") [round, throws] = [round + 1, [0, 0]];
    if (event.type !== "DiceThrown") return deal(event);
    const which = event.reroll ? "reroll" : `throw ${++throws[event.seat]}`;
    return {
      purpose: `round ${round} seat ${event.seat} ${which}`,
      pool: FACES,
      logged: event.dice.map(String),
      runs: [1, 1],
    };
  };
}

function tichuDraws(options) {
  const seen = options.grand === "no" ? 14 : 8;
  let hand = 0;
  return (event, step) => {
    if (event.type !== "HandStarted" && event.type !== "Dealt") return null;
    const dealt = eventsOf([step], "Dealt");
    const isWhole = same(
      dealt.map(({ seat, cards, unseen }) => [seat, cards.length, unseen.length]),
      [0, 1, 2, 3].map((seat) => [seat, seen, 14 - seen]),
    );
    need(
      isWhole && eventsOf([step], "HandStarted").length === 1,
      "The step does not deal one hand to each of four seats.",
      step.n,
    );
    if (event.type === "Dealt") return null;
    const logged = dealt.flatMap(({ cards, unseen }) => [...cards, ...unseen]);
    return { purpose: `hand ${++hand} deal`, pool: TICHU_CARDS, logged, runs: dealt.flatMap(() => [seen, 14 - seen]) };
  };
}

function boosterDraws(options) {
  const boosters = Object.entries(options).filter(([name]) => !TICHU_OPTIONS.includes(name));
  need(
    boosters.length < 100 && boosters.every(([, count]) => isNatural(count) && count <= 99),
    "The options give no proper deck of boosters.",
    0,
  );
  const deal = tichuDraws(options);
  let [deck, played, display] = [copies(Object.fromEntries(boosters)), [], 0];
  return (event, step) => {
    if (event.type === "BoosterPlayed") played.push(event.booster);
    if (event.type !== "DisplayLaid") return deal(event, step);
    if (deck.length < 4) [deck, played] = [[...deck, ...played], []];
    const draw = {
      purpose: `display ${++display}`,
      pool: deck,
      logged: event.boosters,
      runs: [Math.min(4, deck.length)],
    };
    deck = without(deck, draw.logged);
    return draw;
  };
}

/** Takes one copy of each item out of the pool. */
function without(pool, items) {
  return items.reduce((left, item) => (left.includes(item) ? left.toSpliced(left.indexOf(item), 1) : left), pool);
}

const sizeOf = (draw) => draw.runs.reduce((sum, run) => sum + run, 0);

function isPossible(draw, items) {
  if (items?.length !== sizeOf(draw)) return false;
  if (draw.pool === FACES) return items.every((item) => FACES.includes(item));
  return without(draw.pool, items).length === draw.pool.length - items.length;
}

const seedOf = (secret, entropy) => hashOf(canonical(["decklog seed v1", secret, entropy]));

async function* randomBytes(seed, purpose) {
  const key = await crypto.subtle.importKey("raw", fromHex(seed), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  for (let i = 0; ; i++) yield* new Uint8Array(await crypto.subtle.sign("HMAC", key, utf8(`${purpose}\n${i}`)));
}

/** Picks from a pool that is in order already. */
async function pick(seed, purpose, pool, count, { putBack = false } = {}) {
  const [bytes, left, picks] = [randomBytes(seed, purpose), [...pool], []];
  const next = async () => (await bytes.next()).value;
  while (picks.length < count && left.length > 0) {
    const [value, span] = left.length > 256 ? [(await next()) * 256 + (await next()), 65536] : [await next(), 256];
    if (value >= span - (span % left.length)) continue;
    picks.push(left[value % left.length]);
    if (!putBack) left.splice(value % left.length, 1);
  }
  return picks;
}

/** Checks a draw against its own `seed` or what a fork has `kept`. Returns how it is counted in the findings. */
async function checkDraw(draw, n, { seed, kept, source }) {
  const problem = `The cards or dice of ${quoted(draw.purpose)} are not what chance gave.`;
  need(isPossible(draw, draw.logged), problem, n);
  const script = kept?.script[draw.purpose];
  const isScripted = isPossible(draw, script);
  seed = kept?.seed ?? seed;
  if (!isScripted && !seed) return "written";
  const due = isScripted
    ? [...script]
    : await pick(seed, draw.purpose, draw.pool.toSorted(), sizeOf(draw), { putBack: draw.pool === FACES });
  const logged = [...draw.logged];
  need(
    draw.runs.every((run) => same(due.splice(0, run).sort(), logged.splice(0, run).sort())),
    problem,
    n,
  );
  return isScripted ? "written" : kept?.seed || source === "seeded" ? "seeded" : "committed";
}

// What the seat that made a step could have played.

import { coalesced } from "../api.js";
import { fill, h } from "../dom.js";

const MOST_SHOWN = 40;

export function legalMoves(replay) {
  const [said, list] = [h("p.small"), h("ul.plain.row.replay-legal", { "aria-label": "Legal moves" })];
  const search = h("input", { type: "search", placeholder: "Find a move", "aria-label": "Find a move", oninput: draw });
  let [legal, played] = [[], null];

  function draw() {
    const words = search.hidden ? [] : search.value.toLowerCase().split(" ");
    const found = legal.filter((move) => words.every((word) => move.toLowerCase().includes(word)));
    found.sort((a, b) => (b === played) - (a === played));
    const item = (move) => (move === played ? h("li.played", `${move} (played)`) : h("li", move));
    const more = found.length - MOST_SHOWN;
    fill(list, found.slice(0, MOST_SHOWN).map(item), more > 0 && h("li.more", `and ${more} more`));
  }

  async function choices({ n, by, move }) {
    if (by === null) return ["This step is the host's, not a player's move.", []];
    const name = replay.names(n)[by];
    if (!replay.outline.face_up && by !== replay.latest.seat) return [`What ${name} could play is still secret.`, []];
    const { legal: moves } = await replay.get("", { at: n - 1, seat: by });
    if (move === "resign") return ["A seat may resign at any moment.", moves];
    return [`${name} had ${moves.length === 1 ? "one legal move" : `${moves.length} legal moves`}.`, moves];
  }

  const show = coalesced(async () => {
    if (!element.open) return;
    const step = replay.steps[replay.sight.version];
    [said.textContent, legal] = await choices(step).catch((error) => [error.message, []]);
    played = step.move;
    search.hidden = legal.length <= MOST_SHOWN;
    draw();
  });
  search.hidden = true;
  const summary = h("summary", "What was legal at this step");
  const element = h("details", { ontoggle: show }, summary, h("div.stack.tight", said, search, list));
  return { element, show };
}

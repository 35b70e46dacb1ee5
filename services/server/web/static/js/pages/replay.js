// The replay page: #/replay/ID?at=N&seat=S.

import { coalesced } from "../api.js";
import { fill, h, style } from "../dom.js";
import { endingOf } from "../endings.js";
import { actions } from "../replay/actions.js";
import { moveList } from "../replay/moves.js";
import { Replay } from "../replay/replay.js";
import { reviewPanel } from "../replay/review.js";
import { timeline } from "../replay/timeline.js";
import { verdictPanel } from "../replay/verdict.js";
import { whyPanel } from "../replay/why.js";
import { openTable } from "../tables/index.js";
import { gameContext } from "../tournament/game-context.js";
import { field, panel, select } from "../widgets.js";

await style("replay");

// Safari throws once a page has rewritten its address a hundred times in ten seconds, as a held key would.
const ADDRESS_MS = 150;

export default async function page({ id, query, signal }) {
  let address = location.hash;
  const replay = new Replay(id, signal);
  await replay.load(query.get("at"), query.get("seat"));
  const { kind } = replay;
  const table = await openTable(kind.id);
  const [viewer, scores, trouble] = [h("div"), h("ul.plain.replay-scores"), h("p.notice.bad", { role: "alert" })];
  const [line, moves, why] = [timeline(replay), moveList(replay), whyPanel(replay)];
  const ending = h("p.ending");
  const review = reviewPanel(replay);
  let writing;
  const writeAddress = () => {
    if (signal.aborted || location.hash !== address) return; // The visitor is leaving this page.
    history.replaceState(null, "", replay.link);
    address = location.hash;
  };

  const draw = () => {
    const { sight } = replay;
    const names = replay.names(sight.version);
    table.show(sight, names, replay.past);
    fill(scores, names.map((name, seat) => h("li", h("span", name), h("strong", sight.scores[seat]))));
    fill(ending, sight.finished && endingOf(sight, names)).hidden = !sight.finished;
    for (const [seat, option] of [...viewer.querySelectorAll("option")].slice(1).entries()) option.text = names[seat];
    for (const choice of viewer.querySelectorAll("select")) choice.value = replay.viewer;
    for (const part of [line, moves, why, review]) part.show();
    clearTimeout(writing);
    writing = setTimeout(writeAddress, ADDRESS_MS);
  };
  replay.onChange = coalesced(async () => {
    try {
      await replay.fetch();
      trouble.textContent = "";
      draw();
    } catch (error) {
      trouble.textContent = error.message;
      throw error;
    }
  });
  fill(viewer, viewerChoice(replay));
  draw();

  // On a phone the side column is far below the table, and the long audit comes last.
  const narrow = matchMedia("(max-width: 56rem)").matches;
  const main = h("div.stack", line.element, narrow && why.element, trouble, table.element);
  const side = h(
    "div.stack",
    panel(null, scores, ending, viewer),
    !narrow && why.element,
    panel("Moves", moves.element),
    panel(null, actions(replay)),
    narrow && review.element,
    verdictPanel(replay),
  );
  const back = replay.outline.live && h("a.button", { href: `#/games/${id}` }, "Back to the game");
  const heading = h("div.row.apart", h("h1", `${kind.title}: replay`), back);
  const notes = [gameContext(replay.latest, signal), importWarnings(replay.outline.warnings)];
  return h("div.stack.replay-page", heading, notes, h("div.with-side.replay", main, side, !narrow && review.element));
}

function importWarnings(warnings) {
  if (!warnings.length) return null;
  const items = warnings.map((warning) => h("li", h("strong", "Warning"), " from the import, ", warning));
  return h("ul.plain.notice.small.replay-warnings", { tabindex: 0, "aria-label": "Warnings" }, items);
}

function viewerChoice(replay) {
  if (!replay.outline.face_up) {
    const whose = replay.latest.seat === null ? "what a spectator saw" : "what you saw";
    return h("p.small.muted", `This game still keeps its secrets, so you see ${whose}.`);
  }
  const choices = [["all", "All hands"], ...replay.names(replay.at).entries()];
  const onchange = (event) => replay.viewAs(event.target.value);
  return field("Seen by", select("viewer", choices, replay.viewer, { onchange }));
}

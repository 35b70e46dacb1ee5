// Replaying a file: a record, a scoresheet, a BSW log or a zip file of them, chosen in the lobby or dropped on any page.

import { longCall } from "./api.js";
import { h } from "./dom.js";
import { ensurePlayer } from "./identity.js";
import { attempt, button, panel, progressToast } from "./widgets.js";

const LARGEST = 4 * 2 ** 20;

export function uploadPanel() {
  const chosen = () => {
    const files = [...picker.files];
    picker.value = "";
    return upload(files);
  };
  const picker = h("input", { type: "file", multiple: true, hidden: true, onchange: attempt(chosen) });
  return panel(
    "Replay a file",
    h("p", "Drop a record, a scoresheet, a BrettspielWelt log or a zip file of them anywhere on the page."),
    h("p.small.muted", "Its games are kept on this server, where everybody can see them."),
    h("div", button("Choose a file", () => picker.click()), picker),
  );
}

/** Uploads a file that is dropped on the page, unless it is dropped on a file field such as a roster's. */
export function acceptDrops() {
  const isOurs = (event) => event.dataTransfer.types.includes("Files") && event.target.type !== "file";
  const dropped = attempt((event) => upload([...event.dataTransfer.files]));
  addEventListener("dragover", (event) => isOurs(event) && event.preventDefault());
  addEventListener("drop", (event) => isOurs(event) && dropped(event));
}

async function upload(files) {
  if (!files.length || !(await ensurePlayer())) return;
  const [lines, progress] = [[], progressToast(`Uploading ${files.length > 1 ? `${files.length} files` : files[0].name}`)];
  for (const [done, file] of files.entries()) {
    progress.show({ status: "running", done, total: files.length });
    lines.push(...(await send(file)));
  }
  progress.remove();
  if (lines.length !== 1 || lines[0].error || !(await replayShowsWarnings(lines[0]))) return report(lines);
  location.hash = `#/replay/${lines[0].id}`;
}

/** A game that was already stored keeps the warnings of its first file, so this file's may be news. */
async function replayShowsWarnings({ id, warnings }) {
  if (!warnings.length) return true;
  const outline = await longCall("Reading the game", "GET", `/games/${id}/outline`).catch(() => null);
  return warnings.every((warning) => outline?.warnings.includes(warning));
}

async function send(file) {
  if (file.size > LARGEST) return [{ file: file.name, error: "It is larger than 4 MB. Use decklog import." }];
  const sent = longCall(`Checking ${file.name}`, "POST", "/imports", { body: file, query: { file: file.name } });
  return sent.catch((error) => [{ file: file.name, error: error.message }]);
}

function report(lines) {
  const title = lines.every((line) => line.error) ? "This cannot be replayed" : "Choose a game to replay";
  const content = [h("h2", title), h("ul.plain.stack", lines.map(item)), h("div", button("Close", () => dialog.close()))];
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() }, h("div.stack", content));
  document.body.append(dialog);
  dialog.showModal();
}

function item({ file, error, line, step, id, finished, scores, warnings }) {
  if (error) {
    const where = step != null ? `Step ${step} is at fault. ` : line != null ? `Line ${line}: ` : "";
    return h("li.stack.tight", h("strong", file), h("p.notice.bad", where, error));
  }
  const link = h("a", { href: `#/replay/${id}` }, `${file}: ${scores.join(" – ")}${finished ? "" : ", unfinished"}`);
  return h("li", link, warnings.map((warning) => h("p.small.notice", warning)));
}

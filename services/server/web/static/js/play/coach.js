// What teaches a player: the rules, a tip for each choice of their first game, and hints against bots.

import { get } from "../api.js";
import { h } from "../dom.js";
import { isBot } from "../names.js";
import { readStored, writeStored } from "../storage.js";
import { button } from "../widgets.js";

export class Coach {
  #hint = null;

  constructor(game, kind, guide) {
    Object.assign(this, { game, kind, guide });
  }

  get #givesTips() {
    return !readStored(`knows.${this.kind.id}`);
  }

  set #givesTips(gives) {
    writeStored(`knows.${this.kind.id}`, gives ? null : true);
  }

  get #isPlaying() {
    return this.game.sight.seat !== null && !this.game.sight.finished;
  }

  /** Ends the tips once a game has been played to its end. */
  notice({ seat, cause }) {
    if (seat !== null && cause === "played") this.#givesTips = false;
  }

  /** The hint that was asked for at this step, or else a tip. */
  advice(table) {
    const hinted = this.#hint?.version === table.version;
    const text = hinted ? this.guide.described(this.#hint.move, table) : this.#isPlaying && this.#givesTips && this.guide.tip(table);
    const words = text && [h("strong", hinted ? "Hint: " : "Tip: "), this.guide.pictured(text, table.names)];
    return h("p.advice", { role: "status" }, words);
  }

  buttons() {
    const { sight, path, signal } = this.game;
    const askForHint = async () => {
      this.#hint = await get(`${path}/hint`, {}, signal);
      this.game.onChange();
    };
    const againstBots = !sight.tournament && sight.players.every((player, seat) => seat === sight.seat || isBot(player));
    return [
      this.#isPlaying && againstBots && button("Hint", askForHint, { disabled: !sight.awaited.includes(sight.seat) }),
      button("Rules", () => this.#showRules()),
    ];
  }

  #showRules() {
    const { guide, game } = this;
    const title = `The rules of ${this.kind.title}`;
    const paragraph = (text) => text && h("p", typeof text === "string" ? guide.pictured(text) : text);
    const sections = guide.rules(game.sight.view).map(([heading, ...texts]) => [h("h3", heading), texts.map(paragraph)]);
    const onchange = ({ target }) => {
      this.#givesTips = target.checked;
      game.onChange();
    };
    const tips = h("label.row", h("input", { type: "checkbox", checked: this.#givesTips, onchange }), "Explain each choice while I play");
    const head = h("header.row.apart", h("h2", title), button("Close", () => dialog.close()));
    const dialog = h("dialog.rules", { "aria-label": title, onclose: () => dialog.remove() }, head, guide.block(this.#isPlaying && tips, sections));
    document.body.append(dialog);
    dialog.showModal();
  }
}

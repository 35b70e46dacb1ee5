// The result of each round or hand, and of the game.

import { h } from "../dom.js";
import { ignoreSecondTap } from "../double-tap.js";
import { titled } from "../option-words.js";
import { button, panel } from "../widgets.js";

export class Results {
  constructor(game, kind, guide) {
    Object.assign(this, { game, kind, guide, read: guide.scored(game.sight.view) });
  }

  get #scored() {
    return this.guide.scored(this.game.sight.view);
  }

  /** Whether a player has yet to read the latest result. It then takes the table's place. */
  get isUnread() {
    const { seat, finished } = this.game.sight;
    return seat !== null && !finished && this.#scored > this.read;
  }

  /** An unread result, or the final one. */
  above(names) {
    const { finished, tournament, cause, seat } = this.game.sight;
    const goOn = () => {
      ignoreSecondTap();
      this.read = this.#scored;
      this.game.onChange();
    };
    if (this.isUnread) return panel(`${titled(this.kind.chapter)} ${this.#scored} is over`, this.#sum(names), button("Continue", goOn, { class: "primary" }));
    const again = seat !== null && !tournament && h("a.button.primary", { href: "#/" }, "New game");
    return finished && this.#scored > 0 && panel(cause === "played" ? "The final score" : "The score when play stopped", this.#sum(names), again);
  }

  /** The latest result, to look at again. */
  fold(names) {
    const isShownAbove = this.isUnread || this.game.sight.finished;
    return this.#scored > 0 && !isShownAbove && h("details", h("summary", `The score after ${this.kind.chapter} ${this.#scored}`), this.#sum(names));
  }

  #sum(names) {
    return this.guide.block(this.guide.result({ ...this.game.sight, names }, this.game.steps));
  }
}

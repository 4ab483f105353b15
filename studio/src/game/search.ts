// Hints and solving. They run in a core of their own, so play goes on and they can be cancelled.

import { Core, CoreError } from "../core/core";
import type { Studio } from "../studio";
import { causeOf, counted, fill, h, prose, setText } from "../ui/dom";
import { button, icon } from "../ui/icons";

export class Search {
  readonly element = h("div.strip.search", { hidden: true, role: "status", "aria-label": "Search" });
  private core: Core | undefined;
  /** Counts searches, so that a cancelled one says no more. */
  private turn = 0;

  constructor(private readonly studio: Studio) {
    studio.game.started.on(() => this.close());
  }

  close(): void {
    this.turn++;
    this.core?.stop();
    this.core = undefined;
    this.element.hidden = true;
  }

  async run(goal: "hint" | "solve"): Promise<void> {
    const { game, source } = this.studio;
    this.close();
    const { turn } = this;
    const core = new Core(source);
    this.core = core;
    this.studio.brief(core);
    const words = h("p", { "aria-hidden": true }, "Searching…");
    const offer = h("span");
    const close = button("Cancel", () => this.close(), { look: "quiet" });
    const busy = h("progress", { "aria-label": "Searching" });
    fill(this.element, icon("bulb"), words, busy, offer, close);
    this.element.hidden = false;
    try {
      const replay = await game.core.call("replay", {});
      const tick = game.state?.tick ?? 0;
      if (turn !== this.turn) return;
      let search = await core.call("search", { replay, tick, goal });
      while (!search.isDone && turn === this.turn) {
        setText(
          words,
          `Searching… ${counted(search.tried, "board")} tried, ${counted(search.depth, "move")} deep`,
        );
        search = await core.call("searchOn", {});
      }
      if (!search.isDone || turn !== this.turn) return;
      const { sentence, commands } = search;
      const hasMoved = game.state?.tick !== tick;
      fill(words, hasMoved && `At tick ${tick}: `, prose(sentence));
      if (commands[0] && !hasMoved) game.send({ type: "point", command: commands[0] });
      const play = () => {
        if (game.state?.tick !== tick) game.send({ type: "seek", tick });
        for (const line of goal === "hint" ? commands.slice(0, 1) : commands)
          game.send({ type: "console", line });
        this.close();
      };
      if (commands.length > 0) offer.append(button("Play it", play));
    } catch (error) {
      if (error instanceof CoreError && error.reason === "cancel") return;
      fill(words, prose(causeOf(error)));
    }
    core.stop();
    busy.remove();
    words.removeAttribute("aria-hidden");
    setText(close, "Close");
  }
}

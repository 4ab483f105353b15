// What scripts have printed, and the console.

import type { LiveGame } from "../game/live";
import { h, setText } from "../ui/dom";

export class LogPanel {
  readonly input = h("input", {
    "aria-label": "Console",
    placeholder: "A command, or a line of Rhai",
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
  });
  private readonly lines = h("pre.log-lines", { role: "log", "aria-label": "Printed lines", tabindex: 0 });
  readonly element = h("div.log", {}, this.lines, h("label.console", {}, "›", this.input));

  constructor(game: LiveGame) {
    const typed: string[] = [];
    let back = 0;
    game.logged.on((lines) => {
      const { scrollTop, scrollHeight, clientHeight } = this.lines;
      setText(this.lines, lines.join("\n"));
      if (scrollHeight - scrollTop - clientHeight < 30) this.scrollToEnd();
    });
    this.input.addEventListener("keydown", (event) => {
      const line = this.input.value.trim();
      if (event.key === "Enter" && line && !event.isComposing) {
        typed.unshift(line);
        back = 0;
        this.scrollToEnd();
        game.send({ type: "console", line });
      } else if (event.key === "ArrowUp") back = Math.min(typed.length, back + 1);
      else if (event.key === "ArrowDown") back = Math.max(0, back - 1);
      else return;
      event.preventDefault();
      this.input.value = typed[back - 1] ?? "";
    });
  }

  scrollToEnd(): void {
    this.lines.scrollTop = this.lines.scrollHeight;
  }
}

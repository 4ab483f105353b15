// The game's own buttons: its choices, such as birds, and its commands.

import type { Choice, Control, State } from "../core/protocol";
import { paintIcon } from "../paint/painter";
import type { Picture } from "../paint/picture";
import { h, redraw, setAttribute, setText } from "../ui/dom";
import type { LiveGame } from "./live";

const KEY_CAPS: Record<string, string> = {
  left: "←",
  right: "→",
  up: "↑",
  down: "↓",
  space: "Space",
  enter: "Enter",
};

export function keyCap(key: string): HTMLElement {
  return h("kbd", {}, KEY_CAPS[key] ?? key);
}

export class Controls {
  private readonly choices = h("div.choices", { role: "group", "aria-label": "Choices" });
  private readonly commands = h("div.commands", { role: "group", "aria-label": "Commands" });
  readonly element = h("div.controls", {}, this.choices, this.commands);
  private picture: Picture | undefined;
  private painted = "";
  /** The aimed command that a press on the board plays, if it is not the usual one. */
  tool: Control | undefined;

  constructor(
    private readonly game: LiveGame,
    private readonly board: HTMLElement,
  ) {
    game.changed.on((state) => this.show(state));
    game.started.on(() => setAttribute(this.element, "hidden", !game.state || game.state.isReplay));
    game.pictured.on((picture) => {
      this.picture = picture;
      this.paintIcons();
    });
  }

  private show({ choices, controls }: State): void {
    const names = choices.map(({ name, help }) => [name, help]);
    if (redraw(this.choices, names, () => choices.map((choice, index) => this.choiceButton(choice, index)))) {
      this.painted = "";
      this.paintIcons();
    }
    choices.forEach(({ isSelected, usesLeft }, index) => {
      const button = this.choices.children[index];
      if (!button?.lastElementChild) return;
      const wasSelected = button.getAttribute("aria-pressed") === "true";
      setAttribute(button, "aria-pressed", isSelected);
      setAttribute(button, "data-spent", usesLeft === 0);
      setText(button.lastElementChild, usesLeft === null ? "" : `×${usesLeft}`);
      if (isSelected && !wasSelected) this.scrollToChoice();
    });
    const keyed = controls.filter(({ keys }) => keys.length > 0);
    const build = (control: Control) =>
      control.isAimed ? this.toolButton(control) : this.commandButton(control);
    if (redraw(this.commands, keyed, () => keyed.map(build))) this.tool = undefined;
  }

  private paintIcons(): void {
    const looks =
      this.picture?.menu.map((index) => (index === null ? undefined : this.picture?.looks[index])) ?? [];
    const key = JSON.stringify(looks);
    if (key === this.painted) return;
    this.painted = key;
    this.choices.querySelectorAll("canvas").forEach((canvas, index) => {
      const look = looks[index];
      canvas.hidden = !look;
      if (look) paintIcon(canvas, look);
    });
    this.scrollToChoice();
  }

  private scrollToChoice(): void {
    const button = this.choices.querySelector<HTMLElement>('[aria-pressed="true"]');
    if (button) this.choices.scrollTo(button.offsetLeft - 80, 0);
  }

  private choiceButton({ name, help }: Choice, index: number): HTMLElement {
    const onclick = (event: MouseEvent) => {
      this.game.send({ type: "choose", index });
      if (event.detail > 0) this.board.focus({ preventScroll: true });
    };
    return h("button", { title: help, onclick }, h("canvas", { "aria-hidden": true }), name, " ", h("small"));
  }

  private toolButton(control: Control): HTMLElement {
    const { label, help, keys, button } = control;
    const onclick = (event: MouseEvent) => {
      this.tool = button === "left" ? undefined : control;
      for (const tool of this.commands.querySelectorAll("[aria-pressed]"))
        setAttribute(tool, "aria-pressed", tool === event.currentTarget);
      if (event.detail > 0) this.board.focus({ preventScroll: true });
    };
    return h(
      "button",
      { title: help, "aria-label": label, "aria-pressed": button === "left", onclick },
      keyCap(keys[0] ?? ""),
      label,
    );
  }

  private commandButton({ label, help, keys: [key = ""] }: Control): HTMLElement {
    let isPressed = false;
    const press = (isDown: boolean) => {
      if (isDown !== isPressed) this.game.send({ type: "key", key, isDown });
      isPressed = isDown;
    };
    const button = h("button", { title: help, "aria-label": label }, keyCap(key), label);
    button.addEventListener("pointerdown", (event) => {
      // The board keeps the focus, and with it the keys that are held.
      event.preventDefault();
      this.board.focus({ preventScroll: true });
      button.setPointerCapture(event.pointerId);
      press(true);
    });
    button.addEventListener("lostpointercapture", () => press(false));
    button.addEventListener("contextmenu", (event) => event.preventDefault());
    button.addEventListener("click", (event) => {
      if (event.detail === 0) [true, false].forEach(press);
    });
    return button;
  }
}

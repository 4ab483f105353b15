// The side panel: an assignment's task, the tutorial, and Rhai for Python programmers.

import { later } from "../editor/unpack";
import { newProject, textOf } from "../project/project";
import type { Studio } from "../studio";
import { track } from "../ui/busy";
import { h, redraw } from "../ui/dom";
import { button } from "../ui/icons";
import { tell } from "../ui/notices";
import { Tabs } from "../ui/tabs";

type Page = "Task" | "Tutorial" | "From Python";

/** An example whose first line is a comment with a file's name can be opened. */
const FILE_NAME = /^(?:\/\/|#) ([\w-]+\.(?:rhai|txt|toml))\n/;

export class Guide {
  private readonly pages = { Task: h("article"), Tutorial: h("article"), "From Python": h("article") };
  private readonly tabs = new Tabs<Page>("Guides", this.pages);
  readonly element: HTMLElement;
  private isShown = false;

  constructor(
    private readonly studio: Studio,
    close: () => void,
  ) {
    const closer = button("Close the guide", close, { icon: "close", look: "bare" });
    this.element = h(
      "aside.guide",
      { "aria-label": "Guide" },
      h("div.bar", {}, this.tabs.list, closer),
      this.tabs.panels,
    );
    this.tabs.changed.on(() => this.draw());
    studio.workspace.changed.on((change) => change === "switched" && this.offerTask());
    this.offerTask();
  }

  setShown(isShown: boolean): void {
    this.isShown = isShown;
    this.draw();
  }

  private offerTask(): void {
    const { task } = this.studio.workspace.project;
    this.tabs.offer("Task", !!task);
    if (task || this.tabs.current === "Task") this.tabs.show(task ? "Task" : "Tutorial");
    this.draw();
  }

  private draw(): void {
    if (!this.isShown) return;
    const drawing = later().then(({ markdown }) => {
      const page = this.tabs.current ?? "Tutorial";
      const task = this.studio.workspace.project.task ?? "";
      const text = { Task: task, Tutorial: TUTORIAL_TEXT, "From Python": PYTHON_TEXT }[page];
      redraw(this.pages[page], text, () =>
        markdown(text, {
          follow: (href) => this.follow(href),
          underCode: ({ text, lang }) => page === "Tutorial" && this.opener(text, lang?.split(" ")[1]),
        }),
      );
    });
    void track(drawing);
  }

  private follow(href: string): (() => void) | undefined {
    if (href.startsWith("rhai-for-python.md")) return () => this.tabs.show("From Python");
    if (href.startsWith("tutorial.md")) return () => this.tabs.show("Tutorial");
    if (href.startsWith("script-reference.md")) return () => this.studio.wantsPanel.emit("Reference");
    return undefined;
  }

  private opener(example: string, game: string | undefined): HTMLElement | undefined {
    const name = FILE_NAME.exec(example)?.[1];
    if (!name || !game) return undefined;
    const path = name.endsWith(".rhai") ? name : `levels/${name}`;
    const text = `${example.replace(FILE_NAME, "")}\n`;
    const open = () => this.studio.attempt(() => this.openExample(game, path, text));
    return button(`Open ${name}`, open, { icon: "code", look: "primary" });
  }

  /** Examples go into a project of their own for each game, and never over a file that the reader has changed. */
  private async openExample(game: string, path: string, text: string): Promise<void> {
    const { workspace, wantsSpot } = this.studio;
    const origin = `tutorial:${game}`;
    if (workspace.project.origin !== origin) {
      const kept = workspace.shelf
        .list()
        .find(({ project }) => project.origin === origin && !project.deleted);
      if (kept) workspace.open(kept);
      else
        workspace.begin(newProject(`tutorial-${game}`, { origin, files: [{ path, text }] }), { game }, true);
    }
    const mine = workspace.namesake(path);
    if (!mine) workspace.add([{ path, text }]);
    else if (textOf(mine) !== text) {
      const reset = () => {
        const current = workspace.namesake(path);
        if (current && workspace.project.origin === origin) workspace.remove(current);
        this.studio.attempt(() => this.openExample(game, path, text));
      };
      tell(`This is your own \`${path}\`, as you left it.`, ["Start again from the example", reset]);
    }
    wantsSpot.emit({ file: mine?.path ?? path });
    await this.studio.playFile(path);
  }
}

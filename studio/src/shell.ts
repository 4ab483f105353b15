// Puts the page together, and decides what it opens on.

import type { Core, CoreSource } from "./core/core";
import { projectsDialog } from "./dialogs/projects";
import { Desk } from "./editor/desk";
import { Stage } from "./game/stage";
import { header, unsavedStrip } from "./header";
import { Home } from "./home";
import { openFiles, openLink, openShared } from "./opening";
import { Guide } from "./panels/guide";
import { panels } from "./panels/index";
import { StepsPanel } from "./panels/steps";
import { fingerprint } from "./project/bytes";
import { hasProject } from "./project/link";
import { carriedProject } from "./project/page";
import { fieldsOf, newProject, readPlace } from "./project/project";
import { recall, remember } from "./project/settings";
import { type Pane, Studio } from "./studio";
import { hold } from "./ui/busy";
import { causeOf, counted, h, setAttribute } from "./ui/dom";
import { button } from "./ui/icons";
import { notices, tell, warn } from "./ui/notices";
import { splitter } from "./ui/splitter";

/** Where the panes become tabs. The style sheets use the same width. */
const narrow = matchMedia("(max-width: 820px)");

class Shell {
  private readonly home: Home;
  private readonly stage: Stage;
  private readonly guide: Guide;
  private readonly bench: HTMLElement;
  private readonly switches: [Pane, HTMLElement][];
  private readonly element: HTMLElement;
  private pane: Pane = "home";
  /** Names this tab's place on this page, so that a reload comes back to it. */
  private readonly visitName = `visit:${fingerprint(location.pathname + (carriedProject() ?? ""))}`;

  constructor(private readonly studio: Studio) {
    this.home = new Home(studio);
    this.stage = new Stage(studio);
    this.guide = new Guide(studio, () => this.showGuide(false));
    const desk = new Desk(studio);
    const steps = new StepsPanel(studio, this.stage);
    steps.moved.on((site) => desk.stepTo(site));
    const tab = (pane: Pane, label: string, icon: "play" | "code" | "book"): [Pane, HTMLElement] => [
      pane,
      button(label, () => this.show(pane), { icon }),
    ];
    this.switches = [tab("game", "Game", "play"), tab("code", "Code", "code"), tab("guide", "Guide", "book")];
    const side = h(
      "div.side",
      {},
      this.stage.element,
      splitter("Game and panels", "y", 70),
      panels(studio, this.stage, steps),
    );
    this.bench = h(
      "main.bench",
      { hidden: true },
      this.guide.element,
      h("div.panes", {}, desk.element, splitter("Code and game", "x", 44), side),
      h(
        "nav.switcher",
        { "aria-label": "Panes" },
        this.switches.map(([, element]) => element),
      ),
    );
    const top = header(
      studio,
      (files) => this.openFiles(files),
      () => this.showGuide(!this.bench.hasAttribute("data-guide")),
    );
    this.element = h(
      "div.app",
      { "data-pane": "home" },
      top,
      unsavedStrip(studio),
      this.home.element,
      this.bench,
      notices,
    );
    document.body.append(this.element);
    this.listen();
  }

  async open(): Promise<void> {
    const { studio } = this;
    const { workspace, liveCore } = studio;
    const { unreadable } = workspace.shelf.read();
    if (unreadable[0]) {
      const text = `${counted(unreadable.length, "stored project")} cannot be read, and will be left alone: ${unreadable[0].cause}.`;
      warn(text, ["Download or delete", () => projectsDialog(studio)]);
    }
    if (hasProject(location.hash) && (await openLink(studio, liveCore))) return;
    const visit = fieldsOf(recall(this.visitName, "sessionStorage"));
    const kept = workspace.shelf.list().find(({ project }) => project.id === visit.id && !project.deleted);
    if (kept) return workspace.open(kept);
    const carried = carriedProject();
    try {
      if (carried) return await openShared(studio, liveCore, carried, "this page");
    } catch (error) {
      warn(`The project in this page cannot be opened: ${causeOf(error)}`);
    }
    const place = readPlace(visit);
    if (place.game && !carried) workspace.begin(newProject(`my-${place.game}`), place, false);
    else await this.home.show();
  }

  private listen(): void {
    const { studio } = this;
    const { workspace } = studio;
    studio.wantsPane.on((pane) => this.show(pane));
    workspace.crossed.on(tell);
    workspace.changed.on((change) => {
      this.noteVisit();
      if (change !== "switched") return;
      if (workspace.project.task && !narrow.matches) this.showGuide(true);
      if (!document.querySelector("dialog")) this.stage.board.focus({ preventScroll: true });
    });
    studio.listed.on(() => this.noteVisit());
    addEventListener(
      "hashchange",
      () => hasProject(location.hash) && studio.attempt(() => openLink(studio, studio.liveCore)),
    );
    addEventListener("keydown", (event) => {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      if (!workspace.trouble)
        tell("Your work is saved in this browser as you type. Download keeps a copy as a file.");
    });
    document.addEventListener("visibilitychange", () => document.hidden && studio.game.pause());

    // Taken on the way down, or the editor would paste a dropped file into its text.
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      const handle = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        setAttribute(this.element, "data-dropping", type === "dragover");
        if (type === "drop") this.openFiles([...event.dataTransfer.files]);
      };
      addEventListener(type, handle, { capture: true });
    }
  }

  private openFiles(files: File[]): void {
    this.studio.attempt(() => openFiles(this.studio, files, this.pane === "home"));
  }

  private noteVisit(): void {
    const { project, place } = this.studio.workspace;
    const isAtHome = this.pane === "home";
    remember(this.visitName, isAtHome ? undefined : { id: project.id, ...place }, "sessionStorage");
    const title = isAtHome ? "Popwing" : `${project.name} · Popwing`;
    if (document.title !== title) document.title = title;
  }

  private show(pane: Pane): void {
    this.pane = pane;
    setAttribute(this.element, "data-pane", pane);
    this.bench.hidden = pane === "home";
    for (const [name, element] of this.switches) setAttribute(element, "aria-pressed", name === pane);
    if (pane === "home") this.studio.attempt(() => this.home.show());
    else this.home.hide();
    if (pane === "guide") this.showGuide(true);
    if (pane !== "game" && narrow.matches) this.studio.game.pause();
    this.noteVisit();
  }

  private showGuide(isShown: boolean): void {
    setAttribute(this.bench, "data-guide", isShown);
    this.guide.setShown(isShown);
    if (!isShown && this.pane === "guide") this.show("game");
  }
}

export async function openStudio(source: CoreSource, core: Core): Promise<void> {
  const release = hold();
  await new Shell(new Studio(source, core)).open().finally(release);
}

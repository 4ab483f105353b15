// The pane of files: their tabs, the editor, the painter, and the mistakes that were found.

import type { Calls, Problem, Site } from "../core/protocol";
import { fileDialog, makeButtons, newFileDialog, stockDialog } from "../dialogs/files";
import { problemView } from "../panels/problem";
import { baseName, textOf } from "../project/project";
import type { Spot, Studio } from "../studio";
import { Chore } from "../ui/busy";
import { causeOf, h, prose, redraw, setAttribute } from "../ui/dom";
import { button, choice, icon } from "../ui/icons";
import { warn } from "../ui/notices";
import { arrowKeys, markSelected } from "../ui/tabs";
import { Easel } from "./easel";
import type { Editor, Sheet } from "./editor";
import { later } from "./unpack";

export class Desk {
  private readonly tabs = h("div.tabs.files", { role: "tablist", "aria-label": "Files" });
  private readonly stockNote = h("div.strip.stock-note", { hidden: true });
  private readonly sheet = h("div.sheet", { hidden: true });
  private readonly blank = h("div.blank");
  private readonly problems = h("div.problems", { role: "region", "aria-label": "Mistakes and warnings" });
  private readonly options: HTMLElement;
  private readonly player: HTMLElement;
  private readonly easel: Easel;
  readonly element: HTMLElement;

  private readonly showing = new Chore(() => this.show());
  private editor: Editor | undefined;
  private shown: Sheet | undefined;
  /** The built-in file that is being read. It keeps its tab until another takes it. */
  private stock: (Calls["stock"][1] & { path: string }) | undefined;
  private isStockOpen = false;
  private wanted: Spot | undefined;
  private step: Site | undefined;
  /** The game's last failure, until the files change. */
  private failure: Problem | undefined;
  /** Warnings that the tests met as they ran, until the files change. */
  private testWarnings: Problem[] = [];
  private marked = "";

  constructor(private readonly studio: Studio) {
    const { workspace, game } = studio;
    this.easel = new Easel(
      studio,
      (edit) => this.editor?.apply([edit]),
      () => this.editor?.undo(),
    );
    this.options = button("File", () => this.path && fileDialog(studio, this.path), {
      icon: "pen",
      look: "shy",
    });
    const playLevel = () => {
      studio.wantsPane.emit("game");
      studio.attempt(() => studio.playFile(this.path ?? ""));
    };
    this.player = button("Play this level", playLevel, { icon: "play", look: "shy" });
    const tools = [
      button("New file", () => newFileDialog(studio), { icon: "plus", look: "bare" }),
      h("span.gap"),
      this.player,
      this.easel.opener,
      this.options,
      button("Stock scripts", () => stockDialog(studio), { icon: "folder", look: "bare" }),
    ];
    this.element = h("section.desk", { "aria-label": "Code" }, h("div.bar", {}, this.tabs, tools), [
      this.stockNote,
      this.sheet,
      this.blank,
      this.easel.element,
      this.problems,
    ]);
    arrowKeys(this.tabs);

    workspace.changed.on((change) => {
      this.failure = undefined;
      this.testWarnings = [];
      if (change === "typed") return;
      if (change === "switched") [this.stock, this.isStockOpen] = [undefined, false];
      // At once, so that no keystroke can land in a text that is out of date.
      const file = workspace.file(this.shown?.path);
      const text = textOf(file);
      if (change === "edited" && this.shown && !this.shown.isStock && text !== undefined) {
        this.editor?.show({ ...this.shown, text });
      } else if (change === "switched" || (!file && !this.shown?.isStock)) this.put(undefined);
      if (change === "edited") this.showing.request();
    });
    game.started.on(() => this.showing.request());
    studio.listed.on(() => {
      this.showWelcome();
      this.offerLevel();
    });
    studio.checked.on(() => {
      this.marked = "";
      this.showProblems();
    });
    studio.tested.on((results) => {
      this.testWarnings = results.flatMap(({ warnings }) => warnings);
      if (studio.isChecked) this.showProblems();
    });
    let lastFailure: string | undefined;
    game.changed.on(({ failure }) => {
      if (failure?.report !== lastFailure) this.failure = failure ?? undefined;
      lastFailure = failure?.report;
      if (studio.isChecked) this.showProblems();
    });
    studio.wantsSpot.on((spot) => {
      studio.wantsPane.emit("code");
      this.open(spot.file, spot);
    });
  }

  /** Shows the line that the stepper is at. */
  stepTo(site: Site | undefined): void {
    this.step = site;
    if (site) this.open(site.file);
    else this.editor?.markStep(undefined);
  }

  /** The project's file that is open, or would be if no stock file were. */
  private get path(): string | undefined {
    const { workspace } = this.studio;
    const { files } = workspace.project;
    return (
      workspace.file(workspace.place.open) ??
      files.find(({ path }) => path.endsWith(".rhai")) ??
      files[0]
    )?.path;
  }

  private open(path: string, spot?: Spot): void {
    const { studio } = this;
    studio.attempt(async () => {
      const isOwn = !!studio.workspace.file(path);
      if (isOwn) studio.workspace.moveTo({ open: path });
      else if (this.stock?.path !== path) this.stock = { path, ...(await studio.ask("stock", { path })) };
      this.isStockOpen = !isOwn;
      this.wanted = spot;
      this.showing.request();
    });
  }

  private async show(): Promise<void> {
    const { studio, path } = this;
    const stock = this.isStockOpen ? this.stock : undefined;
    this.showTabs();
    setAttribute(this.options, "hidden", !path || !!stock);
    this.offerLevel();
    this.stockNote.hidden = !stock;
    redraw(this.stockNote, stock?.path, () => [
      icon("lock"),
      h("p", {}, "A stock script. Your copy takes its place."),
      button("Copy to change it", () => this.copyStock(), { icon: "copy", look: "primary" }),
    ]);
    if (!stock && !path) {
      this.put(undefined);
      this.showWelcome();
      return;
    }
    if (!this.editor) this.editor = new (await later()).Editor(studio, this.sheet);
    try {
      const decoded =
        !stock &&
        path &&
        textOf(studio.workspace.file(path)) === undefined &&
        (await studio.ask("text", { path }));
      if (this.showing.stale || path !== this.path) return;
      if (stock) this.put({ ...stock, isStock: true });
      else if (path)
        this.put({ path, text: textOf(studio.workspace.file(path)) ?? (decoded || ""), isStock: false });
    } catch (error) {
      this.put(undefined);
      redraw(this.blank, causeOf(error), () =>
        h(
          "p.empty",
          {},
          "This file travels with the project, but cannot be edited here: ",
          prose(causeOf(error)),
        ),
      );
    }
  }

  private offerLevel(): void {
    const levels = this.isStockOpen ? [] : this.studio.games.flatMap(({ levels }) => levels);
    this.player.hidden = !levels.some(({ path }) => path === this.path);
  }

  private put(sheet: Sheet | undefined): void {
    const isAnother = sheet?.path !== this.shown?.path;
    this.shown = sheet;
    this.sheet.hidden = !sheet;
    this.blank.hidden = !!sheet;
    this.easel.setFile(sheet?.isStock ? undefined : sheet?.path);
    if (!sheet) {
      redraw(this.blank, null, () => null);
      return;
    }
    this.editor?.show(sheet);
    if (isAnother) this.marked = "";
    if (this.studio.isChecked) this.showProblems();
    if (this.step?.file === sheet.path) this.editor?.markStep(this.step.line);
    if (this.wanted) this.editor?.goTo(this.wanted);
    this.wanted = undefined;
  }

  private copyStock(): void {
    const { workspace } = this.studio;
    if (!this.stock) return;
    const { copyTo: path, text, manifest } = this.stock;
    if (workspace.namesake(path)) warn(`This project already has its own \`${path}\`, and here it is.`);
    else
      workspace.add([{ path, text }, ...(manifest && !workspace.namesake(manifest.path) ? [manifest] : [])]);
    this.stock = undefined;
    this.open(workspace.namesake(path)?.path ?? path, { file: path });
  }

  private showTabs(): void {
    const own = this.studio.workspace.project.files.map(({ path }) => path);
    const paths = this.stock ? [...own, this.stock.path] : own;
    redraw(this.tabs, paths, () =>
      paths.map((path, index) =>
        h(
          "button",
          { role: "tab", title: path, onclick: () => this.open(path) },
          index === own.length && icon("lock"),
          baseName(path),
        ),
      ),
    );
    const selected = this.isStockOpen ? own.length : own.indexOf(this.path ?? "");
    [...this.tabs.children].forEach((tab, index) => {
      const wasSelected = tab.getAttribute("aria-selected") === "true";
      markSelected(tab, index === selected);
      if (index === selected && !wasSelected) tab.scrollIntoView({ block: "nearest", inline: "nearest" });
    });
  }

  private showWelcome(): void {
    const { studio } = this;
    const entry = studio.gameEntry;
    if (this.path || this.isStockOpen || !entry) return;
    redraw(this.blank, [entry.name, entry.templates], () =>
      h(
        "div.welcome",
        {},
        h("h2", {}, `Make ${entry.name} your own`),
        h(
          "p.faint",
          {},
          "Every rule of this game is a script. Start from one that works: your changes are live as you type.",
        ),
        h("div.options", {}, makeButtons(studio)),
        h(
          "div.options.lesser",
          {},
          choice("book", "Follow the tutorial", "Three birds, an asteroid and a spawn rule", () =>
            studio.wantsPane.emit("guide"),
          ),
          choice("folder", "Read the stock scripts", "See how it works, and copy one to change it", () =>
            stockDialog(studio),
          ),
        ),
      ),
    );
  }

  private showProblems(): void {
    const { studio } = this;
    const problems = [...studio.problems];
    const isKnown = ({ message, place }: Problem) =>
      problems.some((known) => known.message === message && known.place?.file === place?.file);
    // The game may be playing an older text of a file, in which its places are counted.
    const { broken = [], warnings = [] } = studio.game.state ?? {};
    const played = broken.length > 0 ? [] : [this.failure ?? [], warnings].flat();
    for (const met of [...this.testWarnings, ...played.map((problem) => ({ ...problem, edits: [] }))]) {
      if (!isKnown(met) && studio.workspace.file(met.place?.file)) problems.push(met);
    }
    const key = JSON.stringify([problems, this.shown?.path]);
    if (key === this.marked) return;
    this.marked = key;
    const inFile = (path?: string) => problems.filter(({ place }) => path && place?.file === path);
    if (this.shown) this.editor?.mark(inFile(this.shown.path));
    for (const tab of this.tabs.children) {
      const found = inFile(tab.getAttribute("title") ?? "");
      setAttribute(
        tab,
        "data-mark",
        found.length === 0 ? null : found.every(({ isWarning }) => isWarning) ? "warning" : "error",
      );
    }
    redraw(this.problems, problems, () =>
      problems.map((problem) =>
        problemView(
          studio,
          problem,
          problem.edits.length > 0 && button("Fix", () => this.fix(problem), { icon: "check" }),
        ),
      ),
    );
  }

  private fix({ place, edits }: Problem): void {
    const { workspace, isChecked } = this.studio;
    const text = textOf(workspace.file(place?.file));
    // The edit's places hold only for the text that was checked.
    if (!place || !isChecked) return;
    if (this.shown?.path !== place.file && text !== undefined)
      this.put({ path: place.file, text, isStock: false });
    if (this.shown?.path === place.file) this.editor?.apply(edits);
    this.open(place.file, { file: place.file, line: place.line });
  }
}

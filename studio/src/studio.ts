// What the parts of the page share: the project, the cores, the live game, and the ways to move between them.

import { Core, CoreError, type CoreSource } from "./core/core";
import type { Calls, GameEntry, Problem, Site, TestResult } from "./core/protocol";
import { LiveGame } from "./game/live";
import { Progress } from "./game/progress";
import { newProject, type Place } from "./project/project";
import { type Change, placeOf, Workspace } from "./project/workspace";
import { Chore, track } from "./ui/busy";
import { warn } from "./ui/notices";
import { Signal } from "./ui/signal";

const TYPING_PAUSE_MS = 140;

/** A place to show in the editor. Without a line it is the file as it was left. */
export type Spot = Pick<Site, "file"> & { line?: number; from?: number; to?: number };
export type Panel = "Tests" | "Why" | "Steps" | "Log" | "Reference";
export type Pane = "home" | "game" | "code" | "guide";

export class Studio {
  readonly workspace = new Workspace();
  readonly game: LiveGame;
  readonly progress: Progress;
  games: GameEntry[] = [];
  problems: Problem[] = [];
  /** Whether `problems` are those of the files as they now are. */
  isChecked = false;

  readonly listed = new Signal();
  readonly checked = new Signal();
  readonly tested = new Signal<TestResult[]>();
  /** Typing has paused, or the files have changed in another way. */
  readonly settled = new Signal();
  readonly wantsSpot = new Signal<Spot>();
  readonly wantsPanel = new Signal<Panel>();
  readonly wantsPane = new Signal<Pane>();

  /** Answers the editor and reads files. It runs no test, so it is never kept waiting by one. */
  private readonly helper: Core;
  private readonly tester: Core;
  private readonly settling = new Chore(async () => this.settle());
  private readonly checking = new Chore(() => this.check());
  private readonly testing = new Chore(() => this.test());

  constructor(
    readonly source: CoreSource,
    readonly liveCore: Core,
  ) {
    this.helper = new Core(source);
    this.tester = new Core(source);
    this.progress = new Progress((args) => this.ask("progress", args));
    this.game = new LiveGame(liveCore, this.progress);
    this.workspace.changed.on((change) => this.follow(change));
    this.game.changed.on(({ game, level, isReplay }) => {
      const { place } = this.workspace;
      if (isReplay || (place.game === game && place.level === level)) return;
      this.workspace.moveTo({ game, level });
      this.listed.emit();
    });
  }

  get gameName(): string | undefined {
    return this.workspace.place.game;
  }

  get gameEntry(): GameEntry | undefined {
    return this.games.find(({ name }) => name === this.gameName);
  }

  /** Gives a core the project as it now is. */
  brief(core: Core): void {
    core.setFiles(this.workspace.project.files, this.workspace.project.name);
  }

  /** Asks the core about the project as it is at this moment. */
  ask<Name extends keyof Calls>(name: Name, args: Calls[Name][0]): Promise<Calls[Name][1]> {
    this.brief(this.helper);
    return track(this.helper.call(name, args));
  }

  /** Does what the user asked for, and says so if it fails. */
  attempt(work: () => Promise<unknown> | unknown): void {
    void track((async () => work())().catch(warn));
  }

  /** Plays a level of the open project, or a game's first, or with neither the one that suits it. */
  async play(place: Place): Promise<void> {
    if (place.game) this.workspace.moveTo({ game: place.game, level: place.level });
    this.brief(this.liveCore);
    await this.game.start({ game: place.game, level: place.level });
    // Only now, so that nothing competes with the game's opening.
    this.settling.request();
  }

  /** Goes to a game, in the project that was last used with it. */
  enter(game: string): void {
    const entry = this.games.find(({ name }) => name === game);
    if (entry && (!entry.isStock || entry.levels.some(({ path }) => path))) {
      this.attempt(() => this.play({ game }));
      return;
    }
    const kept = this.workspace.shelf
      .list()
      .find(({ project }) => !project.deleted && placeOf(project).game === game);
    if (kept) this.workspace.open(kept);
    else this.workspace.begin(newProject(`my-${game}`), { game }, false);
  }

  /** Plays the level that is in a file of the project, if it is one. */
  async playFile(path: string): Promise<void> {
    for (const { name: game, levels } of await this.ask("games", {})) {
      const level = levels.find((level) => level.path === path);
      if (level) return this.play({ game, level: level.name });
    }
  }

  private follow(change: Change): void {
    this.isChecked = false;
    if (change !== "switched") {
      this.settling.request(change === "typed" ? TYPING_PAUSE_MS : 0);
      return;
    }
    this.problems = [];
    this.checked.emit();
    this.tested.emit([]);
    this.wantsPane.emit("game");
    this.attempt(() => this.play(this.workspace.place));
  }

  private settle(): void {
    this.game.reload(this.workspace.project.files, this.workspace.project.name);
    this.checking.request();
    this.testing.request();
    this.settled.emit();
  }

  private async check(): Promise<void> {
    const { files } = this.workspace.project;
    const problems = files.length ? await this.ask("check", { game: this.gameName }).catch(asProblems) : [];
    if (files !== this.workspace.project.files) return;
    this.problems = problems;
    this.isChecked = true;
    this.checked.emit();
    this.games = await this.ask("games", {}).catch(() => this.games);
    this.listed.emit();
    const { level } = this.workspace.place;
    const levels = this.gameEntry?.levels;
    const isGone =
      level && levels?.length && !levels.some(({ name, path }) => name === level || path === level);
    if (isGone && this.game.refusal) await this.play({ game: this.gameName });
    await this.progress.read();
  }

  private async test(): Promise<void> {
    const { files } = this.workspace.project;
    this.brief(this.tester);
    const failed = (problem: Problem): TestResult => ({
      file: problem.place?.file ?? "The project",
      name: "",
      line: null,
      printed: [],
      warnings: [],
      failure: { problem, before: [], picture: null, commands: [], contrast: null },
    });
    const results = files.length
      ? await this.tester
          .call("test", { game: this.gameName })
          .catch((error) => asProblems(error).map(failed))
      : [];
    if (files === this.workspace.project.files) this.tested.emit(results);
  }
}

function asProblems(error: unknown): Problem[] {
  if (error instanceof CoreError) return [error.problem];
  throw error;
}

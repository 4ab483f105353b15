// Every call that the page can make of the core. `src/web` is the other side.
//
// Lines and columns count from 1. `from`, `to` and `at` count UTF-16 units from the start of a file.

import type { Picture, Sound } from "../paint/picture";

export type { Picture };

/** A file of a project: text, or bytes that are no text or are kept in their own encoding. */
export type ProjectFile = { path: string; text: string } | { path: string; base64: string };

export interface Project {
  name: string;
  files: ProjectFile[];
  game?: string;
  level?: string;
  /** The file to show first. */
  open?: string;
  /** An assignment's text, in Markdown. */
  task?: string;
}

export interface Edit {
  from: number;
  to: number;
  text: string;
}

/** A place in a file of the project, or in a stock file, which `stock` reads. */
export interface Site {
  file: string;
  line: number;
}

export interface Problem {
  isWarning: boolean;
  message: string;
  fix: string | null;
  notes: string[];
  place: (Site & { column: number; from: number; to: number }) | null;
  /** A certain fix, in the file of `place`. Empty if there is none. */
  edits: Edit[];
  /** The whole report, as the command line prints it. */
  report: string;
}

export interface LevelEntry {
  /** What `start` takes, and what progress is kept under. */
  name: string;
  title: string;
  /** Its file, if it is one of the project's. */
  path: string | null;
}

export interface GameEntry {
  name: string;
  about: string;
  isStock: boolean;
  levels: LevelEntry[];
  /** What `create` can make for it, such as "bird" and "level". */
  templates: string[];
}

export interface Best {
  won: boolean;
  stars: number;
  score: number;
}

/** A command of the game, as a button. A press sends its `key`. */
export interface Control {
  label: string;
  help: string;
  /** Its keys, as `Input` names them. It may have none. */
  keys: string[];
  /** It acts in each tick while it is held. */
  isHeld: boolean;
  /** It acts at the cursor. */
  isAimed: boolean;
  /** The pointer button that plays it on the board. */
  button: "left" | "right" | "middle" | null;
}

/** Something that a player chooses before pointing, such as a bird. */
export interface Choice {
  name: string;
  help: string;
  usesLeft: number | null;
  isSelected: boolean;
}

export type Action = "undo" | "restart" | "rerun" | "pause" | "resume" | "back" | "forward" | "next" | "skip";

export type Input =
  /** A key is "left", "right", "up", "down", "enter", "tab", "backspace", "space", "escape" or a character. */
  | { type: "key"; key: string; isDown: boolean }
  /** In board coordinates. */
  | {
      type: "pointer";
      phase: "down" | "move" | "up";
      button: "left" | "right" | "middle";
      x: number;
      y: number;
    }
  | { type: "blur" }
  | { type: "choose"; index: number }
  | { type: "seek"; tick: number }
  /** A command, or a line of Rhai. */
  | { type: "console"; line: string }
  /** Shows where a hinted command points. */
  | { type: "point"; command: string }
  | { type: "action"; action: Action };

/** All of a live game but its picture. */
export interface State {
  game: string;
  level: string;
  title: string;
  seed: number;
  tick: number;
  lastTick: number;
  score: number;
  status: "playing" | "won" | "lost";
  stars: number;
  /** What the game says of its end. */
  ending: string | null;
  ticksPerSecond: number | null;
  isPaused: boolean;
  isReplay: boolean;
  hasNextLevel: boolean;
  help: string[];
  controls: Control[];
  choices: Choice[];
  message: { tone: "quiet" | "notice" | "good" | "bad"; text: string } | null;
  /** The last step's failure. The step was undone. */
  failure: Problem | null;
  /** Files that do not load, whose last good versions play on. */
  broken: Problem[];
  warnings: Problem[];
}

/** What has changed since the last frame. A part that is missing is as it was. */
export interface Frame {
  picture?: Picture;
  state?: State;
  /** The whole log. */
  log?: string[];
  sounds?: Sound[];
  /** The run has ended better than before, and this is the text of `progress` with it. */
  progress?: string;
  /** Seconds until the next `frame` call is due, or null if only input changes anything. */
  wait: number | null;
  /** How the recording has changed: its first `keep` lines stay. `Core` keeps it for a restart. */
  recording?: { keep: number; lines: string[] };
}

export interface TestResult {
  file: string;
  /** Empty if the file did not load. */
  name: string;
  line: number | null;
  printed: string[];
  /** A file's first result has the warnings of all its tests, also those that `check` gives. */
  warnings: Problem[];
  failure: {
    problem: Problem;
    before: string[];
    picture: Picture | null;
    commands: string[];
    /** `marker` has a caret under the first difference. */
    contrast: { wanted: string; actual: string; marker: string } | null;
  } | null;
}

export interface History {
  id: number;
  heading: string;
  fields: string;
  changes: { tick: number; when: string; what: string; cause: string | null; site: Site | null }[];
}

export type Search =
  { isDone: false; tried: number; depth: number } | { isDone: true; sentence: string; commands: string[] };

export type Traced = { tick: number } | { failure: true } | { file: string; test: string };

export interface TraceStep {
  site: Site;
  /** Outermost first. */
  calls: { name: string; site: Site; variables: { name: string; value: string }[] }[];
  /** All that has been printed so far. */
  printed: string[];
  /** The line has been run, and so has all else. */
  isEnd: boolean;
  picture: Picture;
}

export interface Completion {
  label: string;
  sort: string;
  detail: string;
  doc: string;
  insert: string;
}

/** Text that a painter can change: each cell is one character of a row. */
export interface Canvas {
  sort: "sprite" | "level";
  name: string;
  from: number;
  to: number;
  rows: string[];
  palette: { symbol: string; name: string; color: string | null; glyph?: string }[];
  /** Whether a level's odd rows lie half a cell to the right. */
  isHex?: boolean;
}

export interface ReferenceSection {
  title: string;
  game: string | null;
  intro: string;
  entries: { name: string; usage: string; doc: string }[];
}

export type Opened =
  /** A script, level or other loose file. `text` is what the editor shows. */
  | { sort: "file"; path: string; text: string }
  /** A pack or a page. */
  | { sort: "project"; project: Project }
  | { sort: "replay"; text: string };

interface At {
  path: string;
  at: number;
}

type Nothing = Record<string, never>;

/** Each call's arguments and answer. A call that fails rejects with a `CoreError`. */
export interface Calls {
  /** The stock games and the project's own, with the project's levels. It runs no script. */
  games: [Nothing, GameEntry[]];
  /** The paths of a game's built-in files, and the text of one. */
  stockFiles: [{ game: string }, string[]];
  stock: [{ path: string }, { text: string; copyTo: string; manifest: ProjectFile | null }];
  /** The files of a working template, and the level that shows it. `what` may also be "game". */
  create: [{ what: string; name: string; game: string }, { files: ProjectFile[]; level: string }];
  /** Reads the text of remembered results. Damaged text reads as none. */
  progress: [{ text: string; mergeWith?: string }, { text: string; levels: Record<string, Best> }];

  /** Starts a level, or a game's first. With neither, it is the one that suits the project. */
  start: [{ level?: string; game?: string; seed?: number; progress: string; now: number }, Frame];
  /** Watches a replay. `verdict` says whether it plays as it was recorded. */
  watch: [{ replay: string; now: number }, { frame: Frame; isVerified: boolean; verdict: string }];
  /** Takes the project's newest files and the inputs, and lets time pass. `now` is in seconds. */
  frame: [{ inputs: Input[]; now: number; isStill?: boolean }, Frame];
  /** Goes on from the end of a recording, paused. `Core` calls it after a restart. */
  restore: [{ replay: string; level: string; game: string; progress: string; now: number }, Frame];
  /** The run so far, as a replay file. */
  replay: [Nothing, string];
  /** The board, as `--plain` prints it. */
  boardText: [Nothing, string[]];
  /** The history of an entity, or of the one at a place on the board. With neither, it ends the highlight. */
  why: [{ id: number } | { x: number; y: number } | Nothing, History | null];
  /** Every entity of the run, also those that have gone. */
  cast: [Nothing, { id: number; text: string }[]];
  /** A game playing by itself, for the first page. Each `slot` has its own run. */
  preview: [{ slot: number; level: string; now: number }, { picture?: Picture }];

  /** Starts a search from a tick or the end of a replay, in any core. `searchOn` takes it a slice further. */
  search: [{ replay: string; tick?: number; goal: "hint" | "solve" }, Search];
  searchOn: [Nothing, Search];

  /** Traces a tick of the live game, or a test. `note` says if it was cut short, or how it ended. */
  trace: [{ of: Traced; withStock: boolean }, { title: string; steps: number; note: string | null }];
  traceStep: [{ index: number }, TraceStep];

  /** Mistakes and warnings in all of the project's files. */
  check: [{ game?: string }, Problem[]];
  test: [{ game?: string }, TestResult[]];
  complete: [At & { game?: string }, { from: number; items: Completion[] }];
  hover: [At & { game?: string }, { from: number; to: number; usage: string; doc: string } | null];
  signature: [At & { game?: string }, { usage: string; doc: string; active: [number, number] | null } | null];
  definition: [At & { game?: string }, (Site & { from: number; to: number }) | null];
  reference: [{ game?: string }, ReferenceSection[]];
  /** What can be painted in a file, and the one edit that gives it new rows. */
  canvases: [{ path: string; game?: string }, Canvas[]];
  paint: [{ path: string; game?: string; index: number; rows: string[] }, Edit];

  /** Reads a dropped file as the command line would. */
  open: [{ name: string; base64: string }, Opened];
  /** A file of the project that is kept as bytes, as text. */
  text: [{ path: string }, string];
  /** Says what is wrong with a project from a link or a page, or gives it back. */
  readProject: [{ json: string; label?: string }, Project];
  /** The project as a pack zip, in base64. `name` is used if it has no `pack.toml`. */
  pack: [{ name: string; game?: string }, { fileName: string; base64: string }];
}

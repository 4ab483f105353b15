// The page's side of a core: it queues calls, and starts the core again when it traps or hangs.

import { keepArt } from "../paint/bitmaps";
import type { Art } from "../paint/picture";
import type { Calls, Frame, Problem, ProjectFile } from "./protocol";
import type { FromWorker, ToWorker } from "./worker";

/** A call that takes longer has hung. The core stops a script by itself well before this. */
export const CALL_SECONDS = 20;

export class CoreError extends Error {
  constructor(
    readonly problem: Problem,
    /** "crash" if the core trapped or hung, and "cancel" after `stop`. */
    readonly reason: "problem" | "crash" | "cancel",
  ) {
    super(problem.message);
  }
}

function failure(message: string, reason: "crash" | "cancel"): CoreError {
  const problem = {
    isWarning: false,
    message,
    fix: null,
    notes: [],
    place: null,
    edits: [],
    report: `error: ${message}`,
  };
  return new CoreError(problem, reason);
}

/** The module that all cores share. The first one to start compiles it. */
export class CoreSource {
  readonly workerUrl: string;

  /** `core` is the gzipped module in base64, and `worker` the bundled text of `worker.ts`. */
  constructor(
    public core: string | WebAssembly.Module,
    worker: string,
  ) {
    this.workerUrl = URL.createObjectURL(new Blob([worker], { type: "text/javascript" }));
  }
}

type Answer = { art: Art[] } & ({ ok: unknown } | { problem: Problem });

export class Core {
  private worker: Worker | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private waiting: { resolve(answer: string): void; reject(error: CoreError): void } | undefined;
  private files: readonly ProjectFile[] = [];
  private project = "project";
  /** The files that the running core has. */
  private sent = new Map<string, string>();
  /** What a new core needs to go on with the live game. */
  private run: { level: string; game: string; progress: string; recording: string[] } | undefined;
  private hasLostRun = false;

  constructor(private readonly source: CoreSource) {}

  /** Starts the Worker ahead of the first call. */
  warmUp(): void {
    if (this.worker) return;
    const worker = new Worker(this.source.workerUrl);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>): void => {
      if (data.type === "loaded") this.source.core = data.module;
      else if (data.type === "answer") this.waiting?.resolve(data.answer);
      else this.end(failure(`the core stopped (${data.reason}), and was started again`, "crash"));
    };
    worker.onerror = (event: ErrorEvent): void => {
      event.preventDefault();
      this.end(failure(`the core could not run (${event.message})`, "crash"));
    };
    worker.postMessage({ type: "load", core: this.source.core } satisfies ToWorker);
    this.worker = worker;
  }

  /** The project that later calls see. Only what has changed is sent. A game of its own takes its name. */
  setFiles(files: readonly ProjectFile[], project = "project"): void {
    this.project = project;
    this.files = files;
  }

  /** Calls run one at a time, in order. After a crash, the next finds the game at its last good step. */
  call<Name extends keyof Calls>(name: Name, args: Calls[Name][0]): Promise<Calls[Name][1]> {
    const answer = this.queue.then(() => this.perform(name, args));
    this.queue = answer.catch(() => undefined);
    return answer as Promise<Calls[Name][1]>;
  }

  /** Cancels the call that is running, and frees the core's memory. */
  stop(): void {
    this.end(failure("it was cancelled", "cancel"));
  }

  private end(error: CoreError): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.sent.clear();
    this.hasLostRun = this.run !== undefined;
    this.waiting?.reject(error);
  }

  private async perform(name: keyof Calls, args: object): Promise<unknown> {
    if (name === "start" || name === "watch") this.hasLostRun = false;
    if (this.hasLostRun && this.run) {
      const { recording, ...rest } = this.run;
      this.hasLostRun = false;
      await this.exchange("restore", { ...rest, replay: `${recording.join("\n")}\n`, now: 0 });
    }
    const answer = await this.exchange(name, args);
    if (name === "start" || name === "frame") this.follow(answer as Frame, args);
    if (name === "watch") this.follow((answer as Calls["watch"][1]).frame, args);
    return answer;
  }

  private follow({ state, recording, progress }: Frame, args: { progress?: string }): void {
    this.run ??= { level: "", game: "", progress: "", recording: [] };
    if (state) Object.assign(this.run, { level: state.level, game: state.game });
    this.run.progress = progress ?? args.progress ?? this.run.progress;
    if (!recording) return;
    this.run.recording.length = recording.keep;
    for (const line of recording.lines) this.run.recording.push(line);
  }

  private changedFiles(): { put: ProjectFile[]; remove: string[] } {
    const contents = (file: ProjectFile): string => ("text" in file ? file.text : `\0${file.base64}`);
    const before = this.sent;
    this.sent = new Map(this.files.map((file) => [file.path, contents(file)]));
    return {
      put: this.files.filter((file) => before.get(file.path) !== this.sent.get(file.path)),
      remove: [...before.keys()].filter((path) => !this.sent.has(path)),
    };
  }

  private async exchange(name: keyof Calls, args: object): Promise<unknown> {
    this.warmUp();
    // A new run takes its seed from this.
    const chance = Math.floor(Math.random() * 2 ** 32);
    const request = JSON.stringify(
      { name, args: { chance, ...args }, project: this.project, ...this.changedFiles() },
      wellFormed,
    );
    const hung = (): void =>
      this.end(failure(`the core gave no answer in ${CALL_SECONDS} seconds, and was started again`, "crash"));
    const timer = setTimeout(hung, CALL_SECONDS * 1000);
    try {
      const text = await new Promise<string>((resolve, reject) => {
        this.waiting = { resolve, reject };
        this.worker?.postMessage({ type: "call", request } satisfies ToWorker);
      });
      const answer = JSON.parse(text) as Answer;
      keepArt(answer.art);
      if ("problem" in answer) throw new CoreError(answer.problem, "problem");
      return answer.ok;
    } finally {
      clearTimeout(timer);
      this.waiting = undefined;
    }
  }
}

/** Half of a surrogate pair, as an edit can leave, is not text to the core. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value;
}

// The running game: it sends input to the core, and asks for a frame whenever one is due.

import { type Core, CoreError } from "../core/core";
import type { Action, Frame, Input, Problem, ProjectFile, State } from "../core/protocol";

import type { Picture, Sound } from "../paint/picture";
import { hold, track } from "../ui/busy";
import { capital } from "../ui/dom";
import { warn } from "../ui/notices";
import { Signal } from "../ui/signal";
import type { Progress } from "./progress";

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function now(): number {
  return performance.now() / 1000;
}

export class LiveGame {
  state: State | undefined;
  /** Why the level did not start. */
  refusal: Problem | undefined;
  readonly changed = new Signal<State>();
  /** A start has ended, well or badly. */
  readonly started = new Signal();
  readonly pictured = new Signal<Picture>();
  readonly logged = new Signal<string[]>();
  readonly sounded = new Signal<Sound[]>();
  readonly touched = new Signal<Input>();

  /** Counts starts and stops, so that an answer about an earlier run is dropped. */
  private run = 0;
  private isRunning = false;
  private isAsking = false;
  private hasCrashed = false;
  private wanted: { game?: string; level?: string } = {};
  private files: readonly ProjectFile[] = [];
  private inputs: Input[] = [];

  /** Holds the page busy until the core has answered what is waiting to be sent. */
  private release: (() => void) | undefined;
  private cancelNext = () => {};
  private unpainted: Picture | undefined;

  constructor(
    readonly core: Core,
    private readonly progress: Progress,
  ) {}

  /** Whether ticks pass by themselves, unless it is paused. */
  get hasClock(): boolean {
    return !!this.state && (this.state.ticksPerSecond !== null || this.state.isReplay);
  }

  get isTicking(): boolean {
    return this.hasClock && !this.state?.isPaused && this.state?.status === "playing";
  }

  async start(wanted: { game?: string; level?: string }): Promise<void> {
    const run = this.stop();
    this.wanted = wanted;
    try {
      const frame = await track(
        this.core.call("start", { ...wanted, progress: this.progress.text, now: now() }),
      );
      if (run === this.run) this.begin(frame);
    } catch (error) {
      if (!(error instanceof CoreError)) throw error;
      if (run !== this.run) return;
      this.state = undefined;
      this.refusal = error.problem;
      this.started.emit();
    }
  }

  /** Watches a replay. If it cannot be opened, the game goes on. */
  async watch(replay: string): Promise<{ isVerified: boolean; verdict: string }> {
    const wasRunning = this.isRunning;
    const run = this.stop();
    try {
      const { frame, ...verdict } = await track(this.core.call("watch", { replay, now: now() }));
      if (run === this.run) this.begin(frame);
      return verdict;
    } catch (error) {
      if (run === this.run) this.isRunning = wasRunning;
      this.wake();
      throw error;
    }
  }

  stop(): number {
    this.isRunning = false;
    this.inputs = [];
    this.unpainted = undefined;
    this.cancelNext();
    this.release?.();
    this.release = undefined;
    return ++this.run;
  }

  /** Plays on with these files, or tries again to start with them. */
  reload(files: readonly ProjectFile[], name: string): void {
    const isNew = files !== this.files;
    this.files = files;
    this.core.setFiles(files, name);
    if (this.refusal && isNew) void this.start(this.wanted);
    else this.wake();
  }

  send(input: Input): void {
    if (!this.isRunning) return;
    const isMove = (input?: Input) => input?.type === "pointer" && input.phase === "move";
    const last = this.inputs.at(-1);
    if ((isMove(input) && isMove(last)) || (input.type === "seek" && last?.type === "seek"))
      this.inputs.pop();
    this.inputs.push(input);
    if (!isMove(input) && input.type !== "blur") this.touched.emit(input);
    this.wake();
  }

  act(action: Action): void {
    this.send({ type: "action", action });
  }

  pause(): void {
    if (this.isTicking) this.act("pause");
  }

  /** Asks for a frame now. */
  wake(): void {
    if (!this.isRunning) return;
    this.release ??= hold();
    void this.advance();
  }

  private begin(frame: Frame): void {
    this.isRunning = true;
    this.hasCrashed = false;
    this.refusal = undefined;

    this.logged.emit([]);
    this.take(frame, true);
    this.started.emit();
  }

  private async advance(): Promise<void> {
    if (this.isAsking || !this.isRunning) return;
    const { run, release } = this;
    this.release = undefined;
    this.isAsking = true;
    this.cancelNext();
    const inputs = this.inputs.splice(0);
    try {
      const frame = await this.core.call("frame", { inputs, now: now(), isStill: reducedMotion.matches });
      this.hasCrashed = false;
      if (run === this.run) this.take(frame, release !== undefined);
    } catch (error) {
      if (!(error instanceof CoreError)) throw error;
      if (run === this.run) this.recover(error);
    } finally {
      this.isAsking = false;
      if (this.release) void this.advance();
      release?.();
    }
  }

  /** One more frame finds the game at its last good step. After two crashes in a row it waits for the user. */
  private recover(error: CoreError): void {
    if (error.reason !== "crash") {
      warn(error);
      return;
    }
    warn(`${capital(error.message)}. The game is back at its last good step, and your work is safe.`);
    this.inputs = [];
    if (!this.hasCrashed) this.release ??= hold();
    this.hasCrashed = true;
  }

  private take(frame: Frame, isAwaited: boolean): void {
    this.unpainted = frame.picture ?? this.unpainted;
    if (frame.state) {
      this.state = frame.state;
      this.changed.emit(frame.state);
    }
    if (frame.log) this.logged.emit(frame.log);
    if (frame.sounds?.length) this.sounded.emit(frame.sounds);
    if (frame.progress) void this.progress.read(frame.progress);
    if (isAwaited || frame.wait !== 0) this.paint();
    if (frame.wait === 0) {
      const request = requestAnimationFrame(async () => {
        // Once the call is on its way, the core works on the next picture while this one is painted.
        void this.advance();
        for (let turn = 0; turn < 3; turn++) await undefined;
        this.paint();
      });
      this.cancelNext = () => cancelAnimationFrame(request);
    } else if (frame.wait !== null) {
      const timer = setTimeout(() => this.advance(), frame.wait * 1000);
      this.cancelNext = () => clearTimeout(timer);
    }
  }

  private paint(): void {
    if (this.unpainted) this.pictured.emit(this.unpainted);
    this.unpainted = undefined;
  }
}

// `<html data-busy>` is set for as long as anything that the user asked for is still to come.

import { setAttribute } from "./dom";

/** The count lives in the attribute, where both of the page's bundles find it. */
function count(change: number): void {
  const root = document.documentElement;
  const pending = Number(root.getAttribute("data-busy")) + change;
  setAttribute(root, "data-busy", pending || null);
}

/** Marks the page busy until the returned function is called. */
export function hold(): () => void {
  let held = true;
  count(1);
  return () => {
    if (!held) return;
    held = false;
    // A task later, so that work which follows on from this has taken its own hold.
    setTimeout(() => count(-1));
  };
}

export function track<T>(work: Promise<T>): Promise<T> {
  return work.finally(hold());
}

/** Runs `job` after a pause in the requests for it, and never twice at once. */
export class Chore {
  private timer: number | undefined;
  private release: (() => void) | undefined;
  private running = false;
  private due = false;

  constructor(private readonly job: () => Promise<void>) {}

  /** Whether a newer request has made the running job's answer out of date. */
  get stale(): boolean {
    return this.due || this.timer !== undefined;
  }

  request(pause = 0): void {
    this.release ??= hold();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.due = true;
      if (!this.running) void this.run();
    }, pause);
  }

  private async run(): Promise<void> {
    this.running = true;
    while (this.due) {
      this.due = false;
      await this.job().catch(reportError);
    }
    this.running = false;
    if (this.stale) return;
    this.release?.();
    this.release = undefined;
  }
}

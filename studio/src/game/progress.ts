// Won levels, stars and best scores. The text is the core's; this keeps it, and merges it with other tabs'.

import type { Best, Calls } from "../core/protocol";
import { optionalText } from "../project/project";
import { recall, remember } from "../project/settings";
import { Signal } from "../ui/signal";

type Reader = (args: Calls["progress"][0]) => Promise<Calls["progress"][1]>;

export class Progress {
  readonly changed = new Signal();
  private levels = new Map<string, Best>();

  constructor(private readonly reader: Reader) {}

  get text(): string {
    return optionalText(recall("progress")) ?? "";
  }

  best(level: string): Best | undefined {
    return this.levels.get(level);
  }

  /** Reads what is stored, and adds the results in `newer`. */
  async read(newer?: string): Promise<void> {
    if (!this.text && !newer) return;
    // Results that cannot be read now are shown at the next reading.
    const answer = await this.reader({ text: this.text, mergeWith: newer }).catch(() => undefined);
    if (!answer) return;
    if (newer) remember("progress", answer.text);
    this.levels = new Map(Object.entries(answer.levels));
    this.changed.emit();
  }
}

export function starsText(stars: number): string {
  return "★".repeat(stars).padEnd(3, "☆");
}

// The stored projects. Local storage is written at once, so a keystroke is kept before anything runs.
//
// It has no locks, so no project's key is ever written twice. Each save is a new revision under a key of its
// own, which then removes the one that it grew from. When two tabs' saves cross, both revisions remain.

import { NAME_LENGTH } from "../limits";
import { causeOf } from "../ui/dom";
import { randomId } from "./bytes";
import { FORMAT, optionalText, type Project, readFiles, readVersioned } from "./project";

const PREFIX = "popwing:project:";

export interface Revision {
  project: Project;
  /** Missing until it has been stored. */
  key?: string;
  parent?: string;
  /** The tab that wrote it. */
  writer?: string;
  time: number;
}

export interface Unreadable {
  key: string;
  text: string;
  cause: string;
}

export function isProjectKey(key: string | null, id: string): boolean {
  return key === null || key.startsWith(`${PREFIX}${id}:`);
}

function storedKeys(prefix: string): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

function readRevision(key: string, text: string): Revision {
  const fields = readVersioned(text);
  const project: Project = {
    id: key.slice(PREFIX.length, key.lastIndexOf(":")),
    name: optionalText(fields.name) || "unnamed",
    files: readFiles(fields.files),
    trash: readFiles(fields.trash ?? []),
    task: optionalText(fields.task),
    origin: optionalText(fields.origin),
    deleted: fields.deleted === true,
  };
  const [parent, writer] = [fields.parent, fields.writer].map(optionalText);
  return { project, key, parent, writer, time: Number(fields.time) || 0 };
}

export class Shelf {
  readonly writer = randomId();
  /** Projects that storage has refused, by id. They last as long as the tab. */
  readonly unsaved = new Map<string, Revision>();
  /** Why the last save failed. */
  trouble: string | undefined;

  constructor() {
    try {
      void localStorage.length;
    } catch (error) {
      this.fail(error);
    }
  }

  /** The stored revisions that nothing has grown from, newest first, and the entries that cannot be read. */
  read(id?: string): { heads: Revision[]; unreadable: Unreadable[] } {
    const revisions: Revision[] = [];
    const unreadable: Unreadable[] = [];
    for (const key of storedKeys(id === undefined ? PREFIX : `${PREFIX}${id}:`)) {
      const text = localStorage.getItem(key);
      if (text === null) continue;
      try {
        revisions.push(readRevision(key, text));
      } catch (error) {
        unreadable.push({ key, text, cause: causeOf(error) });
      }
    }
    const parents = new Set(revisions.map((revision) => revision.parent));
    const heads = revisions.filter(({ key }) => !parents.has(key)).sort((a, b) => b.time - a.time);
    return { heads, unreadable };
  }

  /** Every project, newest first. Revisions that crossed are listed side by side. */
  list(): Revision[] {
    const unsaved = [...this.unsaved.values()];
    const stored = this.read().heads.filter((head) => !unsaved.some(({ key }) => key === head.key));
    return [...unsaved, ...stored].sort((a, b) => b.time - a.time);
  }

  /** Stores `project` in place of the revision under `parent`. If it cannot, that one stays whole. */
  save(project: Project, parent: string | undefined): Revision {
    const { id, ...fields } = project;
    const stamp = { parent, writer: this.writer, time: Date.now() };
    const key = `${PREFIX}${id}:${randomId()}`;
    try {
      localStorage.setItem(key, JSON.stringify({ version: FORMAT, ...fields, ...stamp }));
    } catch (error) {
      this.fail(error);
      const revision = { project, key: parent, time: stamp.time };
      this.unsaved.set(id, revision);
      return revision;
    }
    this.erase(parent);
    this.unsaved.delete(id);
    if (this.unsaved.size === 0) this.trouble = undefined;
    return { project, key, ...stamp };
  }

  erase(key: string | undefined): void {
    if (key) localStorage.removeItem(key);
  }

  /** `name`, or `name-2` and so on if a project has it. */
  freeName(name: string): string {
    const taken = new Set(this.list().map(({ project }) => project.name));
    let free = name.slice(0, NAME_LENGTH);
    for (let number = 2; taken.has(free); number++) {
      free = `${name.slice(0, NAME_LENGTH - `-${number}`.length)}-${number}`;
    }
    return free;
  }

  private fail(error: unknown): void {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    this.trouble = isFull ? "this browser's storage is full" : "this browser blocks storage";
  }
}

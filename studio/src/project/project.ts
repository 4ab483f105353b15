// A project, and the form in which it travels in a page or a link.

import type { Project as Carried, ProjectFile } from "../core/protocol";
import { randomId } from "./bytes";

export const FORMAT = 1;

/** What is being played and edited. */
export interface Place {
  game?: string;
  level?: string;
  open?: string;
}

export interface Project {
  id: string;
  name: string;
  files: ProjectFile[];
  /** Deleted files, newest first. */
  trash: ProjectFile[];
  /** An assignment's text, in Markdown. */
  task?: string;
  /** The fingerprint of the page or link that it came from. */
  origin?: string;
  deleted?: boolean;
}

export type Shared = Carried & { version: number };

export function newProject(name: string, more: Partial<Project> = {}): Project {
  return { id: randomId(), name, files: [], trash: [], ...more };
}

export function textOf(file: ProjectFile | undefined): string | undefined {
  return file && "text" in file ? file.text : undefined;
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function share({ name, files, task }: Project, place: Place): Shared {
  return { version: FORMAT, name, files, ...place, task };
}

export function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {};
}

export function optionalText(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function readPlace(value: unknown): Place {
  const { game, level, open } = fieldsOf(value);
  return { game: optionalText(game), level: optionalText(level), open: optionalText(open) };
}

export function readFiles(value: unknown): ProjectFile[] {
  if (!Array.isArray(value)) throw new Error("it has no list of files");
  return value.map((file) => {
    const { path, text, base64 } = fieldsOf(file);
    if (typeof path !== "string" || !path) throw new Error("a file in it has no name");
    if (typeof text === "string") return { path, text };
    if (typeof base64 === "string" && /^[A-Za-z0-9+/]*={0,2}$/.test(base64) && base64.length % 4 === 0) {
      return { path, base64 };
    }
    throw new Error(`the file \`${path}\` in it is damaged`);
  });
}

/** Reads JSON with a format version. What it throws completes "It cannot be opened: …". */
export function readVersioned(json: string): Record<string, unknown> {
  let fields: Record<string, unknown>;
  try {
    fields = fieldsOf(JSON.parse(json));
  } catch {
    throw new Error("it is damaged or cut off");
  }
  const { version } = fields;
  if (version === FORMAT) return fields;
  if (typeof version !== "number" || version < FORMAT) throw new Error("it is not a Popwing project");
  throw new Error(`it is in format ${version}, from a newer Popwing, and this one reads format ${FORMAT}`);
}

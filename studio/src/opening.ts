// The ways into the studio: its own page, a link, and files that are chosen or dropped. None replaces other work.

import type { Core } from "./core/core";
import type { Project as Carried, Opened, ProjectFile } from "./core/protocol";
import { MB, OPENED_BYTES } from "./limits";
import { fingerprint, toBase64 } from "./project/bytes";
import { readLink } from "./project/link";
import { baseName, newProject, textOf } from "./project/project";
import type { Studio } from "./studio";
import { causeOf } from "./ui/dom";
import { tell, warn } from "./ui/notices";

function begin({ workspace }: Studio, carried: Carried, keep: boolean, origin?: string): void {
  const { name, files, task, game, level, open } = carried;
  const place = { game: game ?? undefined, level: level ?? undefined, open: open ?? undefined };
  workspace.begin(newProject(name || "shared", { files, task: task ?? undefined, origin }), place, keep);
  if (files.some(({ path }) => path.startsWith("native/"))) {
    warn("This pack has native plugins, which need the command line. The rest of it plays here.");
  }
}

/** Opens the project of a page or a link. If it has been opened before, the work done on it then goes on. */
export async function openShared(
  studio: Studio,
  core: Core,
  json: string,
  label: "this link" | "this page",
): Promise<void> {
  const { workspace } = studio;
  const origin = fingerprint(json);
  const carried = await core.call("readProject", { json, label });
  const kept = workspace.shelf.list().find(({ project }) => project.origin === origin && !project.deleted);
  if (!kept) return begin(studio, carried, label === "this link", origin);
  workspace.open(kept);
  if (JSON.stringify(kept.project.files) === JSON.stringify(carried.files)) return;
  tell("This is the project with the changes that you made to it.", [
    "Open the original",
    () => begin(studio, carried, false),
  ]);
}

/** Says whether it opened. */
export async function openLink(studio: Studio, core: Core): Promise<boolean> {
  const { hash } = location;
  try {
    await openShared(studio, core, await readLink(hash), "this link");
    // Unless the link is the only copy, a reload should find the project as it then is.
    if (!studio.workspace.trouble) history.replaceState(null, "", location.href.replace(/#.*/, ""));
    return true;
  } catch (error) {
    warn(`The link cannot be opened: ${causeOf(error)}`);
    return false;
  }
}

async function read(studio: Studio, file: File): Promise<Opened> {
  if (file.size > OPENED_BYTES) throw new Error(`it is larger than the limit of ${OPENED_BYTES / MB} MB`);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error("it could not be read. If it is a folder, zip it first");
  });
  return studio.ask("open", { name: file.name, base64: toBase64(new Uint8Array(bytes)) });
}

/** Loose files join the open project. If a name is taken, or no project has been begun, they make a new one. */
async function addLoose(studio: Studio, files: ProjectFile[], isAtHome: boolean): Promise<void> {
  const { workspace } = studio;
  const [first] = files;
  if (!first) return;
  const fresh = files.filter((file) => textOf(workspace.file(file.path)) !== textOf(file));
  const taken = fresh.find(({ path }) => workspace.namesake(path));
  if (isAtHome || taken || workspace.project.files.length === 0) {
    const old = workspace.project.name;
    begin(studio, { name: baseName(first.path).replace(/\..*/, ""), files, open: first.path }, true);
    if (taken && !isAtHome)
      tell(`\`${old}\` has another \`${taken.path}\`, so this one is in a new project.`);
  } else {
    workspace.add(fresh);
    studio.wantsSpot.emit({ file: first.path });
  }
  await studio.playFile(first.path);
}

export async function openFiles(studio: Studio, chosen: File[], isAtHome: boolean): Promise<void> {
  const loose = new Map<string, ProjectFile>();
  for (const file of chosen) {
    try {
      const opened = await read(studio, file);
      if (opened.sort === "project") begin(studio, opened.project, true);
      else if (opened.sort === "file") {
        if (loose.has(opened.path)) throw new Error("another of these files has the same name");
        loose.set(opened.path, { path: opened.path, text: opened.text });
      } else {
        const { isVerified, verdict } = await studio.game.watch(opened.text);
        studio.wantsPane.emit("game");
        (isVerified ? tell : warn)(`\`${file.name}\`: ${verdict}`);
      }
    } catch (error) {
      warn(`\`${file.name}\` cannot be opened: ${causeOf(error)}`);
    }
  }
  await addLoose(studio, [...loose.values()], isAtHome);
}

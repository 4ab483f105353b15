// The open project: the one place where it is changed. Each change is stored before anyone hears of it.

import type { ProjectFile } from "../core/protocol";
import { Signal } from "../ui/signal";
import { randomId } from "./bytes";
import { newProject, type Place, type Project, readPlace } from "./project";
import { recall, remember } from "./settings";
import { isProjectKey, type Revision, Shelf } from "./shelf";

/** `typed` waits for a pause, `edited` does not, and `switched` is another project. */
export type Change = "typed" | "edited" | "switched";

export function placeOf(project: Project): Place {
  return readPlace(recall(`place:${project.id}`));
}

export class Workspace {
  readonly shelf = new Shelf();
  readonly changed = new Signal<Change>();
  /** What another tab has done to this project, in a sentence. */
  readonly crossed = new Signal<string>();
  place: Place = {};
  private revision: Revision = { project: newProject("my-project"), time: 0 };

  constructor() {
    addEventListener("storage", (event) => isProjectKey(event.key, this.project.id) && this.catchUp());
    addEventListener("pageshow", (event) => event.persisted && this.catchUp());
    addEventListener("beforeunload", (event) => this.shelf.unsaved.size > 0 && event.preventDefault());
  }

  get project(): Project {
    return this.revision.project;
  }

  /** A project that has never been changed is not stored. */
  get isUntouched(): boolean {
    return this.revision.time === 0;
  }

  /** Why this project is not being saved. */
  get trouble(): string | undefined {
    return this.isUntouched || this.shelf.unsaved.has(this.project.id) ? this.shelf.trouble : undefined;
  }

  isOpen({ key, project }: Revision): boolean {
    return project.id === this.project.id && key === this.revision.key;
  }

  file(path: string | undefined): ProjectFile | undefined {
    return this.project.files.find((file) => file.path === path);
  }

  /** The file that would collide with `path` on a disk that ignores letter case. */
  namesake(path: string): ProjectFile | undefined {
    const plain = (name: string) => name.normalize().toLowerCase();
    return this.project.files.find((file) => plain(file.path) === plain(path));
  }

  open(revision: Revision, place = placeOf(revision.project)): void {
    this.revision = revision;
    this.place = place;
    if (this.rivals().length > 0 && this.shelf.read(this.project.id).heads[0]?.key !== revision.key) {
      this.branchOff(this.project);
    }
    this.changed.emit("switched");
  }

  /** Opens a new project. It is stored at once if `keep` is set, and otherwise at its first change. */
  begin(project: Project, place: Place, keep: boolean): void {
    const named = { ...project, name: this.shelf.freeName(project.name) };
    if (keep) remember(`place:${project.id}`, place);
    this.open(keep ? this.shelf.save(named, undefined) : { project: named, time: 0 }, place);
  }

  moveTo(place: Place): void {
    this.place = { ...this.place, ...place };
    if (!this.isUntouched) remember(`place:${this.project.id}`, this.place);
  }

  update(change: Partial<Project>, how: Change = "edited"): void {
    const project = { ...this.project, ...change };
    const wasUntouched = this.isUntouched;
    if (this.isOvertaken()) this.branchOff(project);
    else this.revision = this.shelf.save(project, this.revision.key);
    if (wasUntouched) this.moveTo({});
    this.changed.emit(how);
  }

  /** Changes a project from the list, which may be the open one. */
  amend(revision: Revision, change: Partial<Project>): void {
    if (this.isOpen(revision)) this.update(change);
    else this.shelf.save({ ...revision.project, ...change }, revision.key);
  }

  write(path: string, text: string): void {
    const files = this.project.files.map((file) => (file.path === path ? { path, text } : file));
    this.update({ files }, "typed");
  }

  /** Adds files. Nothing is replaced: a name that is taken is an error. */
  add(added: ProjectFile[], change: Partial<Project> = {}): void {
    for (const { path } of added) this.refuseTaken(path);
    this.update({ files: [...this.project.files, ...added], ...change });
  }

  rename(from: string, path: string): void {
    if (this.namesake(path)?.path !== from) this.refuseTaken(path);
    this.update({ files: this.project.files.map((file) => (file.path === from ? { ...file, path } : file)) });
  }

  remove(gone: ProjectFile): void {
    const { files, trash } = this.project;
    this.update({ files: files.filter((file) => file.path !== gone.path), trash: [gone, ...trash] });
  }

  /** Brings a deleted file back, and returns its path, which has a number if the old one is taken. */
  restore(file: ProjectFile): string {
    const path = this.freePath(file.path);
    this.add([{ ...file, path }], { trash: this.project.trash.filter((other) => other !== file) });
    return path;
  }

  freePath(path: string): string {
    let free = path;
    for (let number = 2; this.namesake(free); number++) free = path.replace(/(\.[^./]*)?$/, `${number}$1`);
    return free;
  }

  private refuseTaken(path: string): void {
    const taken = this.namesake(path);
    if (taken) throw new Error(`This project already has a file named \`${taken.path}\`.`);
  }

  /** Other tabs' revisions of this project. */
  private rivals(): Revision[] {
    return this.shelf.read(this.project.id).heads.filter(({ key }) => key !== this.revision.key);
  }

  /** Whether another tab has saved over the revision that this one holds. */
  private isOvertaken(): boolean {
    const { key } = this.revision;
    return key !== undefined && localStorage.getItem(key) === null && this.rivals().length > 0;
  }

  private catchUp(): void {
    if (this.revision.key === undefined) return;
    const { heads } = this.shelf.read(this.project.id);
    const mine = heads.find(({ key }) => key === this.revision.key);
    const rival = heads.find((head) => head !== mine);
    if (!rival) {
      // Storage was cleared, and this tab has the only copy.
      if (!mine && !this.project.deleted) this.update({});
    } else if (!mine && !this.shelf.unsaved.has(this.project.id)) {
      this.revision = rival;
      this.changed.emit("edited");
      const what = rival.project.deleted ? "deleted" : "changed";
      this.crossed.emit(`This project was ${what} in another tab, and this tab has followed.`);
    } else if (!mine || (mine.writer ?? "") > (rival.writer ?? "")) {
      // Both tabs see the crossing, and the same one of them gives way.
      this.branchOff(this.project);
      this.changed.emit("edited");
    } else {
      this.crossed.emit(
        "Another tab changed this project at the same time. Both versions are kept, under Projects.",
      );
    }
  }

  /** Goes on as a project of its own. */
  private branchOff(project: Project): void {
    this.shelf.unsaved.delete(project.id);
    const name = this.shelf.freeName(project.name);
    this.revision = this.shelf.save({ ...project, id: randomId(), name }, this.revision.key);
    this.moveTo({});
    this.crossed.emit(
      `Another tab changed this project at the same time. Both versions are kept: this one is now \`${name}\`.`,
    );
  }
}

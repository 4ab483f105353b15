// The list of projects.

import { NAME_LENGTH } from "../limits";
import { download, randomId } from "../project/bytes";
import { newProject } from "../project/project";
import { remember } from "../project/settings";
import type { Revision, Unreadable } from "../project/shelf";
import { placeOf } from "../project/workspace";
import type { Studio } from "../studio";
import { ask, openDialog } from "../ui/dialog";
import { counted, h, redraw } from "../ui/dom";
import { button, choice } from "../ui/icons";
import { makeGame } from "./files";

export function describe({ project, time }: Revision): string {
  const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return [placeOf(project).game, counted(project.files.length, "file"), when].filter(Boolean).join(" · ");
}

function askName(
  studio: Studio,
  title: string,
  verb: string,
  value: string,
  take: (name: string) => void,
): void {
  const accept = (name: string) => {
    if (!name || name.length > NAME_LENGTH)
      throw new Error(`A project's name has 1 to ${NAME_LENGTH} characters.`);
    if (name !== value && studio.workspace.shelf.freeName(name) !== name)
      throw new Error("Another project has that name.");
    take(name);
  };
  ask({ title, label: "Name", value, verb, accept });
}

export function projectsDialog(studio: Studio): void {
  const { workspace } = studio;
  const { shelf } = workspace;
  const list = h("div");
  const closing = (act: () => void) => () => {
    close();
    act();
  };
  const staying = (act: () => void) => () => {
    act();
    draw();
  };

  const kept = (revision: Revision) => {
    const { project } = revision;
    const isOpen = workspace.isOpen(revision);
    const rename = () =>
      askName(studio, "Rename the project", "Rename", project.name, (name) =>
        workspace.amend(revision, { name }),
      );
    const copy = () =>
      workspace.begin({ ...project, id: randomId(), origin: undefined }, placeOf(project), true);
    const remove = () => {
      workspace.amend(revision, { deleted: true });
      if (isOpen) workspace.begin(newProject("my-project"), {}, false);
    };
    return h(
      "li",
      { "aria-label": project.name, "aria-current": isOpen },
      choice(
        "folder",
        project.name,
        describe(revision),
        closing(() => workspace.open(revision)),
      ),
      button("Rename", closing(rename), { icon: "pen", look: "bare" }),
      button("Duplicate", closing(copy), { icon: "copy", look: "bare" }),
      button("Delete", staying(remove), { icon: "trash", look: "bare" }),
    );
  };

  const deleted = (revision: Revision) => {
    const erase = () => {
      shelf.erase(revision.key);
      shelf.unsaved.delete(revision.project.id);
      remember(`place:${revision.project.id}`, undefined);
      // That may have made room.
      if (workspace.trouble && !workspace.isUntouched) workspace.update({});
    };
    return h(
      "li",
      { "aria-label": revision.project.name },
      h("span.name", {}, revision.project.name, " ", h("small.faint", {}, describe(revision))),
      button(
        "Bring back",
        staying(() => workspace.amend(revision, { deleted: false })),
      ),
      button("Delete for good", staying(erase), { look: "quiet" }),
    );
  };

  const damaged = ({ key, text, cause }: Unreadable) =>
    h(
      "li",
      {},
      h("span.name", {}, `A stored project: ${cause}.`),
      button("Download", () => download("stored-project.json", text)),
      button(
        "Delete for good",
        staying(() => shelf.erase(key)),
        { look: "quiet" },
      ),
    );

  const draw = () => {
    const all = shelf.list();
    const { unreadable } = shelf.read();
    const section = (title: string, rows: HTMLElement[]) =>
      rows.length > 0 && [h("h3", {}, title), h("ul.listing", { "aria-label": title }, rows)];
    redraw(list, [all.map(({ key, time }) => [key, time]), unreadable.length], () => [
      all.length === 0 && h("p.empty", {}, "A project is kept here from its first change."),
      section("Your projects", all.filter(({ project }) => !project.deleted).map(kept)),
      section("Deleted", all.filter(({ project }) => project.deleted).map(deleted)),
      section("Cannot be read", unreadable.map(damaged)),
    ]);
  };

  const begin = () => {
    const game = studio.gameEntry?.isStock ? studio.gameName : undefined;
    askName(studio, "New project", "Make it", shelf.freeName(`my-${game ?? "project"}`), (name) =>
      workspace.begin(newProject(name), { game }, true),
    );
  };
  draw();
  const close = openDialog(
    "Projects",
    h(
      "div.options",
      {},
      choice("plus", "New project", "Add to a stock game", closing(begin)),
      choice(
        "code",
        "Make a game",
        "Rules of your own",
        closing(() => makeGame(studio)),
      ),
    ),
    list,
  );
}

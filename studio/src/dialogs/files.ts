// Making, renaming, deleting and bringing back files, and reading the stock ones.

import type { ProjectFile } from "../core/protocol";
import { download, fromBase64 } from "../project/bytes";
import { baseName, newProject } from "../project/project";
import type { Studio } from "../studio";
import { ask, openDialog } from "../ui/dialog";
import { capital, h, withArticle } from "../ui/dom";
import { button, choice } from "../ui/icons";
import { tell } from "../ui/notices";

const NAME_HELP = "Use letters, digits and `_`. It names the file too.";

/** Asks for a name, and opens a working template beside the game. */
function make(studio: Studio, what: string): void {
  const { workspace } = studio;
  const game = studio.gameName ?? "";
  const stem = `my_${what.replace(/\W+/g, "_")}`;
  let name = stem;
  const isTaken = () => workspace.project.files.some(({ path }) => baseName(path).startsWith(`${name}.`));
  for (let number = 2; isTaken(); number++) name = `${stem}${number}`;
  let made: { files: ProjectFile[]; level: string } | undefined;
  ask({
    title: `Make ${withArticle(what.replaceAll("-", " "))}`,
    label: "Name",
    value: name,
    help: NAME_HELP,
    verb: "Make it",
    async accept(name) {
      made = await studio.ask("create", { what, name, game });
      workspace.add(made.files);
    },
    after() {
      const { files = [], level } = made ?? {};
      if (files[0]) studio.wantsSpot.emit({ file: files[0].path });
      studio.attempt(() => studio.play({ game, level: level === game ? workspace.place.level : level }));
    },
  });
}

/** Starts a project that is a whole new game. */
export function makeGame(studio: Studio): void {
  ask({
    title: "Make a game",
    label: "Name",
    value: "my_game",
    help: "It starts as a small game that works, in a project of its own.",
    verb: "Make it",
    async accept(name) {
      const { files, level } = await studio.ask("create", { what: "game", name, game: "" });
      const open = files.find(({ path }) => path.endsWith("game.rhai"))?.path;
      studio.workspace.begin(newProject(name, { files }), { level, open }, true);
    },
  });
}

export function makeButtons(studio: Studio, before = () => {}): HTMLElement[] {
  return (studio.gameEntry?.templates ?? []).map((what) => {
    const about = what === "level" ? "Lay out a board of your own" : "A script that works, with a test";
    return choice(
      what === "level" ? "flag" : "plus",
      `Make ${withArticle(what.replaceAll("-", " "))}`,
      about,
      () => {
        before();
        make(studio, what);
      },
    );
  });
}

/** Asks for a path. The core says whether a project may have a file there. */
function askPath(studio: Studio, title: string, value: string, take: (path: string) => void): void {
  let chosen = value;
  ask({
    title,
    label: "File name",
    value,
    help: "Scripts end in `.rhai`. Levels go in `levels/`, and files to import in `lib/`.",
    verb: capital(title.split(" ")[0] ?? ""),
    async accept(path) {
      const json = JSON.stringify({ version: 1, name: "project", files: [{ path, text: "" }] });
      const [file] = (await studio.ask("readProject", { json, label: "the project" })).files;
      if (!file) throw new Error("A pack leaves out files with such a name.");
      chosen = file.path;
      take(chosen);
    },
    after: () => studio.wantsSpot.emit({ file: chosen }),
  });
}

export function newFileDialog(studio: Studio): void {
  const { workspace } = studio;
  const { trash } = workspace.project;
  const empty = () => {
    close();
    askPath(studio, "Add an empty file", workspace.freePath("script.rhai"), (path) =>
      workspace.add([{ path, text: "" }]),
    );
  };
  const deleted = (file: ProjectFile) => {
    const restore = () => {
      close();
      studio.wantsSpot.emit({ file: workspace.restore(file) });
    };
    const erase = () => {
      workspace.update({ trash: workspace.project.trash.filter((other) => other !== file) });
      row.remove();
    };
    const row = h(
      "li",
      {},
      h("span.name", {}, file.path),
      button("Bring back", restore),
      button("Delete for good", erase, { look: "quiet" }),
    );
    return row;
  };
  const close = openDialog(
    "New file",
    h(
      "div.options",
      {},
      makeButtons(studio, () => close()),
      choice("file", "Add an empty file", "A script, a level or notes", empty),
    ),
    trash.length > 0 && [h("h3", {}, "Deleted files"), h("ul.listing", {}, trash.map(deleted))],
  );
}

export function downloadFile(file: ProjectFile): void {
  download(baseName(file.path), "text" in file ? file.text : fromBase64(file.base64));
}

export function fileDialog(studio: Studio, path: string): void {
  const { workspace } = studio;
  const then = (act: (file: ProjectFile) => void) => () => {
    close();
    const file = workspace.file(path);
    if (file) act(file);
  };
  const rename = () => askPath(studio, "Rename the file", path, (to) => workspace.rename(path, to));
  const remove = (file: ProjectFile) => {
    const { id } = workspace.project;
    workspace.remove(file);
    const undo = () =>
      workspace.project.id === id && studio.wantsSpot.emit({ file: workspace.restore(file) });
    tell(`\`${path}\` is deleted. New file lists it, to bring it back.`, ["Undo", undo]);
  };

  const close = openDialog(
    path,
    h(
      "div.options",
      {},

      choice("pen", "Rename", "A script's name is its kind's name", then(rename)),
      choice("download", "Download", "This file alone", then(downloadFile)),
      choice("trash", "Delete", "It can be brought back", then(remove)),
    ),
  );
}

export function stockDialog(studio: Studio): void {
  studio.attempt(async () => {
    const game = studio.gameName ?? "";
    const paths = await studio.ask("stockFiles", { game });
    const list = (title: string, paths: string[]) => {
      const read = (file: string) => () => {
        close();
        studio.wantsSpot.emit({ file });
      };
      const buttons = paths.map((path) =>
        button(baseName(path), read(path), { icon: "file", look: "quiet" }),
      );
      return paths.length > 0 && [h("h3", {}, title), h("div.stock-files", {}, buttons)];
    };
    const ending = (pattern: RegExp) => paths.filter((path) => pattern.test(path));
    const close = openDialog(
      `Stock scripts of ${game}`,
      h(
        "p.faint",
        {},
        paths.length ? "Read any of them, and copy it to change it." : "This game is all your own.",
      ),
      list("Scripts", ending(/\.rhai$/)),
      list("Levels", ending(/\.(toml|txt)$/)),
      list("Art", ending(/\.art$/)),
    );
  });
}

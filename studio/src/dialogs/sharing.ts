// The ways out of the studio: files to download, a page and a link.

import { download, fromBase64 } from "../project/bytes";
import { writeLink } from "../project/link";
import { writePage } from "../project/page";
import { type Shared, share } from "../project/project";
import type { Studio } from "../studio";
import { openDialog } from "../ui/dialog";
import { causeOf, h, prose, setText } from "../ui/dom";
import { button, choice } from "../ui/icons";
import { downloadFile } from "./files";

function shared({ workspace }: Studio): Shared {
  return share(workspace.project, workspace.place);
}

/** It needs neither the core nor storage, so it works when all else has failed. */
export function downloadPage(studio: Studio): void {
  const name = studio.workspace.project.name.replace(/[^\p{L}\p{N}_-]+/gu, "-");
  download(`${name}.html`, writePage(shared(studio)));
}

async function downloadPack(studio: Studio): Promise<void> {
  const { fileName, base64 } = await studio.ask("pack", {
    name: studio.workspace.project.name,
    game: studio.gameName,
  });
  download(fileName, fromBase64(base64));
}

async function downloadReplay({ game }: Studio): Promise<void> {
  download(`${game.state?.game}.replay`, await game.core.call("replay", {}));
}

export function downloadDialog(studio: Studio): void {
  const { files } = studio.workspace.project;
  const file = studio.workspace.file(studio.workspace.place.open) ?? files[0];
  const then = (act: (studio: Studio) => unknown) => () => {
    close();
    studio.attempt(() => act(studio));
  };
  const close = openDialog(
    "Download",
    h(
      "div.options.column",
      {},
      choice(
        "share",
        "A page",
        "The studio with this project inside. It opens in any browser.",
        then(downloadPage),
      ),
      files.length > 0 &&
        choice(
          "folder",
          "A pack",
          prose("A zip of every file, for `--with` and `install`."),
          then(downloadPack),
        ),
      file &&
        choice(
          "file",
          file.path,
          "The open file alone.",
          then(() => downloadFile(file)),
        ),
      studio.game.state &&
        choice("play", "A replay", "This run, with the scripts that played it.", then(downloadReplay)),
    ),
  );
}

function linkRow(link: string): HTMLElement {
  const field = h("input", {
    readonly: true,
    value: link,
    "aria-label": "Link",
    onfocus: () => field.select(),
  });
  const copy = async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(link);
      setText(copier, "Copied");
    } catch {
      setText(copier, "Press Ctrl+C");
    }
  };
  const copier = button("Copy the link", copy, { icon: "link", look: "primary" });
  return h("div.row", {}, field, copier);
}

export function shareDialog(studio: Studio): void {
  const linkPart = async () => {
    if (!location.protocol.startsWith("http")) {
      return h(
        "p",
        {},
        "This studio is a file on your computer, so a link to it would work for nobody else. Send a page.",
      );
    }
    try {
      const link = await writeLink(shared(studio));
      return [
        h("p", {}, "The whole project is inside this link. Nothing is sent to a server."),
        linkRow(link),
      ];
    } catch (error) {
      return h("p", {}, `This project cannot be a link: ${causeOf(error)}. Send a page.`);
    }
  };
  studio.attempt(async () => {
    const page = () => {
      close();
      downloadPage(studio);
    };
    const close = openDialog(
      `Share ${studio.workspace.project.name}`,
      await linkPart(),
      h(
        "div.options.column",
        {},
        choice("share", "Download a page", "One file that opens on your game, in any browser.", page),
      ),
    );
  });
}

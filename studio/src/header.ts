// The top of the page: what is being played, whether it is saved, and the ways in and out.

import { projectsDialog } from "./dialogs/projects";
import { downloadDialog, downloadPage, shareDialog } from "./dialogs/sharing";
import { starsText } from "./game/progress";
import type { Studio } from "./studio";
import { h, redraw, setAttribute, setText } from "./ui/dom";
import { button, icon } from "./ui/icons";

function pickers(studio: Studio): HTMLElement {
  const games = h("select", { "aria-label": "Game" });
  const levels = h("select", { "aria-label": "Level" });
  games.addEventListener("change", () => studio.enter(games.value));
  levels.addEventListener("change", () =>
    studio.attempt(() => studio.play({ game: studio.gameName, level: levels.value })),
  );
  const offer = (select: HTMLSelectElement, options: [value: string, label: string][], chosen = "") => {
    if (!options.some(([value]) => value === chosen)) options.unshift([chosen, chosen]);
    redraw(select, options, () => options.map(([value, label]) => h("option", { value }, label)));
    select.value = chosen;
  };
  const show = () => {
    const isReplay = studio.game.state?.isReplay;
    const labelled = (studio.gameEntry?.levels ?? []).map(({ name, title }): [string, string] => {
      const best = studio.progress.best(name);
      const record = [
        best?.won && (best.stars ? starsText(best.stars) : "✓"),
        best?.score && `best ${best.score}`,
      ];
      return [name, [title, ...record].filter(Boolean).join("  ")];
    });
    offer(
      games,
      studio.games.map(({ name }) => [name, name]),
      isReplay ? "replay" : studio.gameName,
    );
    offer(levels, labelled, isReplay ? studio.game.state?.title : studio.workspace.place.level);
    levels.disabled = !!isReplay;
    leave.hidden = !isReplay;
  };
  const leave = button("Leave the replay", () => studio.attempt(() => studio.play(studio.workspace.place)), {
    icon: "close",
    look: "shy",
  });
  for (const signal of [studio.listed, studio.progress.changed, studio.game.started]) signal.on(show);
  return h("div.pickers.working", {}, games, levels, leave);
}

/** Shown for as long as the work is not being saved. */
export function unsavedStrip(studio: Studio): HTMLElement {
  const words = h("p");
  const offer = button("Download your work", () => downloadPage(studio), { icon: "download" });
  const strip = h("div.strip.unsaved", { role: "alert", hidden: true }, icon("warning"), words, offer);
  const show = () => {
    const { trouble } = studio.workspace;
    strip.hidden = !trouble;
    setText(words, trouble ? `Not saving: ${trouble}. Your work lasts only as long as this tab.` : "");
  };
  studio.workspace.changed.on(show);
  show();
  return strip;
}

export function header(studio: Studio, open: (files: File[]) => void, toggleGuide: () => void): HTMLElement {
  const { workspace } = studio;
  const logo = document.querySelector<HTMLLinkElement>("link[rel=icon]")?.href;
  const name = h("span.working", {}, workspace.project.name);
  const saved = h("span.saved.working", { role: "status", "aria-label": "Saving" });
  const chooser = h("input", { type: "file", multiple: true, hidden: true });
  chooser.addEventListener("change", () => {
    open([...(chooser.files ?? [])]);
    chooser.value = "";
  });
  workspace.changed.on(() => {
    setText(name, workspace.project.name);
    setText(saved, workspace.trouble ? "Not saved" : workspace.isUntouched ? "" : "Saved");
    setAttribute(saved, "data-trouble", !!workspace.trouble);
  });
  const working = (element: HTMLElement, ...more: string[]) => {
    element.classList.add("working", ...more);
    return element;
  };
  return h(
    "header.top",
    {},
    h(
      "button.brand",
      {
        title: "All the games",
        "aria-label": "Popwing: all the games",
        onclick: () => studio.wantsPane.emit("home"),
      },
      h("img", { src: logo, alt: "" }),
      h("span", {}, "Popwing"),
    ),
    pickers(studio),
    h("span.gap"),
    saved,
    h(
      "button.shy.project",
      { title: "Projects", "aria-label": "Projects", onclick: () => projectsDialog(studio) },
      [icon("folder"), name, h("span.resting", {}, "Projects")],
    ),
    working(button("Tutorial", toggleGuide, { icon: "book", look: "shy" }), "wide"),
    button("Open", () => chooser.click(), {
      icon: "open",
      look: "shy",
      title: "Open a script, level, pack, page or replay",
    }),
    working(button("Download", () => downloadDialog(studio), { icon: "download", look: "shy" })),
    working(
      button("Share", () => shareDialog(studio), { icon: "share", look: "shy" }),
      "primary",
    ),
    chooser,
  );
}

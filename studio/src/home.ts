// The first page: every stock game playing by itself, and the projects to go on with.

import type { GameEntry } from "./core/protocol";
import { makeGame } from "./dialogs/files";
import { describe } from "./dialogs/projects";
import { now, reducedMotion } from "./game/live";
import { Painter } from "./paint/painter";
import type { Studio } from "./studio";
import { hold } from "./ui/busy";
import { capital, h, redraw, setText } from "./ui/dom";
import { button, choice, icon } from "./ui/icons";

const RECENT_PROJECTS = 4;
const PREVIEW_PAUSE_MS = 33;

interface Card {
  game: GameEntry;
  element: HTMLElement;
  painter: Painter;
  record: HTMLElement;
}

export class Home {
  private readonly gallery = h("div.gallery");
  private readonly recent = h("div.recent");
  readonly element: HTMLElement;
  private cards: Card[] = [];
  /** Counts showings and hidings, so that the previews of an earlier one stop. */
  private visit = 0;

  constructor(private readonly studio: Studio) {
    const learn = () => {
      const game = /^```rhai (\w+)/m.exec(TUTORIAL_TEXT)?.[1];
      if (game) studio.enter(game);
      studio.wantsPane.emit("guide");
    };
    this.element = h(
      "main.home",
      { hidden: true },
      h(
        "div.hero",
        {},
        h(
          "div",
          {},
          h("h1", {}, "Play a game. Then change its rules."),
          h(
            "p.faint",
            {},
            "Every rule is a short script. Edit it as you play, test it, rewind, and ask why.",
          ),
        ),
        button("Start the tutorial", learn, { icon: "book", look: "primary" }),
      ),
      this.recent,
      this.gallery,
    );
    studio.progress.changed.on(() => this.showRecords());
  }

  async show(): Promise<void> {
    const { studio } = this;
    const visit = ++this.visit;
    this.element.hidden = false;
    studio.game.stop();
    studio.liveCore.setFiles([]);
    const projects = studio.workspace.shelf
      .list()
      .filter(({ project }) => !project.deleted)
      .slice(0, RECENT_PROJECTS);
    redraw(
      this.recent,
      projects.map(({ key, time }) => [key, time]),
      () =>
        projects.map((kept) =>
          choice("folder", kept.project.name, describe(kept), () => studio.workspace.open(kept)),
        ),
    );
    const games = this.cards.length
      ? this.cards.map(({ game }) => game)
      : await studio.liveCore.call("games", {});
    if (visit !== this.visit) return;
    studio.games = games;
    if (this.cards.length === 0) this.layOut(games);
    this.showRecords();
    void this.playPreviews(visit, hold());
  }

  hide(): void {
    this.visit++;
    this.element.hidden = true;
  }

  private layOut(games: GameEntry[]): void {
    const words = (title: string, about: string, record?: HTMLElement) =>
      h(
        "span.words",
        {},
        h("span.title", {}, h("strong", {}, title), " ", record),
        " ",
        h("small", {}, about),
      );
    this.cards = games.map((game) => {
      const canvas = h("canvas", { "aria-hidden": true });
      const record = h("span.record");
      const onclick = () => this.studio.enter(game.name);
      const element = h("button.card", { onclick }, canvas, words(capital(game.name), game.about, record));
      return { game, element, record, painter: new Painter(canvas, { hasBar: false }) };
    });
    const own = h(
      "button.card.own",
      { onclick: () => makeGame(this.studio) },
      h("span.art", {}, icon("plus")),
      words("Make a game", "Start from a small one that works, and write rules of your own."),
    );
    this.gallery.append(...this.cards.map(({ element }) => element), own);
  }

  private showRecords(): void {
    for (const { game, record } of this.cards) {
      const won = game.levels.filter(({ name }) => this.studio.progress.best(name)?.won).length;
      setText(record, won ? `★ ${won} of ${game.levels.length} won` : `${game.levels.length} levels`);
    }
  }

  /** One call at a time, so that a click on a game waits for at most one. */
  private async playPreviews(visit: number, release: () => void): Promise<void> {
    const { liveCore, progress } = this.studio;
    const playing = new Set(this.cards.keys());
    for (let round = 0; visit === this.visit && playing.size > 0; round++) {
      for (const slot of playing) {
        const card = this.cards[slot];
        if (!card || visit !== this.visit) break;
        const box = card.element.getBoundingClientRect();
        if (round > 0 && (box.bottom < 0 || box.top > innerHeight)) continue;
        try {
          const { picture } = await liveCore.call("preview", {
            slot,
            level: card.game.levels[0]?.name ?? "",
            now: now(),
          });
          if (picture) card.painter.paint(picture);
        } catch {
          // The card keeps its last picture, and playing it says what is wrong.
          playing.delete(slot);
        }
      }
      if (round === 0) await progress.read();
      release();
      if (reducedMotion.matches) break;
      await new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), PREVIEW_PAUSE_MS / 2));
    }
    release();
  }
}

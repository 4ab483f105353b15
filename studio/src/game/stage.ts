// The game as it is seen: the board, what lies over it, and the rows of buttons under it.

import type { State } from "../core/protocol";
import { Painter } from "../paint/painter";
import type { Picture } from "../paint/picture";
import { problemView } from "../panels/problem";
import type { Studio } from "../studio";
import { Chore } from "../ui/busy";
import { openDialog } from "../ui/dialog";
import { type Child, h, prose, redraw, setAttribute, setText } from "../ui/dom";
import { button } from "../ui/icons";
import { Signal } from "../ui/signal";
import { Controls, keyCap } from "./controls";
import { listenToKeys, listenToPointer } from "./input";
import { starsText } from "./progress";
import { Search } from "./search";
import { transport } from "./transport";

const PAGE_KEYS = [
  ["p", "Pause, or go on"],
  [", .", "One tick back or forward"],
  ["u", "Undo"],
  ["h", "A hint"],
  ["r R", "Restart, or play the same moves again"],
  ["i", "Pick something, and see its history"],
  [":", "The console"],
  ["Tab", "Leave the board"],
] as const;

/** A running game is described again after this many of its seconds. */
const DESCRIBED_EVERY = 2;

export class Stage {
  private readonly canvas = h("canvas", { "aria-hidden": true });
  private readonly boardText = h("pre.unseen", { id: "board-text", "aria-label": "The board as text" });
  readonly board = h(
    "div.board",
    { tabindex: 0, role: "application", "aria-label": "Game board", "aria-describedby": "board-text" },
    this.canvas,
  );
  private readonly chip = h("span.chip");
  private readonly banner = h("div.banner", { role: "status", "aria-label": "Result" });
  private readonly failure = h("div.failure", { role: "alert" });
  private readonly message = h("p.message", { role: "status", "aria-label": "Message" });
  readonly element: HTMLElement;
  readonly picked = new Signal<{ x: number; y: number }>();
  readonly pickingChanged = new Signal<boolean>();
  isPicking = false;

  private readonly painter = new Painter(this.canvas);
  private readonly search: Search;
  private readonly describing = new Chore(() => this.describe());
  private describedAt = 0;
  private livePicture: Picture | undefined;
  private isLent = false;
  private dismissed: string | undefined;

  constructor(private readonly studio: Studio) {
    const { game } = studio;
    this.search = new Search(studio);
    const controls = new Controls(game, this.board);
    this.element = h(
      "section.stage",
      { "aria-label": "Game" },
      h("div.screen", {}, this.board, this.chip, this.banner, this.failure, this.search.element),
      this.boardText,
      h("div.under", {}, this.message, controls.element),
      transport(game, { search: (goal) => void this.search.run(goal), help: () => this.showHelp() }),
    );
    listenToKeys(this.board, game, (key) => this.pageKey(key));
    listenToPointer(this.board, this.painter, game, (point, event) => {
      const key = event.button === 0 ? controls.tool?.keys[0] : undefined;
      if (this.isPicking || event.altKey) this.picked.emit(point);
      else if (key) {
        game.send({ type: "pointer", phase: "move", button: "left", ...point });
        for (const isDown of [true, false]) game.send({ type: "key", key, isDown });
      } else return false;
      return true;
    });
    for (const type of ["focus", "blur"]) this.board.addEventListener(type, () => this.showChip());
    game.pictured.on((picture) => {
      this.livePicture = picture;
      if (!this.isLent) this.painter.paint(picture);
    });
    game.changed.on((state) => this.show(state));
    game.started.on(() => {
      setAttribute(this.element, "data-stopped", !game.state);
      this.showOverlays();
    });
  }

  /** Shows another picture in place of the game's, or with none the game's again. */
  lend(picture: Picture | undefined): void {
    this.isLent = picture !== undefined;
    const shown = picture ?? this.livePicture;
    if (shown) this.painter.paint(shown);
    this.showOverlays();
  }

  /** While picking, a click on the board asks why and plays nothing. */
  setPicking(isPicking: boolean): void {
    this.isPicking = isPicking;
    if (isPicking) this.studio.game.pause();
    setAttribute(this.board, "data-picking", isPicking);
    this.showChip();
    this.pickingChanged.emit(isPicking);
  }

  private pageKey(key: string): boolean {
    if (key === "escape" && this.isPicking) this.setPicking(false);
    else if (key === "h" && !this.studio.game.hasClock) void this.search.run("hint");
    else if (key === "i") this.studio.wantsPanel.emit("Why");
    else if (key === ":" || key === "l") this.studio.wantsPanel.emit("Log");
    else if (key === "?") this.showHelp();
    else return key.toLowerCase() === "q";
    return true;
  }

  private show(state: State): void {
    const { isTicking } = this.studio.game;
    const chosen = state.choices.find(({ isSelected }) => isSelected);
    const [broken] = state.broken;
    const said = broken
      ? {
          tone: "notice",
          text: `\`${broken.place?.file ?? "A file"}\` has a mistake, so its changes are not live yet.`,
        }
      : (state.message ?? { tone: "quiet", text: chosen?.help || (state.help[0] ?? "") });
    setAttribute(this.message, "data-tone", said.tone);
    redraw(this.message, said.text, () => h("span", { title: said.text }, prose(said.text)));
    if (!state.failure) this.dismissed = undefined;
    this.showOverlays();
    setAttribute(this.boardText, "aria-live", isTicking ? "off" : "polite");
    const isDue = Math.abs(state.tick - this.describedAt) >= DESCRIBED_EVERY * (state.ticksPerSecond ?? 1);
    if (isTicking && !isDue && state.tick > 0) return;
    this.describedAt = state.tick;
    if (isTicking) void this.describe();
    else this.describing.request();
  }

  private async describe(): Promise<void> {
    const lines = await this.studio.game.core.call("boardText", {}).catch(() => []);
    setText(this.boardText, lines.join("\n"));
  }

  private showChip(): void {
    const { state, hasClock } = this.studio.game;
    const hasFocus = document.activeElement === this.board;
    const [text, isMode] = this.isLent
      ? ["Stepping", true]
      : this.isPicking
        ? ["Click something to see why", true]
        : hasClock && state?.isPaused
          ? ["Paused", true]
          : state?.isReplay
            ? ["Replay", true]
            : [hasFocus ? "Keys play the game" : "Click to play with keys", false];
    setText(this.chip, text);
    setAttribute(this.chip, "data-mode", isMode);
  }

  private showOverlays(): void {
    const { state, refusal } = this.studio.game;
    this.showChip();
    const ended = state && state.status !== "playing" && !this.isLent && !this.isPicking ? state : undefined;
    const summary = ended && [
      ended.status,
      ended.stars,
      ended.ending,
      ended.score,
      ended.hasNextLevel,
      ended.level,
    ];
    redraw(this.banner, summary, () => ended && this.ending(ended));

    const problem = refusal ?? state?.failure;
    const shown = problem && problem.report !== this.dismissed && !this.isLent ? problem : undefined;
    const dismiss = () => {
      this.dismissed = shown?.report;
      this.showOverlays();
    };
    redraw(this.failure, [shown, !refusal], () => [
      shown && refusal && h("h3", {}, "This level cannot start"),
      shown && problemView(this.studio, shown),
      shown && !refusal && button("Dismiss", dismiss, { icon: "close", look: "bare" }),
    ]);
  }

  private ending(state: State): Child {
    const { game, progress } = this.studio;
    const isWon = state.status === "won";
    const then = (action: "next" | "restart") => () => {
      game.act(action);
      this.board.focus();
    };
    const best = Math.max(progress.best(state.level)?.score ?? 0, state.score);
    const goesOn = isWon && state.hasNextLevel;
    return h(
      `div.${state.status}`,
      {},
      h("h3", {}, state.ending ?? (isWon ? "You win!" : "Game over")),
      state.stars > 0 &&
        h("p.stars", { role: "img", "aria-label": `${state.stars} of 3 stars` }, starsText(state.stars)),

      best > 0 && h("p.faint", {}, `Score ${state.score} · Best ${best}`),
      !state.isReplay &&
        h(
          "div.row",
          {},
          button("Play again", then("restart"), { icon: "restart", look: goesOn ? undefined : "primary" }),
          goesOn && button("Next level", then("next"), { icon: "play", look: "primary" }),
        ),
    );
  }

  private showHelp(): void {
    const { game } = this.studio;
    if (!game.state) return;
    game.pause();
    const { help, controls, choices, title } = game.state;
    const row = (keys: Child, what: Child) => h("tr", {}, h("th", {}, keys), h("td", {}, what));
    openDialog(
      `How to play ${title}`,
      h("p", {}, prose(help.join(" "))),
      h(
        "table.keys",
        {},
        choices.map(({ name, help }, index) => row([index < 9 && keyCap(`${index + 1}`), name], help)),
        choices.length > 0 && row(["left", "right", "enter"].map(keyCap), "Aim and go, or click the board"),
        controls.map(({ keys, button, help, label }) =>
          row(
            [keys.filter((key) => key !== "tab").map(keyCap), button && keyCap(`${button} click`)],
            help || label,
          ),
        ),
      ),
      h("h3", {}, "In every game"),
      h(
        "table.keys",
        {},
        PAGE_KEYS.map(([keys, what]) => row(keys.split(" ").map(keyCap), what)),
      ),
      h("p.faint", {}, "On a touch screen, a long press is a right click."),
    );
  }
}

// The text editor. It is loaded only once the game is playing.

import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
  undo,
} from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { Edit, Problem } from "../core/protocol";
import type { Spot, Studio } from "../studio";
import { h, prose } from "../ui/dom";
import { assistance } from "./assist";
import { colouring, languageOf } from "./languages";

/** Marks a change that the project already has. */
const fromProject = Annotation.define<boolean>();
const setStepLine = StateEffect.define<number | undefined>();

const stepLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, state, docChanged }) {
    for (const effect of effects) {
      if (!effect.is(setStepLine)) continue;
      if (!effect.value || effect.value > state.doc.lines) return Decoration.none;
      return Decoration.set(Decoration.line({ class: "step-line" }).range(state.doc.line(effect.value).from));
    }
    return docChanged ? Decoration.none : marks;
  },
  provide: (field) => EditorView.decorations.from(field),
});

const basics = [
  lintGutter(),
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  highlightSelectionMatches(),
  drawSelection(),
  history(),
  indentUnit.of("    "),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  search({ top: true }),
  stepLine,
  EditorView.lineWrapping,
  keymap.of([
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...searchKeymap,
    ...historyKeymap,
    ...lintKeymap,
    { key: "Tab", run: acceptCompletion },
    indentWithTab,
  ]),
];

export interface Sheet {
  path: string;
  text: string;
  isStock: boolean;
}

export class Editor {
  private readonly view: EditorView;
  /** Each file keeps its cursor and undo history while another is shown. */
  private readonly kept = new Map<string, { state: EditorState; scroll: StateEffect<unknown> }>();
  private key = "";

  constructor(
    private readonly studio: Studio,
    parent: HTMLElement,
  ) {
    this.view = new EditorView({ parent });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  show(sheet: Sheet): void {
    const key = JSON.stringify([this.studio.workspace.project.id, sheet.isStock, sheet.path]);
    if (key !== this.key) {
      this.kept.set(this.key, { state: this.view.state, scroll: this.view.scrollSnapshot() });
      this.key = key;
      const kept = this.kept.get(key);
      this.view.setState(kept?.state ?? this.newState(sheet));
      this.view.dispatch({
        effects: [kept?.scroll ?? EditorView.scrollIntoView(0), setStepLine.of(undefined)],
      });
    }
    this.catchUp(sheet.text.replace(/\r\n?/g, "\n"));
  }

  /** Makes edits as one step of undo. */
  apply(edits: Edit[]): void {
    const changes = edits.map(({ from, to, text }) => ({ from, to, insert: text }));
    if (edits.every(({ from, to, text }) => this.view.state.sliceDoc(from, to) === text)) return;
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  undo(): void {
    undo(this.view);
  }

  goTo({ line, from, to }: Spot): void {
    const { doc } = this.view.state;
    if (line !== undefined) {
      const whole = doc.line(Math.max(1, Math.min(line, doc.lines)));
      const isExact = from !== undefined && to !== undefined && from >= whole.from && to <= whole.to;
      const start = whole.from + whole.text.search(/\S|$/);
      const selection = isExact ? { anchor: from, head: to } : { anchor: start };
      this.view.dispatch({ selection, effects: EditorView.scrollIntoView(start, { y: "center" }) });
    }
    this.view.focus();
  }

  markStep(line: number | undefined): void {
    const { doc } = this.view.state;
    const scroll =
      line && line <= doc.lines ? [EditorView.scrollIntoView(doc.line(line).from, { yMargin: 80 })] : [];
    this.view.dispatch({ effects: [setStepLine.of(line), ...scroll] });
  }

  mark(problems: Problem[]): void {
    const { doc } = this.view.state;
    const marks = problems.flatMap(({ place, isWarning, message, fix, edits }): Diagnostic[] => {
      if (!place || place.to > doc.length) return [];
      const apply = () => this.view.state.doc === doc && this.apply(edits);
      return [
        {
          from: place.from,
          to: place.to,
          severity: isWarning ? "warning" : "error",
          message,
          renderMessage: () => h("div", {}, h("p", {}, prose(message)), fix && h("p.advice", {}, prose(fix))),
          actions: edits.length > 0 ? [{ name: "Fix", apply }] : [],
        },
      ];
    });
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  private newState({ path, text, isStock }: Sheet): EditorState {
    const saving = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (!docChanged || transactions.some((change) => change.annotation(fromProject))) return;
      this.studio.workspace.write(path, state.doc.toString());
    });
    const label = `${path}. Press Escape and then Tab to leave the editor.`;
    return EditorState.create({
      doc: text,
      extensions: [
        basics,
        colouring(path),
        EditorView.contentAttributes.of({ "aria-label": label }),
        isStock
          ? EditorState.readOnly.of(true)
          : [saving, languageOf(path) ? assistance(this.studio, path) : []],
      ],
    });
  }

  /** Takes a text that was changed elsewhere, touching only the part that differs. */
  private catchUp(text: string): void {
    const old = this.text;
    if (old === text) return;
    const shorter = Math.min(old.length, text.length);
    let [from, tail] = [0, 0];
    while (from < shorter && old[from] === text[from]) from++;
    while (from + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    this.view.dispatch({
      changes: { from, to: old.length - tail, insert: text.slice(from, text.length - tail) },
      annotations: [fromProject.of(true), isolateHistory.of("full")],
    });
  }
}

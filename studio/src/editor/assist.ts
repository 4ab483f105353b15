// Completion, hover help, signatures and going to a definition. The answers are all the core's.

import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, showTooltip, type Tooltip } from "@codemirror/view";
import type { Studio } from "../studio";
import { Chore } from "../ui/busy";
import { type Child, h, prose } from "../ui/dom";

const SIGNATURE_PAUSE_MS = 150;

const setSignature = StateEffect.define<Tooltip | null>();

const signatureField = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, { effects, changes }) {
    for (const effect of effects) if (effect.is(setSignature)) return effect.value;
    return tooltip && !changes.empty ? { ...tooltip, pos: changes.mapPos(tooltip.pos) } : tooltip;
  },
  provide: (field) => showTooltip.from(field),
});

function card(usage: Child, doc: string): HTMLElement {
  return h("div.help-card", {}, h("pre", {}, usage), doc && h("p", {}, prose(doc)));
}

export function assistance(studio: Studio, path: string): Extension {
  // Help that fails is only missing: the marks say what is wrong with the file.
  const ask = <Name extends "complete" | "hover" | "signature" | "definition">(name: Name, at: number) =>
    studio.ask<Name>(name, { path, at, game: studio.gameName }).catch(() => null);

  const complete: CompletionSource = async (context) => {
    if (!context.explicit && !context.matchBefore(/[A-Za-z_]\w*|[."]/)) return null;
    const answer = await ask("complete", context.pos);
    if (!answer) return null;
    const options = answer.items.map(({ label, sort, detail, doc, insert }) => ({
      label,
      type: sort,
      detail: sort,
      apply: insert,
      boost: sort === "field" ? 1 : 0,
      info: doc ? () => card(detail || label, doc) : undefined,
    }));
    return { from: answer.from, options, validFor: /^\w*$/ };
  };

  const hover = hoverTooltip(async (_, at) => {
    const help = await ask("hover", at);
    return (
      help && {
        pos: help.from,
        end: help.to,
        above: true,
        create: () => ({ dom: card(help.usage, help.doc) }),
      }
    );
  });

  let editor: EditorView | undefined;
  const signing = new Chore(async () => {
    if (!editor) return;
    const { doc, selection } = editor.state;
    const pos = selection.main.head;
    const help = editor.hasFocus ? await ask("signature", pos) : null;
    if (editor.state.doc !== doc) return;
    const [from, to] = help?.active ?? [0, 0];
    const usage = help && [
      help.usage.slice(0, from),
      h("b", {}, help.usage.slice(from, to)),
      help.usage.slice(to),
    ];
    const tooltip = help && { pos, above: true, create: () => ({ dom: card(usage, help.doc) }) };
    editor.dispatch({ effects: setSignature.of(tooltip) });
  });
  const signature = EditorView.updateListener.of((update) => {
    editor = update.view;
    const isTyped = update.transactions.some((change) => change.isUserEvent("input"));
    const isShown = !!update.state.field(signatureField, false);
    if (isTyped || (isShown && (update.selectionSet || update.focusChanged)))
      signing.request(SIGNATURE_PAUSE_MS);
  });

  const goToDefinition = (at: number) => {
    studio.attempt(async () => {
      const site = await ask("definition", at);
      if (site) studio.wantsSpot.emit(site);
    });
    return true;
  };
  const definition = [
    keymap.of([{ key: "F12", run: (view) => goToDefinition(view.state.selection.main.head) }]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const at = (event.ctrlKey || event.metaKey) && view.posAtCoords(event);
        return typeof at === "number" && goToDefinition(at);
      },
    }),
  ];

  return [
    autocompletion({ override: [complete], icons: false }),
    hover,
    signatureField,
    signature,
    definition,
  ];
}

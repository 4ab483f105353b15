// Colours and indenting. This only paints words: what a script or a level means is the core's to say.

import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

const KEYWORD =
  /^(as|break|catch|const|continue|do|else|export|fn|for|if|import|in|let|loop|private|return|switch|throw|try|until|while)$/;

interface Nesting {
  /** What is open: brackets, `${`, a backtick or a comment. */
  open: string[];
  /** For each of those, the indent of the line that opened it. */
  indents: number[];
}

function enter(state: Nesting, stream: StringStream, what: string): void {
  state.open.push(what);
  state.indents.push(stream.indentation());
}

function leave(state: Nesting): string | undefined {
  state.indents.pop();
  return state.open.pop();
}

function rhaiToken(stream: StringStream, state: Nesting): string | null {
  const inside = state.open.at(-1);
  if (inside === "`") {
    if (stream.match("${")) enter(state, stream, "${");
    else if (stream.next() === "`") leave(state);
    return "string";
  }
  if (stream.match("/*")) {
    enter(state, stream, "/*");
    return "comment";
  }
  if (inside === "/*") {
    if (stream.match("*/")) leave(state);
    else stream.next();
    return "comment";
  }
  if (stream.eatSpace()) return null;
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match(/^"(\\.|[^"\\])*"?|^'(\\.|[^'\\])'/)) return "string";
  if (stream.match(/^0[xob]\w+|^\d[\d_]*(\.\d[\d_]*)?(e[+-]?\d+)?/)) return "number";
  if (stream.match(/^[A-Za-z_]\w*/)) {
    const word = stream.current();
    if (KEYWORD.test(word)) return "keyword";
    if (/^(true|false|this)$/.test(word)) return "atom";
    if (stream.match(/^\s*\(/, false)) return "variableName.function";
    if (/^[A-Z][A-Z\d_]*$/.test(word)) return "variableName.constant";
    return stream.string[stream.start - 1] === "." ? "propertyName" : "variableName";
  }
  const char = stream.next() ?? "";
  if ("([{`".includes(char)) enter(state, stream, char);
  if (")]}".includes(char) && leave(state) === "${") return "string";
  return char === "`" ? "string" : null;
}

const rhai = StreamLanguage.define<Nesting>({
  name: "rhai",
  startState: () => ({ open: [], indents: [] }),
  token: rhaiToken,
  indent(state, after, context) {
    const outer = state.indents.at(-1);
    if (outer === undefined) return 0;
    if (/[`*]/.test(state.open.at(-1) ?? "")) return null;
    return /^[)\]}]/.test(after) ? outer : outer + context.unit;
  },
  languageData: {
    commentTokens: { line: "//" },
    indentOnInput: /^\s*[)\]}]$/,
    closeBrackets: { brackets: ["(", "[", "{", '"', "`"] },
  },
});

const level = StreamLanguage.define({
  name: "level",
  token(stream) {
    if (stream.sol() && stream.match(/^\[.*\]\s*$/)) return "keyword";
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^"(\\.|[^"\\])*"?|^'[^']*'/)) return "string";
    if (stream.match(/^[\w-]+(?=\s*=)/)) return "propertyName";
    if (stream.match(/^-?\d[\d_.]*|^(true|false)\b/)) return "number";
    if (!stream.match(/^\w+/)) stream.next();
    return null;
  },
  languageData: { commentTokens: { line: "#" } },
});

export const colours = HighlightStyle.define([
  { tag: tags.keyword, class: "code-keyword" },
  { tag: tags.comment, class: "code-comment" },
  { tag: tags.string, class: "code-string" },
  { tag: [tags.number, tags.atom, tags.constant(tags.variableName)], class: "code-constant" },
  { tag: tags.function(tags.variableName), class: "code-function" },
  { tag: tags.propertyName, class: "code-field" },
]);

export function isScript(path: string): boolean {
  return /\.rhai(\.txt)?$/i.test(path);
}

export function languageOf(path: string): StreamLanguage<unknown> | undefined {
  if (isScript(path)) return rhai;
  return /\.(toml|txt)$/i.test(path) ? level : undefined;
}

export function colouring(path: string): Extension {
  return [languageOf(path) ?? [], syntaxHighlighting(colours)];
}

// Shows Markdown. It may be a stranger's, so its HTML stays text and its pictures are not fetched.

import { highlightCode } from "@lezer/highlight";
import { lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { colours, languageOf } from "../editor/languages";
import { type Child, h } from "../ui/dom";

export interface Extras {
  /** What to put under a block of code. */
  underCode?(code: Tokens.Code): Child;
  /** What a link to another page of the manual does. */
  follow?(href: string): (() => void) | undefined;
}

function coloured({ text, lang = "" }: Tokens.Code): Child {
  const language = languageOf(`.${lang.split(" ")[0]}`);
  if (!language) return text;
  const parts: Child[] = [];
  const put = (piece: string, classes: string) =>
    parts.push(classes ? h("span", { class: classes }, piece) : piece);
  highlightCode(text, language.parser.parse(text), colours, put, () => parts.push("\n"));
  return parts;
}

export function markdown(text: string, extras: Extras = {}): Child {
  const all = (tokens: Token[] = []): Child => (tokens as MarkedToken[]).map(one);

  const link = ({ href, tokens }: Tokens.Link): Child => {
    if (/^https?:\/\//i.test(href)) return h("a", { href, target: "_blank", rel: "noreferrer" }, all(tokens));
    const onclick = extras.follow?.(href);
    return onclick ? h("button.link", { onclick }, all(tokens)) : all(tokens);
  };

  const table = ({ header, rows }: Tokens.Table): Child =>
    h(
      "table",
      {},
      h(
        "tr",
        {},
        header.map((cell) => h("th", {}, all(cell.tokens))),
      ),
      rows.map((row) =>
        h(
          "tr",
          {},
          row.map((cell) => h("td", {}, all(cell.tokens))),
        ),
      ),
    );

  const one = (token: MarkedToken): Child => {
    switch (token.type) {
      case "heading":
        return h(token.depth === 1 ? "h2" : "h3", {}, all(token.tokens));
      case "paragraph":
        return h("p", {}, all(token.tokens));
      case "strong":
      case "em":
      case "del":
      case "blockquote":
        return h(token.type, {}, all(token.tokens));
      case "list":
        return h(token.ordered ? "ol" : "ul", { start: token.start || null }, all(token.items));
      case "list_item":
        return h("li", {}, all(token.tokens));
      case "code":
        return h("div.example", {}, h("pre", { tabindex: 0 }, coloured(token)), extras.underCode?.(token));
      case "codespan":
        return h("code", {}, token.text);
      case "link":
        return link(token);
      case "table":
        return table(token);
      case "br":
      case "hr":
        return h(token.type);
      case "space":
      case "def":
        return null;
      case "text":
        return token.tokens ? all(token.tokens) : token.text;
      case "escape":
      case "image":
        return token.text;
      default:
        return token.raw;
    }
  };

  return all(lexer(text));
}

// The project inside this page, and a copy of this page with another project inside.

import type { Shared } from "./project";

const SLOT = "popwing-project";

/** The page's own elements, taken before the studio or a browser extension adds any. */
const [head, body] = [
  "head > :is(meta, title, link[rel=icon], #popwing-style)",
  "body > :is(noscript, #popwing-loading, script[id^=popwing-])",
].map((selector) => [...document.querySelectorAll(selector)].map((part) => part.cloneNode(true) as Element));

/** The JSON of the project that this page came with. */
export function carriedProject(): string | undefined {
  const json = document.getElementById(SLOT)?.textContent?.trim();
  return json === "null" ? undefined : json;
}

export function writePage(shared: Shared): string {
  const html = (parts: Element[] = []) =>
    parts
      .map((part) => {
        if (part.id === SLOT) part.textContent = JSON.stringify(shared).replaceAll("<", "\\u003c");
        return part.outerHTML;
      })
      .join("\n");
  return `<!doctype html>\n<html lang="en" data-busy>\n<head>\n${html(head)}\n</head>\n<body>\n${html(body)}\n</body>\n</html>\n`;
}

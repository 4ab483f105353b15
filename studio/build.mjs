// Writes the studio as one HTML file: node studio/build.mjs --core CORE.wasm --out FILE

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const LARGEST = 3_500_000;
const PROJECT_SLOT = '<script type="application/json" id="popwing-project">';

/** @type {(path: string) => string} */
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
/** @type {(path: string) => string} */
const read = (path) => readFileSync(here(path), "utf8").replaceAll("\r\n", "\n");

/** @type {(entry: string, define?: Record<string, string>, globalName?: string) => Promise<string>} */
async function bundle(entry, define = {}, globalName) {
  const { outputFiles } = await build({
    entryPoints: [here(entry)],
    globalName,
    bundle: true,
    minify: true,
    write: false,
    target: ["chrome111", "firefox115", "safari16.4"],
    define: Object.fromEntries(Object.entries(define).map(([name, text]) => [name, JSON.stringify(text)])),
  });
  return outputFiles[0].text;
}

/**
 * A page of the manual as the studio shows it. What stands between `<!-- terminal -->` and `<!-- end -->` goes, with
 * the shell examples, and `<!-- studio: TEXT -->` shows. Each example is marked with the game that its section plays.
 * @type {(path: string) => string}
 */
function guide(path) {
  let game = "";
  const sections = read(path)
    .split(/^(?=## )/m)
    .map((section) => {
      game = /^popwing play (\w+) /m.exec(section)?.[1] ?? game;
      return section.replace(/^```(rhai|text)$/gm, (fence) => `${fence} ${game}`);
    });
  return sections
    .join("")
    .replace(/<!-- terminal -->.*?<!-- end -->|^```sh\n.*?^```/gms, "")
    .replace(/<!-- studio: (.*?) -->/gs, "$1");
}

const { values } = parseArgs({ options: { core: { type: "string" }, out: { type: "string" } } });
if (!values.core || !values.out) {
  console.error("usage: node studio/build.mjs --core CORE.wasm --out FILE");
  process.exit(2);
}

const script = await bundle("src/main.ts", {
  WORKER_TEXT: await bundle("src/core/worker.ts"),
  TUTORIAL_TEXT: guide("../docs/tutorial.md"),
  PYTHON_TEXT: guide("../docs/rhai-for-python.md"),
});
// After a `<!--`, HTML would take these letters as the start of another script.
const app = script.replace(/<(?=script)/gi, "\\x3c");
const later = await bundle("src/editor/later.ts", {}, "popwingLater");
/** @type {(content: string | Buffer) => string} */
const pack = (content) => gzipSync(content, { level: 9 }).toString("base64");
/** @type {Record<string, string>} */
const parts = {
  app,
  later: pack(later),
  hashes: [app, later]
    .map((text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`)
    .join(" "),
  logo: `data:image/svg+xml;base64,${Buffer.from(read("src/logo.svg")).toString("base64")}`,
  style: await bundle("src/styles/all.css"),
  core: pack(readFileSync(values.core)),
};
const page = read("src/page.html").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);

const size = Buffer.byteLength(page);
if (page.split(PROJECT_SLOT).length !== 2)
  throw new Error("the page must have exactly one place for a project");
if (size > LARGEST) throw new Error(`the page has ${size} bytes, over the limit of ${LARGEST}`);
mkdirSync(dirname(values.out), { recursive: true });
writeFileSync(`${values.out}.part`, page);
renameSync(`${values.out}.part`, values.out);
console.log(`${values.out}: ${(size / 1e6).toFixed(2)} MB`);

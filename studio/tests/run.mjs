// Runs the browser tests: `npm test`, or `npm test -- WORDS` for those whose names have the words.
//
// POPWING_PAGE is the built page and POPWING the native binary. CHROMIUM and FIREFOX name the browsers.

import { readdirSync } from "node:fs";
import { launchChromium } from "./support/browsers.mjs";
import { Trial, tests } from "./support/trial.mjs";

const words = process.argv.slice(2);
for (const file of readdirSync(new URL(".", import.meta.url)).filter((name) => name.endsWith(".test.mjs"))) {
  const known = tests.length;
  await import(`./${file}`);
  for (const test of tests.slice(known)) test.name = `${file.split(".")[0]}: ${test.name}`;
}
const chosen = tests.filter(({ name }) => words.length === 0 || words.some((word) => name.includes(word)));
if (chosen.length === 0) throw new Error(`no test has ${words.join(" or ")} in its name`);

let browser = await launchChromium();

async function attempt({ run }) {
  if (!browser.isConnected()) browser = await launchChromium();
  const trial = new Trial(browser);
  try {
    const skipped = await run(trial);
    trial.verify();
    return { skipped };
  } catch (error) {
    return { error: `${error.stack}\n${await trial.describe()}` };
  } finally {
    await trial.close();
  }
}

const counts = { ok: 0, flaky: 0, skipped: 0, FAILED: 0 };
for (const test of chosen) {
  const start = Date.now();
  const first = await attempt(test);
  const last = first.error && !process.env.POPWING_NO_RETRY ? await attempt(test) : first;
  const verdict = last.error ? "FAILED" : first.error ? "flaky" : last.skipped ? "skipped" : "ok";
  counts[verdict]++;
  console.log(
    `${verdict.padEnd(7)} ${test.name} (${last.skipped ?? `${((Date.now() - start) / 1000).toFixed(1)} s`})`,
  );
  if (first.error) console.log((last.error ?? first.error).replace(/^/gm, "        "));
}
await browser.close();
console.log(
  Object.entries(counts)
    .map(([verdict, count]) => `${count} ${verdict.toLowerCase()}`)
    .join(", "),
);
process.exit(counts.FAILED ? 1 : 0);

// Measures the page against its targets: `npm run bench`. It takes the same variables as the tests,
// and POPWING should be a release build.

import { statSync } from "node:fs";
import { launchChromium } from "./tests/support/browsers.mjs";
import { DRILL } from "./tests/support/tab.mjs";
import { PAGE, project, Trial } from "./tests/support/trial.mjs";

const RUNS = 5;
const REAL = { clockRate: 1, reducedMotion: "no-preference" };

/** @type {(values: number[]) => number} */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** @type {(measure: (run: number) => Promise<number> | number) => Promise<number>} */
async function repeated(measure) {
  const values = [];
  for (let run = 0; run < RUNS; run++) values.push(await measure(run));
  return median(values);
}

/** Runs in the page. It notes the first painting of a game or a preview, and counts paintings. */
function watchPainting() {
  const { clearRect } = CanvasRenderingContext2D.prototype;
  let isCounted = false;
  Object.assign(window, { paintings: 0 });
  CanvasRenderingContext2D.prototype.clearRect = function (...args) {
    if (this.canvas.closest?.(".board, .card") && !isCounted) {
      isCounted = true;
      queueMicrotask(() => {
        isCounted = false;
        window.paintings++;
        window.firstPainting ??= performance.now();
      });
    }
    clearRect.apply(this, args);
  };
}

/**
 * Milliseconds from navigation to the game's first picture, in a fresh profile, and how many of them a Worker had a call.
 * @type {(trial: Trial, address: string | undefined, slowdown: number) => Promise<{ painted: number, waited: number }>}
 */
async function opening(trial, address, slowdown) {
  const tab = await trial.open(address, { ...REAL, before: watchPainting, slowdown });
  await tab.page.waitForFunction(() => window.firstPainting);
  const [painted, waited] = await tab.page.evaluate(() => [
    window.firstPainting,
    window.waits
      .filter(([, to]) => to <= window.firstPainting)
      .reduce((sum, [from, to]) => sum + to - from, 0),
  ]);
  await tab.page.context().close();
  return { painted, waited };
}

/**
 * Chromium's throttle slows only the page's own thread, so the Worker's time is multiplied and added. That is taken
 * from a run at full speed, because a slowed page is also slow to hear the Worker's answers.
 * @type {(trial: Trial, address: string, slowdown: number) => Promise<number>}
 */
async function slowedOpening(trial, address, slowdown) {
  const { waited } = await opening(trial, address, 1);
  return (await opening(trial, address, slowdown)).painted + waited * (slowdown - 1);
}

/** Milliseconds from the last key to new marks, tests and game. @type {(trial: Trial) => Promise<number>} */
async function typing(trial) {
  const tab = await trial.open(project({ "drill.rhai": DRILL }), REAL);
  await tab.page.evaluate(() => {
    addEventListener("keydown", () => Object.assign(window, { typedAt: performance.now() }), true);
    const note = () => Object.assign(window, { idleAt: performance.now() });
    new MutationObserver(note).observe(document.documentElement, { attributes: true });
  });
  const time = await repeated(async (run) => {
    await tab.type(`// ${run}`);
    await tab.idle();
    return tab.page.evaluate(() => window.idleAt - window.typedAt);
  });
  await tab.page.close();
  return time;
}

/** Pictures painted in a second. @type {(trial: Trial) => Promise<number>} */
async function frameRate(trial) {
  const rock = (n) =>
    `[[entity]]\nkind = "plain"\nx = ${(n * 37) % 600}\ny = ${(n * 91) % 593}\nradius = 8\ndx = ${(n % 9) - 4}\ndy = ${(n % 7) - 3}\n`;
  const level = `game = "asteroids"\nspawn = []\n${Array.from({ length: 1000 }, (_, n) => rock(n)).join("")}`;
  const crowd = project({ "levels/crowd.toml": level }, { game: "asteroids", level: "levels/crowd.toml" });
  const tab = await trial.open(crowd, { ...REAL, before: watchPainting });
  const rate = await repeated(() =>
    tab.page.evaluate(async () => {
      const [start, before] = [performance.now(), window.paintings];
      await new Promise((resolve) => setTimeout(resolve, 2000));
      return (1000 * (window.paintings - before)) / (performance.now() - start);
    }),
  );
  await tab.page.close();
  return rate;
}

const SCRIPTS = {
  loops: "fn launch() { let sum = 0; for i in 0..400000 { sum = (sum + i * i) % 1009; } }",
  recursion: "fn fib(n) { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } }\nfn launch() { fib(24); }",
  fields:
    "fn launch() { let pig = pigs()[0]; let sum = 0; for i in 0..200000 { sum += pig.energy + pig.x; } }",
};

/** A script's time in the page over its native time. @type {(trial: Trial, script: string) => Promise<number>} */
async function scriptRatio(trial, script) {
  const launches = Array(20).fill("work").join("; ");
  trial.write("work.rhai", script);
  const run = (commands) => () => {
    const start = performance.now();
    trial.popwing("run", "birds", "--with", "work.rhai", "--do", commands);
    return performance.now() - start;
  };
  const native = (await repeated(run(launches))) - (await repeated(run("wait")));
  const tab = await trial.open(project({ "work.rhai": script }), { clockRate: 1, locale: "en" });
  const inPage = await repeated(async () => {
    await tab.page.evaluate(() => window.waits.splice(0));
    await tab.command(launches);
    return tab.page.evaluate(() => Math.max(...window.waits.map(([from, to]) => to - from)));
  });
  if ((await tab.tick()) !== 20 * RUNS) throw new Error("the script did not run");
  await tab.page.close();
  return inPage / native;
}

const browser = await launchChromium();
const trial = new Trial(browser);
const handout = trial.pageWith(project({ "drill.rhai": DRILL }));
/** @type {[what: string, target: string, measure: () => Promise<number> | number][]} */
const rows = [
  ["the file, MB", "at most 3.5", () => statSync(PAGE).size / 1e6],
  [
    "opening to the first live picture, ms",
    "under 1,000",
    () => repeated(async () => (await opening(trial, undefined, 1)).painted),
  ],
  [
    "opening a handout to its game, ms",
    "under 1,000",
    () => repeated(async () => (await opening(trial, handout, 1)).painted),
  ],
  ["the same, slowed four times, ms", "under 3,000", () => repeated(() => slowedOpening(trial, handout, 4))],
  ["last key to marks, tests and game, ms", "under 300", () => typing(trial)],
  ["1,000 asteroids, frames a second", "60", () => frameRate(trial)],
  ...Object.entries(SCRIPTS).map(([name, script]) => [
    `${name}, times native`,
    "at most 2.5",
    () => scriptRatio(trial, script),
  ]),
];
const words = process.argv.slice(2);
console.log(
  `Chromium ${browser.version()}, median of ${RUNS}\n\n| what | target | measured |\n|---|---|---|`,
);
for (const [what, target, measure] of rows) {
  if (words.length > 0 && !words.some((word) => what.includes(word))) continue;
  console.log(`| ${what} | ${target} | ${Number((await measure()).toPrecision(3))} |`);
}
trial.verify();
await trial.close();
await browser.close();

// One test's browser profile and scratch folder. A console error or a request fails the test.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { PATIENCE_MS, Tab } from "./tab.mjs";

export const repo = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
export const PAGE = resolve(process.env.POPWING_PAGE ?? repo("target/dist/popwing.html"));
const BINARY = resolve(
  process.env.POPWING ?? repo(`target/debug/popwing${process.platform === "win32" ? ".exe" : ""}`),
);

export const SLOW_CLOCK = 0.02;
export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

export const tests = [];
/** A test that returns a text is skipped, for that reason. */
export const test = (name, run) => tests.push({ name, run });

/** A project from a map of paths to texts. */
export function project(files, more = {}) {
  const list = Object.entries(files).map(([path, text]) => ({ path, text }));
  return { version: 1, name: "handout", game: "birds", files: list, ...more };
}

/**
 * Runs in the page. A busy machine must not look like a runaway or a hang, so the core's clock is slowed and the hang
 * timers wait for the test. A request with `trap_now` asks the real module for 4 GB, and one with `hang_now` never ends.
 */
export function instrument(clockRate) {
  const prelude = `
    const realNow = performance.now.bind(performance);
    performance.now = () => realNow() * ${clockRate};
    const realEncode = TextEncoder.prototype.encode;
    TextEncoder.prototype.encode = function (text) {
      while (text.includes("hang_now"));
      return text.includes("trap_now") ? { length: 0xfffffff0 } : realEncode.call(this, text);
    };`;
  window.Blob = class extends Blob {
    constructor(parts, options) {
      super(options?.type === "text/javascript" ? [`{${prelude}}`, ...parts] : parts, options);
    }
  };
  // A run's seed comes from this, so every test meets the same boards.
  Math.random = () => 0.25;
  // The lines of the run's replay, as the core reports them.
  window.recorded = [];
  // When each message went to a core and was answered, for the benchmark.
  window.waits = [];
  window.Worker = class extends Worker {
    postMessage(message) {
      this.since ??= performance.now();
      super.postMessage(message);
    }
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        if (data.type === "answer") {
          window.waits.push([this.since, performance.now()]);
          this.since = undefined;
        }
        const recording = data.answer?.includes('"recording"') && JSON.parse(data.answer).ok?.recording;
        if (recording) window.recorded = window.recorded.slice(0, recording.keep).concat(recording.lines);
      });
    }
  };
  const [set, clear] = [window.setTimeout, window.clearTimeout];
  window.hangTimers = new Map();
  window.setTimeout = (job, delay) => {
    if (delay !== 20_000) return set(job, delay);
    const timer = set(() => {});
    window.hangTimers.set(timer, job);
    return timer;
  };
  window.clearTimeout = (timer) => {
    window.hangTimers.delete(timer);
    clear(timer);
  };
}

export class Trial {
  folder = mkdtempSync(join(tmpdir(), "popwing-studio-"));
  faults = [];
  tabs = [];
  cleanups = [];
  written = 0;

  constructor(browser) {
    this.browser = browser;
  }

  write(name, content) {
    writeFileSync(join(this.folder, name), content);
    return join(this.folder, name);
  }

  /** The address of a page with a project, or with any text in the project's place. */
  pageWith(carried) {
    const json = typeof carried === "string" ? carried : JSON.stringify(carried).replaceAll("<", "\\u003c");
    const html = readFileSync(PAGE, "utf8").replace(
      'id="popwing-project">null',
      () => `id="popwing-project">${json}`,
    );
    return pathToFileURL(this.write(`page-${this.written++}.html`, html)).href;
  }

  /** The address of the page on a static host. */
  async host() {
    const server = createServer((_, response) =>
      response.setHeader("content-type", "text/html").end(readFileSync(PAGE)),
    );
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    this.cleanups.push(() => server.close().closeAllConnections());
    return `http://127.0.0.1:${server.address().port}/popwing.html`;
  }

  /** Opens a tab on a project or an address. Tabs share one profile, unless `options` asks for another. */
  async open(
    what = pathToFileURL(PAGE).href,
    { before, slowdown = 1, clockRate = SLOW_CLOCK, ...options } = {},
  ) {
    if (!this.context || Object.keys(options).length > 0) {
      const context = await this.browser.newContext({
        viewport: { width: 1366, height: 768 },
        reducedMotion: "reduce",
        ...options,
      });
      context.setDefaultTimeout(PATIENCE_MS);
      this.cleanups.push(() => context.close());
      this.context = context;
    }
    const page = await this.context.newPage();
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on("dialog", (dialog) => dialog.accept());
    page.on("request", (request) => {
      if (!request.isNavigationRequest() && !/^(blob|data):/.test(request.url()))
        this.faults.push(`requested ${request.url()}`);
    });
    await page.addInitScript(instrument, clockRate);
    if (before) await page.addInitScript(before);
    if (slowdown > 1)
      await (await this.context.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", {
        rate: slowdown,
      });
    const tab = new Tab(page, this.folder);
    this.tabs.push(tab);
    await page.goto(typeof what === "string" ? what : this.pageWith(what));
    await tab.idle();
    return tab;
  }

  /** Runs the command line in the scratch folder, and gives what it printed. */
  popwing(...args) {
    const env = { ...process.env, POPWING_HOME: join(this.folder, "home"), POPWING_CLOCK: "off" };
    const run = spawnSync(BINARY, args, { cwd: this.folder, env, encoding: "utf8" });
    assert.equal(run.status, 0, `popwing ${args.join(" ")}: ${run.error ?? run.stdout + run.stderr}`);
    return run.stdout;
  }

  verify() {
    assert.deepEqual(this.faults, []);
  }

  async describe() {
    const page = this.tabs.at(-1)?.page;
    const text = await page
      ?.locator("body")
      .innerText({ timeout: 5000 })
      .catch(() => "");
    return [...this.faults, `The page said: ${text?.replace(/\s+/g, " ").slice(0, 1200)}`].join("\n");
  }

  async close() {
    for (const cleanup of this.cleanups.reverse()) await Promise.resolve(cleanup()).catch(() => {});
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

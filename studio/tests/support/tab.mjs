// What a user does in a tab. Each action waits until the page is no longer busy.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

export const PATIENCE_MS = Number(process.env.POPWING_PATIENCE ?? 120) * 1000;

/** Tries `check` until it stops throwing. */
export async function eventually(check) {
  const end = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, 40));
  }
}

export const DRILL = `//! Drills.
const DAMAGE = 2;
const SPRITE = [
    "#..",
    "...",
];

fn launch(target) {
    let damage = DAMAGE;
    target.energy -= damage;
}

fn test_it_drills() {
    given([3, 3]);
    play("drill 1");
    expect(energies(), [3, 1]);
}
`;

export class Tab {
  constructor(page, folder) {
    this.page = page;
    this.folder = folder;
  }

  async idle() {
    await this.page.locator("html:not([data-busy])").waitFor({ state: "attached" });
  }

  /** A button by its whole name or by a pattern, in the open dialog if there is one. */
  button(name, within = "body:not(:has(dialog)), dialog") {
    return this.page.locator(within).getByRole("button", { name, exact: true }).first();
  }

  async click(name, within) {
    await this.button(name, within).click();
    await this.idle();
  }

  async tab(name) {
    await this.page.getByRole("tab", { name }).click();
    await this.idle();
  }

  async select(label, option) {
    await this.page.getByRole("combobox", { name: label, exact: true }).selectOption(option);
    await this.idle();
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.idle();
    }
  }

  async keys(...keys) {
    await this.page.locator(".board").focus();
    await this.press(...keys);
  }

  async answer(text) {
    await this.page.locator("dialog input").fill(text);
    await this.press("Enter");
  }

  async command(line) {
    await this.tab("Log");
    await this.page.getByLabel("Console").fill(line);
    await this.press("Enter");
  }

  /** Types at the end of the open file, and does not wait. */
  async type(text) {
    await this.page.locator(".cm-content").focus();
    await this.page.keyboard.press("ControlOrMeta+End");
    await this.page.keyboard.type(text);
  }

  /** Pastes a new text over the open file. */
  async write(text) {
    await this.page.locator(".cm-content").focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.locator(".cm-content").evaluate((content, text) => {
      const event = new Event("paste", { bubbles: true, cancelable: true });
      content.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => text } }));
    }, text);
    await this.idle();
  }

  /** The lines of the open file that are in view, which for a short file is all of them. */
  async code() {
    return (await this.page.locator(".cm-line").allTextContents()).join("\n");
  }

  async text(selector) {
    return (await this.page.locator(selector).allTextContents()).join("\n");
  }

  board() {
    return this.text("#board-text");
  }

  async tick() {
    return Number((await this.text(".transport .tick")).replace("tick ", ""));
  }

  /** Waits until the text under a selector has a text or matches a pattern. */
  sees(selector, wanted) {
    return eventually(async () => {
      const text = await this.text(selector);
      assert.ok(
        typeof wanted === "string" ? text.includes(wanted) : wanted.test(text),
        `${selector} lacks ${wanted}: ${text}`,
      );
    });
  }

  async lacks(selector) {
    await this.page.locator(selector).first().waitFor({ state: "hidden" });
  }

  /** A place on the board, as shares of its width and height. */
  async spot(across = 0.5, down = 0.5) {
    const [width, height] = await this.page
      .locator(".board")
      .evaluate((board) => [board.clientWidth, board.clientHeight]);
    return { position: { x: width * across, y: height * down } };
  }

  async clickBoard(across, down, options = {}) {
    await this.page.locator(".board").click({ ...(await this.spot(across, down)), ...options });
    await this.idle();
  }

  async choose(...paths) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button("Open").click();
    await this.page.evaluate(() => {
      window.chosen = new Promise((resolve) => addEventListener("change", () => resolve(), { once: true }));
    });
    await (await chooser).setFiles(paths);
    await this.page.evaluate(() => window.chosen);
    await this.idle();
  }

  /** Drops a file with this content, or with that many zero bytes. */
  async drop(name, content) {
    const bytes = typeof content === "number" ? content : [...Buffer.from(content)];
    await this.page.evaluate(
      ([name, bytes]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      [name, bytes],
    );
    await this.idle();
  }

  /** Clicks a button that gives a file, and saves it in the scratch folder. */
  async download(name) {
    const coming = this.page.waitForEvent("download");
    await this.click(name);
    const download = await coming;
    const path = join(this.folder, download.suggestedFilename());
    await download.saveAs(path);
    return { path, bytes: readFileSync(path) };
  }

  async dismiss() {
    while (await this.page.locator(".notice.trouble").count()) await this.click("Dismiss", ".notice.trouble");
  }

  async reload() {
    await this.page.reload();
    await this.idle();
  }

  /** The stored projects. */
  stored() {
    return this.page.evaluate(() =>
      Object.entries(localStorage)
        .filter(([key]) => key.startsWith("popwing:project:"))
        .map(([, text]) => JSON.parse(text)),
    );
  }

  /** How many colours each canvas under a selector shows. */
  colours(selector) {
    return this.page.locator(selector).evaluateAll((canvases) =>
      canvases.map((canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return new Set(new Uint32Array(data.buffer)).size;
      }),
    );
  }
}

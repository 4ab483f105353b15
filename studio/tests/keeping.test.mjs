import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { DRILL, eventually } from "./support/tab.mjs";
import { project, repo, test } from "./support/trial.mjs";

const handout = project({ "drill.rhai": DRILL });
const texts = async (tab) =>
  (await tab.stored()).map(({ files }) => files[0].text.slice(DRILL.length)).sort();

test("an endless loop, a reload and a closed tab lose no keystroke", async (t) => {
  const address = t.pageWith(handout);
  const tab = await t.open(address);
  await tab.type("fn test_for_ever() { loop { } }// hang_now");
  assert.match((await texts(tab))[0], /loop.*hang_now/);
  await tab.page.keyboard.press("Backspace");
  await tab.reload();
  assert.match(await tab.code(), /hang_no\b/);
  await tab.type("// last");
  await tab.page.close();
  const again = await t.open(address);
  assert.match(await again.code(), /last$/);
  await again.click("Open the original");
  assert.equal(await again.code(), DRILL);
  assert.match((await texts(again))[0], /last$/);
});

test("with storage blocked it works, says so, and offers the download", async (t) => {
  const before = () => {
    for (const area of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, area, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  };
  const tab = await t.open(handout, { before });
  await tab.sees(".unsaved", "Not saving: this browser blocks storage");
  await tab.type("// precious");
  await tab.select("Game", "mines");
  await tab.select("Game", "birds");
  await tab.keys("Enter");
  assert.equal(await tab.tick(), 1);
  assert.match(String((await tab.download("Download your work")).bytes), /\/\/ precious/);
});

test("with storage full the last save stays whole, and saving goes on once there is room", async (t) => {
  const tab = await t.open(handout);
  await tab.type("// one");
  await tab.page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`filler${size}`, "x".repeat(size));
      } catch {}
    }
  });
  await tab.type(" 2");
  await tab.sees(".unsaved", "storage is full");
  await tab.sees(".saved", "Not saved");
  assert.deepEqual(await texts(tab), ["// one"]);
  await tab.page.evaluate(() =>
    Object.keys(localStorage).map((key) => key.startsWith("filler") && localStorage.removeItem(key)),
  );
  await tab.type("3");
  await tab.lacks(".unsaved");
  assert.deepEqual(await texts(tab), ["// one 23"]);
});

test("damaged and newer entries are named and left alone, and the first format opens", async (t) => {
  const tab = await t.open();
  const saved = JSON.parse(readFileSync(repo("tests/saved/studio-storage.json"), "utf8"));
  const bad = {
    "popwing:project:a:1": '{"version":1,"files":[{"pa',
    "popwing:project:b:1": '{"version":2}',
    "popwing:muted": "{",
  };
  await tab.page.evaluate((entries) => Object.assign(localStorage, entries) && null, { ...saved, ...bad });
  await tab.reload();
  await tab.sees(".notice", "2 stored projects cannot be read");
  await tab.click("Download or delete");
  await tab.sees("dialog", "damaged or cut off");
  await tab.sees("dialog", "format 2, from a newer Popwing");
  await tab.click(/^first-format/);
  await tab.sees(".cm-content", "Kept in the first format");
  await tab.type("// more");
  await tab.sees(".saved", "Saved");
  for (const [key, text] of Object.entries(bad))
    assert.equal(await tab.page.evaluate((key) => localStorage[key], key), text);
});

test("a second tab follows the first, and says so", async (t) => {
  const address = t.pageWith(handout);
  const first = await t.open(address);
  await first.type("// one");
  await first.idle();
  const second = await t.open(address);
  await second.type(" two");
  await first.sees(".cm-content", "// one two");
  await first.sees(".notice", "changed in another tab");
  await first.type(" 3");
  await second.sees(".cm-content", "// one two 3");
  await eventually(async () => assert.deepEqual(await texts(second), ["// one two 3"]));
});

/** Holds back this tab's writes and its news of others', as two processes' copies of storage do for a moment. */
function lag() {
  const { setItem, removeItem } = Storage.prototype;
  const held = [];
  let copy;
  // Storage is first touched when the page asks for it, as it is without this.
  const { get } = Object.getOwnPropertyDescriptor(window, "localStorage");
  const real = () => get.call(window);
  addEventListener("storage", (event) => copy && event.stopImmediatePropagation());
  Object.defineProperty(window, "localStorage", { get: () => copy ?? real() });
  window.startLag = () => {
    copy = Object.assign(
      Object.create({
        getItem: (key) => copy[key] ?? null,
        setItem(key, text) {
          copy[key] = text;
          held.push(() => setItem.call(real(), key, text));
        },
        removeItem(key) {
          delete copy[key];
          held.push(() => removeItem.call(real(), key));
        },
      }),
      real(),
    );
  };
  window.endLag = () => {
    copy = undefined;
    for (const write of held) write();
    dispatchEvent(new StorageEvent("storage"));
  };
}

test("crossing writes of two tabs keep both versions", async (t) => {
  const address = t.pageWith(handout);
  const first = await t.open(address, { before: lag });
  await first.type("//");
  await first.idle();
  const second = await t.open(address, { before: lag });
  assert.match(await second.code(), /\/\/$/);
  for (const tab of [first, second]) await tab.page.evaluate(() => window.startLag());
  await first.type(" 1");
  await second.type(" 2");
  for (const tab of [first, second]) await tab.page.evaluate(() => window.endLag());
  await eventually(async () => {
    assert.deepEqual(await texts(first), ["// 1", "// 2"]);
    assert.deepEqual((await first.stored()).map(({ name }) => name).sort(), ["handout", "handout-2"]);
    assert.match((await first.text(".notice")) + (await second.text(".notice")), /Both versions are kept/);
  });
  assert.match(await first.code(), /1$/);
  assert.match(await second.code(), /2$/);
});

test("two handouts of one name do not collide, and each shows its task", async (t) => {
  const addresses = ["A", "B"].map((name) =>
    t.pageWith({ ...handout, task: `# Task ${name}\n\nWrite **it**.` }),
  );
  for (const [index, address] of addresses.entries()) {
    const tab = await t.open(address);
    assert.equal(await tab.code(), DRILL);
    await tab.type(`// ${index}`);
    await tab.idle();
  }
  const again = await t.open(addresses[0]);
  await again.sees(".guide h2", "Task A");
  assert.match(await again.code(), /\/\/ 0$/);
});

test("projects are named, and deleted files and projects come back", async (t) => {
  const tab = await t.open(handout);
  await tab.click("File");
  await tab.click(/^Rename/);
  await tab.answer("../out.rhai");
  await tab.sees(".refusal", /\w/);
  await tab.answer("bore.rhai");
  await tab.sees(".choices", "bore");
  await tab.click("File");
  await tab.click(/^Delete/);
  await tab.reload();
  await tab.click("New file");
  await tab.click("Bring back");
  assert.equal(await tab.code(), DRILL);

  await tab.click("Projects");
  await tab.click(/^New project/);
  await tab.answer("x".repeat(51));
  await tab.sees(".refusal", "1 to 50 characters");
  await tab.answer("x".repeat(50));
  await tab.sees(".project", "x".repeat(50));
  await tab.click("Projects");
  await tab.click("Delete", "li[aria-label=handout]");
  await tab.reload();
  await tab.click("Projects");
  await tab.click("Bring back");
  await tab.click(/^handout/);
  assert.equal(await tab.code(), DRILL);
});

test("an opened file never replaces other work", async (t) => {
  const tab = await t.open(handout);
  await tab.type("// mine");
  await tab.drop("extra.rhai", "fn launch() { }");
  await tab.sees(".files", /drill\.rhai.*extra\.rhai/);
  await tab.drop("Drill.rhai", `${DRILL}// theirs`);
  await tab.sees(".notice", "in a new project");
  assert.deepEqual(await texts(tab), ["// mine", "// theirs"]);
});

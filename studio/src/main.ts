// Starts the core before anything else, so that it compiles while the page is built.

import { Core, CoreSource } from "./core/core";
import "./project/page";
import { causeOf } from "./ui/dom";

const loading = document.getElementById("popwing-loading");

async function start(): Promise<void> {
  if (!("WebAssembly" in window && "DecompressionStream" in window)) {
    throw new Error("this browser is too old. Use Chrome 111, Firefox 115, Safari 16.4 or later");
  }
  const source = new CoreSource(document.getElementById("popwing-core")?.textContent ?? "", WORKER_TEXT);
  const core = new Core(source);
  core.warmUp();
  // A Worker starts only once this thread has yielded.
  await new Promise((resolve) => setTimeout(resolve));
  const { openStudio } = await import("./shell");
  await openStudio(source, core);
  loading?.remove();
}

start().catch((error) => {
  if (loading) loading.textContent = `Popwing cannot start: ${causeOf(error)}.`;
});

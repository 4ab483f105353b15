import { fromBase64 } from "../project/bytes";
import type * as Later from "./later";

/** The bundle of `later.ts` leaves its exports here. */
declare const popwingLater: typeof Later;

async function unpack(): Promise<typeof Later> {
  const packed = new Blob([fromBase64(document.getElementById("popwing-later")?.textContent ?? "")]);
  const script = document.createElement("script");
  // The content security policy knows this text by its hash.
  script.textContent = await new Response(
    packed.stream().pipeThrough(new DecompressionStream("gzip")),
  ).text();
  document.head.append(script);
  return popwingLater;
}

let unpacking: Promise<typeof Later> | undefined;

export function later(): Promise<typeof Later> {
  unpacking ??= unpack();
  return unpacking;
}

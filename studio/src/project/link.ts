// A project in the `#` part of a link: `#project=` and its JSON, deflated, in URL-safe base64.

import { LINK_BYTES, LINK_LENGTH, MB } from "../limits";
import { fromBase64, toBase64 } from "./bytes";
import type { Shared } from "./project";

const START = "#project=";
const TOO_LONG = `it is longer than the limit of ${LINK_LENGTH.toLocaleString("en")} characters for a link`;
const TOO_LARGE = `it holds more than the limit of ${LINK_BYTES / MB} MB for a link`;

export function hasProject(hash: string): boolean {
  return hash.startsWith(START);
}

export async function writeLink(shared: Shared): Promise<string> {
  const json = new Blob([JSON.stringify(shared)]);
  if (json.size > LINK_BYTES) throw new Error(TOO_LARGE);
  const packed = await new Response(
    json.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const hash =
    START + toBase64(new Uint8Array(packed)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (hash.length > LINK_LENGTH) throw new Error(TOO_LONG);
  return location.href.replace(/#.*/, "") + hash;
}

/** The JSON in a link. It is unpacked piece by piece, so that a small link cannot fill the memory. */
export async function readLink(hash: string): Promise<string> {
  if (hash.length > LINK_LENGTH) throw new Error(TOO_LONG);
  const pieces: BlobPart[] = [];
  let size = 0;
  try {
    const packed = fromBase64(hash.slice(START.length).replaceAll("-", "+").replaceAll("_", "/"));
    const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
    while (size <= LINK_BYTES) {
      const { value } = await reader.read();
      if (!value) return await new Blob(pieces).text();
      pieces.push(value);
      size += value.length;
    }
  } catch {
    throw new Error("it is damaged or cut off");
  }
  throw new Error(TOO_LARGE);
}

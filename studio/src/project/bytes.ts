export type Bytes = Uint8Array<ArrayBuffer>;

/** Newer browsers convert base64 natively, many times faster. */
const native = Uint8Array as { fromBase64?: (text: string) => Bytes };

export function fromBase64(text: string): Bytes {
  if (native.fromBase64) return native.fromBase64(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export function toBase64(bytes: Uint8Array): string {
  const PIECE = 0x4000;
  let binary = "";
  for (let at = 0; at < bytes.length; at += PIECE)
    binary += String.fromCharCode(...bytes.subarray(at, at + PIECE));
  return btoa(binary);
}

/** A short name for a text. It tells texts apart, and is no defence against a forger. */
export function fingerprint(text: string): string {
  let [low, high] = [0x811c9dc5, 0x2545f491];
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ (low >>> 15) ^ text.charCodeAt(at), 0x85ebca6b);
  }
  return [low, high, text.length].map((part) => (part >>> 0).toString(36)).join("-");
}

export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");
}

export function download(name: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  // The browser may still be asking where to save it.
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
}

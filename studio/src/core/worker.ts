// Runs the core's module in a Worker. `core.ts` is the page's side.

export type ToWorker =
  { type: "load"; core: string | WebAssembly.Module } | { type: "call"; request: string };

export type FromWorker =
  | { type: "loaded"; module: WebAssembly.Module }
  | { type: "answer"; answer: string }
  | { type: "trap"; reason: string };

interface Exports {
  memory: WebAssembly.Memory;
  /** Makes room for a request, and gives its address. */
  popwing_request(length: number): number;
  /** Answers the request, and gives the length of the answer. */
  popwing_call(): number;
  popwing_answer(): number;
}

function post(message: FromWorker): void {
  postMessage(message);
}

function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const native = (Uint8Array as { fromBase64?: (text: string) => Uint8Array<ArrayBuffer> }).fromBase64;
  if (native) return native(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

function compile(gzipped: string): Promise<WebAssembly.Module> {
  const stream = new Blob([bytesOf(gzipped)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(
    new Response(stream, { headers: { "content-type": "application/wasm" } }),
  );
}

async function load(core: string | WebAssembly.Module): Promise<Exports> {
  const module = typeof core === "string" ? await compile(core) : core;
  const imports: Record<string, Record<string, () => number>> = { popwing: { now: () => performance.now() } };
  // A dependency links a source of random numbers, which the core never calls.
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    imports[from] ??= {};
    imports[from][name] ??= () => {
      throw new Error(`the core called ${name}`);
    };
  }
  const instance = await WebAssembly.instantiate(module, imports);
  post({ type: "loaded", module });
  return instance.exports as unknown as Exports;
}

function call(core: Exports, request: string): string {
  const bytes = new TextEncoder().encode(request);
  const address = core.popwing_request(bytes.length) >>> 0;
  new Uint8Array(core.memory.buffer, address, bytes.length).set(bytes);
  const length = core.popwing_call() >>> 0;
  const answer = core.popwing_answer() >>> 0;
  return new TextDecoder().decode(new Uint8Array(core.memory.buffer, answer, length));
}

let loading: Promise<Exports> | undefined;

self.onmessage = async ({ data }: MessageEvent<ToWorker>): Promise<void> => {
  try {
    if (data.type === "load") loading = load(data.core);
    const core = await loading;
    if (core && data.type === "call") post({ type: "answer", answer: call(core, data.request) });
  } catch (error) {
    post({ type: "trap", reason: String(error) });
  }
};

// Texts that `build.mjs` puts in.

declare const WORKER_TEXT: string;
declare const TUTORIAL_TEXT: string;
declare const PYTHON_TEXT: string;

// The part of the page that the first picture does not need. It is bundled apart, and packed.

export { markdown } from "../panels/markdown";
export { Editor } from "./editor";

//! Nothing passes it.
const GLYPH = "#";
const COLOR = "#6f7b96";
const SPRITE = ["+++-", "###-", "+-++", "#-##"];

// The page's own limits, as listed in docs/studio.md. Those of scripts, levels and packs are the core's.

export const MB = 1024 * 1024;

/** Bytes in a file that is opened or dropped. */
export const OPENED_BYTES = 80 * MB;
/** Characters in the `#` part of a link. */
export const LINK_LENGTH = 100_000;
/** Bytes that a link may unpack to. */
export const LINK_BYTES = 4 * MB;
/** Characters in the name of a project. */
export const NAME_LENGTH = 50;

/** Pixels along a side of a sprite that the painter shows. */
export const SPRITE_SIDE = 32;
/** Cells along a side of a level that the painter shows. */
export const GRID_SIDE = 50;

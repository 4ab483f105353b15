const SPRITE = [
    ".##."
    "####",
];

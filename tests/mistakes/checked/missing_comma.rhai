const SPRITE = [
    ".##."
    "####",
];

//= error: a comma is missing between these items
//=  --> drill.rhai:2:11
//=   |
//= 2 |     ".##."
//=   |           ^ add `,`

// Line icons on a grid of 24, and the buttons that carry them.

import { type Child, h } from "./dom";

const PATHS = {
  back: "M15 6l-6 6 6 6",
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1zv14",
  brush: "M20 4l-9 9M11 13c-3-1-5 1-5 3s-1 3-3 3c4 3 11 1 8-6z",
  bulb: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  check: "M5 13l4 4 10-10",
  close: "M6 6l12 12M18 6L6 18",
  code: "M8 7l-5 5 5 5M16 7l5 5-5 5",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  file: "M6 3h8l5 5v13H6zM14 3v5h5",
  first: "M6 6v12M18 6l-6 6 6 6",
  flag: "M6 21V4h12l-3 4 3 4H6",
  folder: "M3 6h6l2 2h10v11H3z",
  forward: "M9 6l6 6-6 6",
  help: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-1 .5-1 1-1 1.7M12 17v.01",
  last: "M18 6v12M6 6l6 6-6 6",
  link: "M10 14l4-4M11 6l1-1a4.5 4.5 0 0 1 7 7l-1 1M13 18l-1 1a4.5 4.5 0 0 1-7-7l1-1",
  lock: "M6 11h12v9H6zM8 11V8a4 4 0 0 1 8 0v3",
  muted: "M4 9v6h4l5 4V5L8 9zM17 9l5 6M22 9l-5 6",
  open: "M12 16V5M7 9l5-5 5 5M5 20h14",
  pause: "M8 5v14M16 5v14",
  pen: "M4 20l1-4L16 5l3 3L8 19z",
  play: "M7 4l13 8-13 8z",
  plus: "M12 5v14M5 12h14",
  repeat: "M4 11V7h15l-3-3M20 13v4H5l3 3",
  restart: "M20 12a8 8 0 1 1-3-6.2L20 9M20 4v5h-5",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5L21 21",
  share: "M14 5l7 7-7 7v-4c-5 0-8 1-11 5 1-7 4-11 11-11z",
  sound: "M4 9v6h4l5 4V5L8 9zM16 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
  steps: "M3 20h6v-5h6v-5h6V4",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  undo: "M9 5L4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  warning: "M12 4l10 16H2zM12 10v4M12 17v.01",
};

export type IconName = keyof typeof PATHS;

const SVG = "http://www.w3.org/2000/svg";

export function icon(name: IconName): SVGElement {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return svg;
}

interface Style {
  icon?: IconName;
  /** `bare` shows the icon alone; `shy` drops its label where there is little room. */
  look?: "primary" | "quiet" | "bare" | "shy" | "link";
  title?: string;
}

export function button(label: string, onclick: () => void, style: Style = {}): HTMLButtonElement {
  const { look, title } = style;
  const mayHide = look === "bare" || look === "shy";
  return h(
    look ? `button.${look}` : "button",
    {
      type: "button",
      onclick,
      title: title ?? (mayHide ? label : null),
      "aria-label": mayHide ? label : null,
    },
    style.icon && icon(style.icon),
    look !== "bare" && h("span", {}, label),
  );
}

/** A large button with a line of explanation. */
export function choice(name: IconName, title: string, about: Child, onclick: () => void): HTMLButtonElement {
  const words = h("span", {}, h("strong", {}, title), " ", h("small", {}, about));
  return h("button.choice", { type: "button", onclick }, icon(name), words);
}

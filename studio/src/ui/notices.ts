// Short messages over a corner of the page. Trouble stays until it is dismissed.

import { causeOf, h, prose } from "./dom";
import { button, icon } from "./icons";

const SHOWN_MS = 9000;
const MOST_SHOWN = 3;

export const notices = h("div.notices", { role: "log", "aria-label": "Notices" });

export type Offer = [label: string, act: () => void];

function show(tone: "news" | "trouble", text: string, offers: Offer[]): HTMLElement {
  for (const old of [...notices.children]) if (old.getAttribute("data-text") === text) old.remove();
  const close = () => notice.remove();
  const notice = h(
    `div.notice.${tone}`,
    { "data-text": text, role: tone === "trouble" ? "alert" : null },
    icon(tone === "news" ? "check" : "warning"),
    h("p", {}, prose(text)),
    offers.map(([label, act]) =>
      button(label, () => {
        close();
        act();
      }),
    ),
    button("Dismiss", close, { icon: "close", look: "bare" }),
  );
  notices.append(notice);
  if (notices.children.length > MOST_SHOWN) notices.firstElementChild?.remove();
  return notice;
}

export function tell(text: string, ...offers: Offer[]): void {
  const notice = show("news", text, offers);
  if (offers.length === 0) setTimeout(() => notice.remove(), SHOWN_MS);
}

export function warn(trouble: unknown, ...offers: Offer[]): void {
  show("trouble", causeOf(trouble), offers);
}

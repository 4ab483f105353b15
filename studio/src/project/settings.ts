// Small things that are remembered beside the projects. Losing one costs no work, so failures pass quietly.

import { FORMAT, readVersioned } from "./project";

/** `localStorage` is for every tab, and `sessionStorage` for this one. */
type Area = "localStorage" | "sessionStorage";

/** What storage has refused. */
const refused = new Map<string, unknown>();

export function recall(name: string, area: Area = "localStorage"): unknown {
  if (refused.has(name)) return refused.get(name);
  try {
    return readVersioned(window[area].getItem(`popwing:${name}`) ?? "").value;
  } catch {
    return undefined;
  }
}

export function remember(name: string, value: unknown, area: Area = "localStorage"): void {
  try {
    if (value === undefined) window[area].removeItem(`popwing:${name}`);
    else window[area].setItem(`popwing:${name}`, JSON.stringify({ version: FORMAT, value }));
    refused.delete(name);
  } catch {
    refused.set(name, value);
  }
}

// Builds elements. Text is only ever set as text, so nothing in a project can become markup.

export type Child = Node | string | number | false | null | undefined | Child[];
type Listeners = { [E in keyof HTMLElementEventMap as `on${E}`]?: (event: HTMLElementEventMap[E]) => void };
type Attributes = Listeners & Record<string, unknown>;
type Tag = keyof HTMLElementTagNameMap;

function nodes(child: Child): (Node | string)[] {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child === null || child === undefined) return [];
  return [typeof child === "number" ? String(child) : child];
}

/** `h("p.note.wide", { title }, "text")`: a tag with its classes, attributes and children. */
export function h<T extends Tag>(
  selector: T | `${T}.${string}`,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[T] {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag as T);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value as EventListener);
    else setAttribute(element, name, value);
  }
  for (const node of nodes(children)) element.append(node);
  return element;
}

export function setAttribute(element: Element, name: string, value: unknown): void {
  const isSwitch = typeof value === "boolean" && !name.startsWith("aria-");
  if (value === undefined || value === null) element.removeAttribute(name);
  else if (isSwitch) element.toggleAttribute(name, value);
  else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren();
  for (const node of nodes(children)) element.append(node);
}

const drawn = new WeakMap<Element, string>();

/** Builds an element's children again only if `data` has changed, so focus and clicks are never lost. */
export function redraw(element: Element, data: unknown, build: () => Child): boolean {
  const key = JSON.stringify(data) ?? "";
  if (drawn.get(element) === key) return false;
  drawn.set(element, key);
  const focusable = () => [...element.querySelectorAll<HTMLElement>("button, summary, input")];
  const focused = focusable().indexOf(document.activeElement as HTMLElement);
  fill(element, build());
  if (focused >= 0) (focusable()[focused] ?? focusable().at(-1))?.focus({ preventScroll: true });
  return true;
}

/** Text in which `backticks` mark code, as the core's messages do. */
export function prose(text: string): Child {
  const parts = text.split("`");
  return parts.length % 2 ? parts.map((part, index) => (index % 2 ? h("code", {}, part) : part)) : text;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function withArticle(noun: string): string {
  return `${/^[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

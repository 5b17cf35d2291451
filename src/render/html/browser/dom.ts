import type { Phrase } from "../../content/phrase.js";

export type Child = Node | string | false | undefined;

/** The value that `renderPage` embedded. */
export function pageData<T>(): T {
  return JSON.parse(document.getElementById("data")?.textContent ?? "null");
}

/** Strings become text nodes, so nothing is ever parsed as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const created = Object.assign(document.createElement(tag), properties);
  fill(created, children);
  return created;
}

export function fill(parent: Element, children: readonly Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

export function linked(content: Node | string, href?: string): Node | string {
  return href ? element("a", { href }, content) : content;
}

export function phraseNodes(phrase: Phrase): Child[] {
  return phrase.map(({ text, code, href }) => linked(code ? element("code", {}, text) : text, href));
}

export function searchBox(label: string, onSearch: (matches: (text: string) => boolean) => void): HTMLInputElement {
  const input = element("input", { type: "search", placeholder: label, ariaLabel: label });
  input.addEventListener("input", () => {
    const words = input.value.toLowerCase().split(/\s+/);
    onSearch((text) => words.every((word) => text.toLowerCase().includes(word)));
  });
  return input;
}

const SHORT_NAME = 24;

/** Lets a long name or path wrap between its parts, and not inside a word or a line's number. */
export function breakable(text: string): (string | HTMLElement)[] {
  const parts = text.length > SHORT_NAME ? text.split(/(?<=[a-z\d][/._])/i) : [text];
  return parts.flatMap((part, index) => (index === 0 ? part : [element("wbr", {}), part]));
}

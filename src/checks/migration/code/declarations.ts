import type { Outline } from "../../../languages/outline.js";

/** What a file declares outside its functions, by name. Members of classes and of exported objects count. */
export function declarationsOf(outline: Outline, found = new Map<string, Outline>()): Map<string, Outline> {
  const declare = (name: string, value: Outline): void => {
    const isShorthand = value.kind === "name" && value.name === name;
    // Overloads, and classes with methods of the same name, must not hide each other.
    let key = name;
    while (found.has(key)) key += "'";
    if (!isShorthand) found.set(key, value);
  };
  if (outline.kind === "group") for (const item of outline.items) declarationsOf(item, found);
  else if (outline.kind === "record") for (const [name, value] of outline.fields) declare(name, value);
  else if (outline.kind === "binding") {
    const { name, value } = outline;
    if (value.kind === "group" || (value.kind === "record" && (name === "exports" || value.fields.has("up")))) {
      declarationsOf(value, found);
    } else declare(name, value);
  } else if (outline.kind === "call" || outline.kind === "loop") declare("", outline);
  return found;
}

/** The name by which the file's own declarations are reached: `helper` for `this.helper`. */
export function ownName(name: string): string {
  return name.replace(/^(?:\$?this|self|cls|exports|Migration)\./, "");
}

export const isOwnReceiver = (receiver: Outline | undefined): boolean =>
  !receiver || (receiver.kind === "name" && ownName(`${receiver.name}.`) === "");

/** The names that the outline refers to. */
export function namesUsedIn(outline: Outline, used = new Set<string>()): Set<string> {
  if (outline.kind === "name") used.add(ownName(outline.name));
  if (outline.kind === "call" && isOwnReceiver(outline.receiver)) used.add(outline.name);
  for (const part of partsOf(outline)) namesUsedIn(part, used);
  return used;
}

function partsOf(outline: Outline): Outline[] {
  switch (outline.kind) {
    case "text":
      return outline.parts.filter((part) => typeof part !== "string");
    case "name":
      return [];
    case "list":
    case "group":
      return outline.items;
    case "record":
      return [...outline.fields.values()];
    case "call":
      return [...(outline.receiver ? [outline.receiver] : []), ...outline.positional, ...outline.named.values()];
    case "function":
      return outline.body;
    case "binding":
      return [outline.value];
    case "loop":
      return [outline.over, ...outline.body];
  }
}

const WAY_DOWN = /^(?:down|downgrade|rollback|undo|reverse|backwards?|revert)$/;

/** Whether a function, field or argument of this name undoes the migration: `down`, `downAddBio`, `reverse_sql`. */
export function isWayDown(name: string): boolean {
  const words = name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g)?.map((word) => word.toLowerCase()) ?? [];
  return words[0] !== "up" && [words[0], words.at(-1)].some((word) => WAY_DOWN.test(word ?? ""));
}

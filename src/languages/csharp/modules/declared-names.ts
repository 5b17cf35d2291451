import type { Declaration } from "../../modules.js";
import { inNamespace } from "../../toolkit/modules/namespaces.js";

/** The name under which an extension method is listed, apart from the types. */
export function extensionKey(method: string): string {
  return `<extension ${method}>`;
}

/** Listed for a file with `extension` blocks, whose methods look like any others. */
export const EXTENSION_BLOCK = "<extension>";

/** Listed for a file with a `global using`. */
export const GLOBAL_USING = "<global using>";

// One pass over each file, for what may be declared where. A match in a comment only costs a parse.
const DECLARES = new RegExp(
  [
    String.raw`\bnamespace\s+(?<namespace>[^\s;{/]+)(?=\s*[;{/#])`,
    String.raw`\b(?:class|struct|interface|enum|record)(?=\s+(?<type>[^\s<(:;{,]+)\s*(?<generics><[^<>]{1,300}>)?)`,
    String.raw`\bdelegate(?=\s(?<delegate>[^;{}=/]{1,300}?\w\s*(?:<[^<>()]{1,300}>\s*)?)\()`,
    String.raw`\b(?<extension>this(?<=[(\]]\s*(?:ref\s+|in\s+)?this)(?=\s+[\w(])|extension(?=\s*[(<]))`,
    String.raw`\b(?<global>global\s+using)\b`,
  ].join("|"),
  "g",
);

const NAME_BEFORE_PARAMETERS = /([\p{L}\p{N}_]{1,200})\s*(<[^<>()]*>\s*)?$/u;

const LOOK_BACK = 400;

interface OpenNamespace {
  column: number;
  name: string;
}

export function scanDeclarations(text: string): Declaration[] {
  const open: OpenNamespace[] = [];
  return [...text.matchAll(DECLARES)].flatMap(({ groups = {}, index }): Declaration[] => {
    if (groups.namespace) enter(groups.namespace, text.slice(text.lastIndexOf("\n", index) + 1, index), open);
    const namespace = open.at(-1)?.name ?? "";
    if (groups.namespace) return [{ name: "", namespace }];
    if (groups.type) return [{ name: groups.type, namespace, arity: arityOf(groups.generics) }];
    if (groups.global) return [{ name: GLOBAL_USING, namespace }];
    if (groups.extension?.startsWith("extension")) return [{ name: EXTENSION_BLOCK, namespace }];
    const [, name, generics] = NAME_BEFORE_PARAMETERS.exec(groups.delegate ?? headerBefore(text, index)) ?? [];
    return name ? [{ name: groups.delegate ? name : extensionKey(name), namespace, arity: arityOf(generics) }] : [];
  });
}

/** A namespace that starts further right than the last one is nested in it. */
function enter(written: string, margin: string, open: OpenNamespace[]): void {
  if (/\/\/|\*|"/.test(margin)) return;
  while ((open.at(-1)?.column ?? -1) >= margin.length) open.pop();
  open.push({ column: margin.length, name: inNamespace(open.at(-1)?.name ?? "", written) });
}

/** What stands before the parameter list that holds the offset. */
function headerBefore(text: string, offset: number): string {
  const before = text.slice(Math.max(0, offset - LOOK_BACK), offset).replace(/\[[^[\]]*\]/g, "");
  return before.slice(0, Math.max(0, before.lastIndexOf("(")));
}

function arityOf(generics: string | undefined): number {
  return generics?.split(",").length ?? 0;
}

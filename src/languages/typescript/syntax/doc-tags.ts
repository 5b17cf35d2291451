import { parseExpression } from "@babel/parser";
import type * as t from "@babel/types";

export interface DocTag {
  kind: "param" | "return" | "type" | "typedef";
  type: string;
  /** The word after the type. */
  name: string;
}

export interface DocImport {
  local: string;
  /** Undefined for the default export. */
  imported: string | undefined;
  specifier: string;
}

// Braces nest two deep at most, which leaves out only large object types.
const TAG = /@(param|return|type|typedef)s?\s+\{((?:[^{}]|\{[^{}]{0,300}\}){1,300})\}[ \t]*\[?([\w$.]*)/g;
const IMPORT = /@import\s+(?:\{([^{}]{1,1000})\}|([\w$]+))\s+from\s+["']([^"'\n]{1,300})["']/g;

// Only a name with a capital can be a class, and `Object` and `Function` say nothing.
const TELLING_NAME = /\b(?!(?:Object|Function|String|Number|Boolean)\b)[A-Z]|\bimport\(|\btypeof\b/;

export function tagsIn(comment: string): DocTag[] {
  return Array.from(comment.matchAll(TAG), ([, kind, type = "", name = ""]) => ({
    kind: kind as DocTag["kind"],
    type,
    name,
  }));
}

export function importsIn(comment: string): DocImport[] {
  return [...comment.matchAll(IMPORT)].flatMap(([, list, local, specifier = ""]): DocImport[] => {
    if (local) return [{ local, imported: undefined, specifier }];
    const items = (list ?? "").split(",").map((item) => item.match(/[\w$]+/g) ?? []);
    return items.map((words) => ({ local: words.at(-1) ?? "", imported: words[0], specifier }));
  });
}

/** Undefined for a type that says nothing of use, or that is not TypeScript once Closure's marks are gone. */
export function parseDocType(text: string): t.TSType | undefined {
  if (!TELLING_NAME.test(text)) return undefined;
  const plain = text
    .replace(/\n[ \t]*\*|(?<![\w\]])[?!]|[=?]$/g, " ")
    .replaceAll(".<", "<")
    .replaceAll("*", "any");
  try {
    const node = parseExpression(`0 as ${plain.replace(/^\.\.\.(.*)/s, "($1)[]")}`, { plugins: ["typescript"] });
    return node.type === "TSAsExpression" ? node.typeAnnotation : undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

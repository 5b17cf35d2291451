import type { Declaration } from "../modules.js";
import { maskLiterals } from "./syntax/literals.js";

const PACKAGE = /^[ \t]*package\s+([^\s;]+)/m;

// The name of a function or property is the last before its brackets, type or value, past any receiver.
const TOKEN =
  /[{}()]|\b(?:class|interface|object|typealias)\s+`?([\p{L}\p{N}_]+)|\b(?:fun\b(?!\s+interface\b)(?=[^={]{0,300}?([\p{L}\p{N}_]+)`?\s*\()|va[lr]\b(?=(?:\s*<[^={]{0,200}?>\s)?[^:={\n]{0,200}?([\p{L}\p{N}_]+)`?\s*(?:[:=\n]|\bby\b|\bget\b)))/gu;

/** The file's package, and then the names at its top level. */
export function scanDeclarations(text: string): Declaration[] {
  const { masked } = maskLiterals(text);
  const namespace = PACKAGE.exec(masked)?.[1]?.replaceAll("`", "") ?? "";
  const names = new Set([""]);
  let depth = 0;
  for (const [token, type, callable, property] of masked.matchAll(TOKEN)) {
    if (token.length === 1) depth += "{(".includes(token) ? 1 : -1;
    else if (depth <= 0) names.add(type ?? callable ?? property ?? "");
  }
  return [...names].map((name) => ({ name, namespace }));
}

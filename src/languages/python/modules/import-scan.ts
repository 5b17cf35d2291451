import { remember } from "../../../model/collections.js";
import { SETTINGS } from "../frameworks/django.js";
import { FIXTURES, submodule } from "./specifiers.js";

// The names run to the closing bracket, comments aside, or to the end of the statement. Those in brackets
// are only looked ahead at, so that an unclosed example in a docstring hides no import below it.
const IMPORT =
  /(?:^|[;:])[ \t]*(?:from\b((?:[\p{L}\p{N}_. \t]|\\\n){1,300}?))?\bimport\b(?:[ \t]|\\\n)*(?:(?=\(((?:[^()#]+|#.*)*))|((?:[^\n;:#\\]+|\\\n)*))/gmu;

const ATTRIBUTE_CHAIN = /(?<![\w.])(\w+)((?:\.\w+)+)/g;

// Django imports what its settings name: `"desk.middleware.Audit"`.
const DOTTED_STRING = /["']([\w.]+)\.\w+["']/g;

const ASKS_FOR_FIXTURES = /def\s+test|fixture/;

/** Every module that the text imports, or reaches as an attribute of a package that it imports. */
export function scanImports(text: string): string[] {
  const specifiers = new Set<string>(ASKS_FOR_FIXTURES.test(text) ? [FIXTURES] : []);
  const bound = new Map<string, string[]>();
  for (const [, source, bracketed, plain = ""] of text.matchAll(IMPORT)) {
    const from = source?.replace(/[\s\\]/g, "");
    if (from) specifiers.add(from);
    for (const entry of (bracketed ?? plain).replace(/#.*|\\/g, "").split(",")) {
      const [path = "", , alias] = entry.trim().split(/\s+/);
      const [top = path] = path.split(".", 1);
      if (path === "" || path === "*") continue;
      const specifier = from ? submodule(from, path) : path;
      specifiers.add(specifier).add(from ?? top);
      remember(bound, alias ?? top, () => []).push(from || alias ? specifier : top);
    }
  }
  for (const [, head = "", tail = ""] of text.matchAll(ATTRIBUTE_CHAIN)) {
    for (let specifier of bound.get(head) ?? []) {
      for (const name of tail.split(".", 8).slice(1)) {
        specifier = submodule(specifier, name);
        specifiers.add(specifier);
      }
    }
  }
  if (SETTINGS.test(text)) for (const [, module = ""] of text.matchAll(DOTTED_STRING)) specifiers.add(module);
  return [...specifiers];
}

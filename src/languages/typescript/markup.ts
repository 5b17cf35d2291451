import { DEFAULT_EXPORT } from "../expression.js";
import type { Span } from "../facts.js";
import type { Extractor } from "./extractor.js";

// Where markup holds code: a tag's name, an expression in braces, and the value of a Vue directive.
const CODE = /<[A-Za-z][\w-]*|\{[^{}]{1,2000}[{}]|\s(?:[:@#]|v-)[^\s="<>]{0,100}="[^"]{0,2000}"/g;
const NAME = /(?<![\w$.'-])[A-Za-z_$][\w$]*(?![\w$'])/g;

/** Makes a component's markup its default export, and a user of the names that its scripts declare. */
export function readMarkup(x: Extractor): void {
  const { facts, file } = x;
  const templates = file.markup.map(({ start, end }) => {
    const style = file.text.slice(start, end).indexOf("<style");
    return { start, end, codeEnd: style < 0 ? end : start + style };
  });
  const { start, end } = templates.reduce((a, b) => (b.codeEnd - b.start > a.codeEnd - a.start ? b : a));
  const hasDefault = [...facts.definitions, ...facts.bindings].some(({ name }) => name === DEFAULT_EXPORT);
  if (!hasDefault) x.define({ name: DEFAULT_EXPORT, kind: "variable", exported: true, start, end });
  for (const template of templates) readNames(x, { start: template.start, end: template.codeEnd });
}

function readNames(x: Extractor, { start, end }: Span): void {
  const use = (kind: "call" | "reference", name: string, offset: number): void => {
    if (x.declarations.isDeclared(name)) x.refer(kind, x.name(name, { namespace: undefined }), offset);
  };
  for (const { 0: code, index } of x.file.text.slice(start, end).matchAll(CODE)) {
    if (code.startsWith("<")) {
      if (/[A-Z-]/.test(code)) use("call", pascalCase(code.slice(1)), start + index + 1);
      continue;
    }
    const skipped = code.startsWith("{") ? 0 : code.indexOf('"');
    for (const { 0: name, index: at } of code.matchAll(NAME)) {
      if (at > skipped) use(code[at + name.length] === "(" ? "call" : "reference", name, start + index + at);
    }
  }
}

function pascalCase(tag: string): string {
  return tag.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());
}

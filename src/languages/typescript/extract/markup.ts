import { DEFAULT_EXPORT, definition, type Expr, offered } from "../../expression.js";
import type { Span } from "../../facts.js";
import { TemplateExpressions } from "../../toolkit/templates/expressions.js";
import { blanked } from "../../toolkit/templates/markup.js";
import { componentTag, pascalCase } from "../frameworks/component-names.js";
import { readSvelteCode } from "../frameworks/svelte.js";
import { OPTION_GROUPS, readVueCode } from "../frameworks/vue.js";
import { withoutStyles } from "../syntax/component.js";
import { itemOf } from "../values/values.js";
import type { Extractor } from "./extractor.js";

const TAG = /<([A-Za-z][\w-]*)/g;
const TOP_LEVEL = { namespace: undefined };

/**
 * Makes a Vue or Svelte component its file's default export: the markup and the statements of its scripts,
 * without the styles after them. It uses what the markup names.
 */
export function readMarkup(x: Extractor): void {
  const { facts, file } = x;
  const text = blanked(file.text, file.markupComments);
  const parts = file.markup.flatMap((span) => withoutStyles(text, span));
  const options = optionsOf(x);
  const expressions = new TemplateExpressions(text, facts, {
    root: (name) => options.get(name) ?? x.name(storeOf(name, x), TOP_LEVEL),
    itemOf,
  });
  for (const part of parts) {
    readTags(x, text, part);
    (file.isSvelte ? readSvelteCode : readVueCode)(text, part, expressions);
  }
  const end = parts.findLast((part) => text.slice(part.start, part.end).trim() !== "")?.end ?? text.length;
  const whole = { start: 0, end, bodyStart: undefined };
  const written = facts.definitions.find(({ name, parent }) => name === DEFAULT_EXPORT && parent === undefined);
  if (written) Object.assign(written, whole);
  else x.define({ name: DEFAULT_EXPORT, kind: "variable", exported: true, exportOnly: true, ...whole });
}

/** A component that the script does not import may have been registered for the whole application. */
function readTags(x: Extractor, text: string, { start, end }: Span): void {
  for (const { 1: tag = "", index } of text.slice(start, end).matchAll(TAG)) {
    if (!/[A-Z-]/.test(tag)) continue;
    const name = pascalCase(tag);
    const target = x.declarations.isDeclared(name) ? x.name(name, TOP_LEVEL) : offered(componentTag(name));
    x.refer("call", target, start + index + 1);
  }
}

/** The methods and computed properties of `export default { … }`, by name. */
function optionsOf({ facts: { definitions } }: Extractor): Map<string, Expr> {
  const entries = definitions.flatMap(({ name, parent }, index): [string, Expr][] => {
    const group = definitions[parent ?? -1];
    const isOption = group && OPTION_GROUPS.has(group.name) && definitions[group.parent ?? -1]?.name === DEFAULT_EXPORT;
    return isOption ? [[name, definition(index)]] : [];
  });
  return new Map(entries);
}

/** Svelte reads the store `cart` as `$cart`. */
function storeOf(name: string, x: Extractor): string {
  return x.file.isSvelte && name.startsWith("$") && x.declarations.isDeclared(name.slice(1)) ? name.slice(1) : name;
}

import { type Expr, instance, member, moduleOf } from "../../expression.js";
import type { Facts, Span } from "../../facts.js";
import type { Frontend } from "../../frontend.js";
import type { Offer, Project } from "../../modules.js";
import { afterBrackets } from "../../toolkit/templates/expressions.js";
import { blanked, commentsIn, fileNameOf, markupTokens } from "../../toolkit/templates/markup.js";
import { ANY_NAMESPACE, typesOf } from "../modules/specifiers.js";
import { RAZOR_NAMES, readRazorMarkup } from "./razor-markup.js";

const CODE_BLOCK = /^[ \t]*@(?:code|functions)\s*\{/gm;
const DIRECTIVE =
  /^[ \t]*@(model|inject|inherits|implements|using|namespace|page|typeparam|addTagHelper)[ \t]+(?!\()(.*)$/gm;
const OPENING = "class _{";

/** A view or component is one class, named as its file is. Its `@code` blocks hold the members. */
export function razorReader(extract: Frontend["extract"]): Frontend["extract"] {
  return (source, path, options) => {
    const comments = commentsIn(source, ["@*", "*@"]);
    const text = blanked(source, comments);
    const blocks = [...text.matchAll(CODE_BLOCK)].map(({ 0: opening, index }) => {
      const start = index + opening.length;
      return { start, end: afterBrackets(text, start - 1) - 1 };
    });
    const directives = [...text.matchAll(DIRECTIVE)];
    const facts = extract(`${OPENING}${codeAlone(text, blocks, directives)}\n}`, path, options);
    shift(facts, -OPENING.length);
    const bases = basesOf(path, directives, facts);
    const whole = { name: fileNameOf(path), start: 0, end: text.length, bodyStart: 0 };
    Object.assign(facts.definitions[0] ?? {}, { ...whole, bases, open: true, internal: true });
    const usings = directives.flatMap(([, key, value = ""]) =>
      key === "using" ? [typesOf(value.replace(/[\s;]/g, ""))] : [],
    );
    for (const specifier of [...usings, ANY_NAMESPACE])
      facts.wildcards.push({ value: moduleOf(specifier), offset: 0, visible: "inside" });
    const markup = blanked(text, blocks);
    readRazorMarkup(
      markup.replace(DIRECTIVE, (line) => " ".repeat(line.length)),
      facts,
    );
    const inCode = facts.tokens?.filter(({ offset }) =>
      blocks.some(({ start, end }) => start <= offset && offset < end),
    );
    const tokens = inCode && [...inCode, ...markupTokens(markup, { start: 0, end: text.length })];
    const allComments = [...comments, ...(facts.comments ?? [])].sort((a, b) => a.start - b.start);
    // Its imports are not all known, so a type that is gone may now be a library's.
    return {
      ...facts,
      open: true,
      structure: undefined,
      comments: allComments,
      tokens: tokens?.sort((a, b) => a.offset - b.offset),
    };
  };
}

/** The members of the class, each at its true offset. `@model T` and `@inject T Name` become fields. */
function codeAlone(text: string, blocks: readonly Span[], directives: readonly RegExpExecArray[]): string {
  const fields = directives.flatMap(({ 0: line, 1: key, 2: value = "", index }) => {
    const declaration = value.replace(/[\s;]+$/, "");
    if (key === "inject") return [{ start: index + line.length - value.length, code: `${declaration};` }];
    return key === "model" ? [{ start: index, code: `${declaration} Model;` }] : [];
  });
  const parts = [...fields, ...blocks.map(({ start, end }) => ({ start, code: text.slice(start, end) }))];
  return parts.sort((a, b) => a.start - b.start).reduce((all, { start, code }) => all.padEnd(start) + code, "");
}

/** A component's other half, which is the partial class of its name, and then what it `@inherits`. */
function basesOf(path: string, directives: readonly RegExpExecArray[], { references }: Facts): Expr[] {
  const typeNamed = (name: string): Expr => member(moduleOf(ANY_NAMESPACE), name);
  const types = path.endsWith(".razor") ? [typeNamed(stemOf(path))] : [];
  for (const { 0: line, 1: key, index } of directives) {
    const base = key === "inherits" ? /(\w+)\s*(?:<|;|$)/.exec(line) : null;
    if (!base) continue;
    const target = typeNamed(base[1] ?? "");
    types.push(target);
    references.push({ kind: "inherit", target, offset: index + base.index });
  }
  return types.map((type) => instance(type));
}

function shift({ definitions, references, tokens = [], comments = [], unparsed = [] }: Facts, by: number): void {
  for (const span of [...definitions, ...comments, ...unparsed])
    Object.assign(span, { start: span.start + by, end: span.end + by });
  for (const definition of definitions) if (definition.bodyStart !== undefined) definition.bodyStart += by;
  for (const placed of [...references, ...tokens]) placed.offset += by;
  for (const token of tokens) if (token.local !== undefined) token.local += by;
}

function stemOf(path: string): string {
  return fileNameOf(path).replace(/\.\w+$/, "");
}

/** Components by their tags, and views by the names that partials and layouts go by. */
export function razorOffers({ templates }: Project): Offer[] {
  return templates.map((path) => {
    const stem = stemOf(path);
    const name = path.endsWith(".razor") ? RAZOR_NAMES.component(stem) : RAZOR_NAMES.view(stem);
    return { name, words: [stem], path, target: fileNameOf(path), scope: "" };
  });
}

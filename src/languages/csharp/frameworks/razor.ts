import { instance, member, moduleOf } from "../../expression.js";
import type { Definition, Facts, Span } from "../../facts.js";
import type { Frontend, Offer, Project } from "../../language.js";
import { afterBrackets } from "../../toolkit/templates/expressions.js";
import { blanked, commentsIn, fileNameOf, markupTokens } from "../../toolkit/templates/markup.js";
import { ANY_NAMESPACE, typesOf } from "../specifiers.js";
import { RAZOR_NAMES, readRazorMarkup } from "./razor-markup.js";

const CODE_BLOCK = /^[ \t]*@(?:code|functions)\s*\{/gm;
const DIRECTIVE =
  /^[ \t]*@(model|inject|inherits|implements|using|namespace|page|typeparam|attribute|addTagHelper)[ \t]+(?!\()(.*)$/gm;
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
    Object.assign(facts.definitions[0] ?? {}, classOf(path, text, directives));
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
    return { ...facts, comments: allComments, tokens: tokens?.sort((a, b) => a.offset - b.offset) };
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

/** A component's other half is the partial class of its name. */
function classOf(path: string, text: string, directives: readonly RegExpExecArray[]): Partial<Definition> {
  const inherited = directives.flatMap(([, key, value = ""]) =>
    key === "inherits" ? (/(\w+)\s*(?:<|;|$)/.exec(value)?.[1] ?? []) : [],
  );
  const name = fileNameOf(path);
  const names = [...(path.endsWith(".razor") ? [stemOf(path)] : []), ...inherited];
  const bases = names.map((base) => instance(member(moduleOf(ANY_NAMESPACE), base)));
  return { name, start: 0, end: text.length, bodyStart: 0, bases, open: true, internal: true };
}

function shift({ definitions, references, tokens = [], comments = [], unparsed = [] }: Facts, by: number): void {
  for (const span of [...definitions, ...comments, ...unparsed])
    Object.assign(span, { start: span.start + by, end: span.end + by });
  for (const definition of definitions) if (definition.bodyStart !== undefined) definition.bodyStart += by;
  for (const placed of [...references, ...tokens]) placed.offset += by;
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

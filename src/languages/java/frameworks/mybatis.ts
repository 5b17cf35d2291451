import { type Expr, instance, member, moduleOf, name } from "../../expression.js";
import type { Facts } from "../../facts.js";
import { groupSpan } from "../../toolkit/templates/expressions.js";
import { blanked, commentsIn, HTML_COMMENT, markupTokens, wholeTemplate } from "../../toolkit/templates/markup.js";

const MAPPER = /<mapper\s[^>]{0,2000}?\bnamespace\s*=\s*["']([\w.$]+)["']/d;
const ELEMENT =
  /<(select|insert|update|delete|sql|resultMap)\s(?:[^>]{0,2000}?\s)?id\s*=\s*["']([\w.$-]+)["'][^>]{0,2000}?(\/?)>/g;
const NAMES_AN_ELEMENT = /\s(?:refid|resultMap|select|extends)\s*=\s*["']([\w$-]+)["']/dg;
const NAMES_A_TYPE = /\s(?:resultType|parameterType|type|ofType|javaType|typeHandler)\s*=\s*["'](\w+(?:\.\w+)+)["']/dg;

/**
 * A mapper is read as a class that implements the interface of its namespace, with a method for each statement.
 * So a call of the interface's method dispatches to the statement. Fragments and result maps are its constants.
 */
export function extractMapper(source: string, path: string, { tokens }: { tokens: boolean }): Facts {
  const comments = commentsIn(source, HTML_COMMENT);
  const text = blanked(source, comments);
  const facts = wholeTemplate(text, path, comments);
  if (tokens) facts.tokens = markupTokens(text, { start: 0, end: text.length });
  const mapper = MAPPER.exec(text);
  if (!mapper) return facts;
  const namespace = mapper[1] ?? "";
  const type = { name: namespace.slice(namespace.lastIndexOf(".") + 1), bases: [instance(classNamed(namespace))] };
  facts.definitions = [{ ...type, kind: "class", start: 0, end: text.length }];
  facts.references.push({ kind: "type", target: classNamed(namespace), offset: groupSpan(mapper, 1)?.start ?? 0 });
  let done = 0;
  for (const { 0: opening, 1: tag, 2: id = "", 3: isEmpty, index: start } of text.matchAll(ELEMENT)) {
    if (start < done) continue;
    const last = isEmpty ? start + opening.length - 1 : text.indexOf(`</${tag}`, start);
    const closing = last < 0 ? last : text.indexOf(">", last);
    if (closing < 0) throw new SyntaxError(`the <${tag}> element \`${id}\` is never closed`);
    done = closing;
    const kind = tag === "sql" || tag === "resultMap" ? "variable" : "method";
    facts.definitions.push({ name: id, kind, parent: 0, start, end: closing + 1 });
  }
  for (const match of text.matchAll(NAMES_AN_ELEMENT))
    facts.references.push({
      kind: "reference",
      target: name(match[1] ?? "", 0),
      offset: groupSpan(match, 1)?.start ?? 0,
    });
  for (const match of text.matchAll(NAMES_A_TYPE))
    facts.references.push({
      kind: "type",
      target: classNamed(match[1] ?? ""),
      offset: groupSpan(match, 1)?.start ?? 0,
    });
  return facts;
}

function classNamed(fullName: string): Expr {
  const dot = fullName.lastIndexOf(".");
  return member(moduleOf(fullName.slice(0, Math.max(0, dot))), fullName.slice(dot + 1));
}

import { type Expr, ITEM_MEMBER, member, name, offered } from "../../expression.js";
import type { Facts, Span } from "../../facts.js";
import { afterBrackets, groupSpan, TemplateExpressions } from "../../toolkit/templates/expressions.js";

/** The names that references bear. `razorOffers` gives them their meaning. */
export const RAZOR_NAMES = {
  component: (tag: string) => `<${tag}>`,
  view: (view: string) => `<view ${view}>`,
};

// An `@` that follows no word, as it does in an address, or the value of a directive such as `@onclick`.
const CODE = /\s@(?:on\w+|bind[\w-]*|ref|key)(?::\w+)?="(?!@)([^"]*)"|(?<![\w@])@(?=[\w({])|\belse\s+(?=if\s*\()/dg;
const START = /(?:await\s+|attribute\s+)?(?:(?:if|for|foreach|while|switch|using|lock)\s*(?=\()|\w*)/y;
const NEXT_NAME = /[?!]?\.[A-Za-z_]\w*/y;
const LOOP = /^foreach\s*\(\s*[\w.<>?]+\s+(\w+)\s+in\s/;
const COMPONENT = /<(?:[A-Z]\w*\.)*([A-Z]\w*)(?=[\s/>])/dg;
// A component's parameter that is given a bare name takes it as code: `OnValidSubmit="Save"`.
const PARAMETER = /\sOn[A-Z]\w*="(\w+)"/dg;
// A tag helper's attribute that names a property of the model.
const MODEL_PROPERTY = /\sasp-(?:validation-)?for="(\w[\w.[\]]*)"/dg;
const VIEW = /(?:<partial\s[^>]*?name=|Partial(?:Async)?\(\s*|\bLayout\s*=\s*)"(?:[^"]*\/)?(\w+)(?:\.cshtml)?"/dg;

/** Reads what the markup names. Its bare names are looked up in the first definition, which is the view's class. */
export function readRazorMarkup(text: string, facts: Facts): void {
  const itemOf = (list: Expr): Expr => member(list, ITEM_MEMBER);
  const ofModel = new TemplateExpressions(text, facts, { root: (word) => member(name("Model", 0), word), itemOf });
  for (const match of text.matchAll(MODEL_PROPERTY)) ofModel.read(groupSpan(match, 1) as Span);
  const expressions = new TemplateExpressions(text, facts, {
    root: (word) => name(word, 0),
    itemOf,
  });
  let done = 0;
  for (const match of text.matchAll(CODE)) {
    if (match.index < done) continue;
    const span = groupSpan(match, 1) ?? codeAt(text, match.index + match[0].length);
    const loop = LOOP.exec(text.slice(span.start, span.end));
    if (loop) expressions.loop(loop[1] ?? "", { start: span.start + loop[0].length, end: span.end - 1 });
    else expressions.read(span);
    done = span.end;
  }
  for (const match of text.matchAll(PARAMETER)) expressions.read(groupSpan(match, 1) as Span);
  for (const [pattern, nameOf] of [
    [COMPONENT, RAZOR_NAMES.component],
    [VIEW, RAZOR_NAMES.view],
  ] as const) {
    for (const match of text.matchAll(pattern)) {
      const offset = groupSpan(match, 1)?.start ?? 0;
      facts.references.push({ kind: "call", target: offered(nameOf(match[1] ?? "")), offset });
    }
  }
}

/** After an `@`: a block, a statement's header, or a chain of names and brackets. */
function codeAt(text: string, start: number): Span {
  if (text[start] === "{") return { start, end: afterBrackets(text, start) };
  START.lastIndex = start;
  let end = start + (START.exec(text)?.[0].length ?? 0);
  for (;;) {
    NEXT_NAME.lastIndex = end;
    if (text[end] === "(" || text[end] === "[") end = afterBrackets(text, end);
    else if (NEXT_NAME.test(text)) end = NEXT_NAME.lastIndex;
    else return { start, end };
  }
}

import { builtin, type Expr, first, instance, lastName, OUTSIDE, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { anyOf } from "../../toolkit/walk/rules.js";
import { returning, type Walker } from "../../toolkit/walk/walker.js";
import { ITERATORS } from "../prelude.js";
import { className, referToClass } from "./names.js";

const SCALAR = /^(?:null|void|never|bool|boolean|true|false|int|integer|float|double|string|resource|\w+-[\w-]+)$/i;
const ANYTHING = /^(?:mixed|object|callable|array|iterable|list|\W.*|\d+|)$/i;
const LIST = /^(?:non-empty-)?(?:array|iterable|list)$/;
const KEYED = /(?:^|\\)(?:Lazy|Array|Eloquent)?Collection$|Paginator$/;
const DOC_STEP = /\$this\b|[\w\\-]+|\[\]|\S/g;
const CLOSING: Readonly<Record<string, string>> = { "<": ">", "(": ")", "{": "}" };

export function arrayOf(item: Expr): Expr {
  return builtin("__Array", item);
}

/** A value of all these types at once. */
export function allOf(types: Expr[]): Expr {
  return { op: "record", fields: new Map(), rest: types };
}

/** A declared type. The doc comment's comes first, since it can say more: `array` may be `Order[]`. */
export function readType(node: SyntaxNode | undefined, walker: Walker, documented?: Expr): Expr | undefined {
  if (!node) return documented;
  const declared = declaredType(node, walker);
  if (!documented) return declared;
  // Nothing checks a comment, so one that names another class may be out of date.
  const areClasses = documented.op === "instance" && declared.op === "instance";
  const differ = areClasses && lastName(documented, []) !== lastName(declared, []);
  return differ ? allOf([documented, declared]) : first(documented, declared);
}

function declaredType(node: SyntaxNode, walker: Walker): Expr {
  const parts = node.namedChildren;
  if (node.type === "named_type" && parts[0]) referToClass(parts[0], "type", walker);
  if (node.type === "named_type" || parts.length === 0) return namedType(node.text, [], walker);
  const types = parts.map((part) => declaredType(part, walker));
  return node.type === "intersection_type" ? allOf(types) : anyOf(types);
}

/** The prelude's containers take only the type of their values, which PHPDoc writes after that of the keys. */
function namedType(written: string, typeArguments: Expr[], walker: Walker): Expr {
  const last = typeArguments.at(-1);
  const isOwnType = /^(?:static|\$this)$/i.test(written) || (written === "self" && walker.scope.find("trait"));
  if (isOwnType) return { op: "self", declared: walker.self };
  if (last && LIST.test(written)) return arrayOf(last);
  if (last && written === "class-string") return { op: "classOf", of: last };
  if (SCALAR.test(written)) return OUTSIDE;
  if (ANYTHING.test(written.replace(/^\\/, ""))) return UNKNOWN;
  const type = className(written, walker);
  const values = typeArguments.slice(0, 2).slice(-1);
  const isGlobal = type.op === "member" && type.of.op === "module" && type.of.specifier === "";
  if (last && isGlobal && ITERATORS.has(type.name)) return builtin(type.name, ...values);
  return walker.localType(written) ?? instance(type, KEYED.test(written) ? values : typeArguments);
}

/** Reads the PHPDoc type that a text starts with, and gives what follows it. */
export function documentedType(text: string, walker: Walker): { type: Expr; following: string[] } {
  const steps = (text.slice(0, 1000).match(DOC_STEP) ?? []).reverse();
  const take = (step: string): boolean => steps.at(-1) === step && steps.pop() !== undefined;
  const listIn = (opening: string): Expr[] => {
    const items: Expr[] = [];
    if (take(opening)) while (steps.length > 0 && !take(CLOSING[opening] ?? "")) if (!take(",")) items.push(either());
    return items;
  };
  const single = (): Expr => {
    take("?");
    const written = steps.at(-1) === "(" ? "" : (steps.pop() ?? "");
    let type = written === "" ? anyOf(listIn("(")) : namedType(written, listIn("<"), walker);
    if (/^(?:callable|\\?Closure)$/.test(written)) {
      const parameters = listIn("(");
      type = returning(take(":") ? single() : UNKNOWN, parameters);
    } else listIn("{");
    while (take("[]")) type = arrayOf(type);
    return type;
  };
  const either = (): Expr => {
    const options = [single()];
    while (take("|") || take("&")) options.push(single());
    return anyOf(options);
  };
  return { type: either(), following: steps.reverse() };
}

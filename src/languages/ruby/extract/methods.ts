import { remember } from "../../../model/collections.js";
import { type Expr, OUTSIDE, UNKNOWN } from "../../expression.js";
import type { Definition, Parameter, Signature, Span } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { anyOf } from "../../toolkit/walk/rules.js";
import type { Rule, Walker } from "../../toolkit/walk/walker.js";
import { type Call, callOf, isBlock, isMethod, isType, namesIn, spanOf } from "../syntax.js";
import { constantAt, SELF, selfOf } from "./place.js";
import { slot } from "./values.js";
import { declareParameters } from "./variables.js";

/** The blocks whose methods go to the class around them. */
const SHARES_CLASS = /^(?:included|prepended|class_methods|concerning|class_eval|module_eval)$/;

const VISIBILITY = /^(?:public|private|protected|module_function|(?:public|private)_class_method)$/;

const holderOf = (node: SyntaxNode): SyntaxNode | undefined =>
  node.closest((it) => isType(it) || isMethod(it) || isBlock(it) || it.type === "singleton_class");

const blockName = (holder: SyntaxNode | undefined): string =>
  holder && isBlock(holder) ? (holder.parent?.field("method")?.text ?? "") : "";

/** Whether what is defined at this node belongs to the class itself. */
export function definesStatic(node: SyntaxNode): boolean {
  const holder = holderOf(node);
  const isInSingleton = holder?.type === "singleton_class" || blockName(holder) === "class_methods";
  return node.type === "singleton_method" || isInSingleton;
}

const sections = new WeakMap<SyntaxNode, Call[]>();

/** The word that stands before the definition, alone on a line above it, or with its name below it. */
export function visibilityOf(node: SyntaxNode): string {
  const prefix = node.parent?.type === "argument_list" ? (node.parent.parent?.field("method")?.text ?? "") : "";
  if (VISIBILITY.test(prefix)) return prefix;
  const body = node.closest(({ type }) => type === "body_statement");
  const find = (): Call[] => body?.namedChildren.map(callOf).filter(({ name }) => VISIBILITY.test(name)) ?? [];
  const isStatic = node.type === "singleton_method";
  const applies = ({ name, node: word, positional }: Call): boolean =>
    name.endsWith("class_method") === isStatic &&
    (positional.length === 0
      ? word.start < node.start
      : word.start > node.start && namesIn(...positional).some((it) => it.name === node.field("name")?.text));
  return remember(sections, body ?? node, find).findLast(applies)?.name ?? "public";
}

/** A method that a macro writes, such as an accessor. It takes any arguments. */
export function defineMethod(walker: Walker, name: string, span: Span, returns: Expr, isStatic: boolean): void {
  const signature = { parameters: [], returns };
  const variant = isStatic ? "(self)" : undefined;
  const { start, end } = span;
  walker.define({ name, kind: "method", start, end, parent: walker.within, static: isStatic, variant, signature });
}

function signatureOf(list: SyntaxNode | undefined): Signature {
  const parameters = (list?.namedChildren ?? []).flatMap((node): Parameter[] => {
    const plain = {
      name: (node.field("name") ?? node).text,
      value: UNKNOWN,
      optional: node.field("value") !== undefined,
    };
    const [positional, keyword] = [{ ...plain, rest: "positional" } as const, { ...plain, rest: "keyword" } as const];
    if (node.type === "forward_parameter") return [positional, keyword];
    if (node.type.endsWith("splat_parameter")) return [node.type.startsWith("hash") ? keyword : positional];
    if (node.type === "block_parameter" || node.type === "hash_splat_nil") return [];
    return [{ ...plain, keywordOnly: node.type === "keyword_parameter" }];
  });
  // Required parameters are filled first, wherever they stand.
  const rank = ({ optional, rest, keywordOnly }: Parameter): number => Number(Boolean(optional || rest || keywordOnly));
  const gathersKeywords = !parameters.some(({ keywordOnly, rest }) => keywordOnly || rest === "keyword");
  return {
    parameters: parameters.toSorted((a, b) => rank(a) - rank(b)),
    returns: UNKNOWN,
    gathersKeywords,
    checked: true,
  };
}

/** Where a `def` puts its method. Undefined for one on an anonymous class or object, inside another symbol. */
function homeOf(node: SyntaxNode, walker: Walker): Partial<Definition> | undefined {
  const holder = holderOf(node);
  const evaluated = /_eval$/.test(blockName(holder)) ? callOf(holder?.parent ?? node).receiver : undefined;
  const object = evaluated ?? node.field("object") ?? holder?.field("value");
  const named = object && constantAt(object);
  if (named && object.text !== walker.type?.name) return { extends: named, owner: object.text.replaceAll("::", ".") };
  if (node.closest(isMethod)) return undefined;
  if (walker.within === undefined) return { kind: "function", exported: holder === undefined, static: false };
  const isAnonymous = holder && isBlock(holder) && !SHARES_CLASS.test(blockName(holder));
  return isAnonymous && holder.start > (walker.type?.bodyStart ?? 0) ? undefined : { parent: walker.within };
}

export const readMethod: Rule = (node, walker) => {
  const [name, list, home] = [node.field("name")?.text ?? "", node.field("parameters"), homeOf(node, walker)];
  const [isStatic, signature] = [definesStatic(node), signatureOf(list)];
  const inner = walker.apart(walker.within);
  if (home?.parent !== undefined) inner.scope.declare(SELF, selfOf(home.parent, isStatic));
  if (home) {
    walker.define({
      name,
      kind: "method",
      ...spanOf(node),
      bodyStart: (list ?? node.field("name"))?.end,
      signature,
      static: isStatic,
      variant: isStatic ? "(self)" : undefined,
      constructs: name === "initialize" && home.parent !== undefined,
      internal: visibilityOf(node).startsWith("private"),
      conditional: node.closest(({ type }) => /^(?:if|unless)/.test(type)) !== undefined,
      ...home,
    });
  }
  if (walker.type && name === "method_missing") walker.type.open = true;
  declareParameters(list, inner, (position) => slot(walker, `${name} ${position}`));
  const last = inner.read(node.field("body"));
  const returns = anyOf([...(inner.returns?.values ?? []), last]);
  // A subclass may give more than the `nil` or the constant of its base.
  signature.returns = returns === OUTSIDE ? UNKNOWN : returns;
  return undefined;
};

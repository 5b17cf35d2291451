import { type Expr, instance, member, name, UNKNOWN, union } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { parts, positionalArguments, unwrap } from "../extract/syntax.js";
import type { Scope } from "./scope.js";

/** Gives locals the types that `isinstance` checks promise, once the condition is known to be true or false. */
export function narrow(condition: SyntaxNode | undefined, holds: boolean, scope: Scope): void {
  const node = condition && unwrap(condition);
  if (node?.type === "not_operator") narrow(node.field("argument"), !holds, scope);
  else if (node?.type === "boolean_operator") {
    if (node.field("operator")?.type === (holds ? "and" : "or"))
      for (const side of parts(node)) narrow(side, holds, scope);
  } else if (holds && node?.type === "call" && node.field("function")?.text === "isinstance") {
    const [subject, type] = positionalArguments(node);
    if (subject && type) narrowTo(subject, instanceOf(type, scope), scope);
  }
}

/** Only locals and their direct attributes are narrowed: a name of the module must stay a reference. */
export function narrowTo(wrapped: SyntaxNode, value: Expr, scope: Scope): void {
  const inner = unwrap(wrapped);
  const subject = inner.type === "named_expression" ? (inner.field("name") ?? inner) : inner;
  const root = subject.type === "attribute" ? subject.field("object") : subject;
  if (root?.type === "identifier" && scope.find(root.text)) scope.locals.narrow(subject.text, value);
}

/** Reads an expression that runs only when the condition has this outcome. */
export function readAssuming(
  condition: SyntaxNode | undefined,
  holds: boolean,
  node: SyntaxNode | undefined,
  scope: Scope,
): Expr {
  let value = UNKNOWN;
  const outcome = scope.locals.branch(() => {
    narrow(condition, holds, scope);
    value = scope.file.read.expression(node, scope);
  });
  if (outcome.size > 0) scope.locals.join([outcome, new Map()]);
  return value;
}

function instanceOf(type: SyntaxNode, scope: Scope): Expr {
  if (type.type !== "tuple" && type.type !== "binary_operator") return instance(pathOf(type, scope));
  return union(parts(type).map((option) => instanceOf(option, scope)));
}

/** The value of a dotted name whose references are already recorded. */
function pathOf(node: SyntaxNode | undefined, scope: Scope): Expr {
  if (node?.type === "identifier") return scope.find(node.text) ?? name(node.text);
  if (node?.type !== "attribute") return UNKNOWN;
  return member(pathOf(node.field("object"), scope), node.field("attribute")?.text ?? "");
}

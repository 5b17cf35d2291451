import { type Arm, type ControlFlow, emptyControlFlow } from "../control-flow.js";
import type { SyntaxNode } from "../toolkit/syntax-node.js";
import { operandsOf, spanOf } from "../toolkit/tree-control-flow.js";
import type { SyntaxTree } from "../toolkit/tree-sitter.js";
import { callOf } from "./syntax.js";

const BRANCH = /^(?:(?:if|unless)(?:_modifier)?|elsif|conditional)$/;
const HOLDS_STATEMENTS = /^(?:program|body_statement|block_body|then|else|begin|ensure|do)$/;
const [EITHER, BOTH] = [/^(?:\|\||or)$/, /^(?:&&|and)$/];

/** A method's last statement counts as discarded too, since nothing shows whether its result is wanted. */
const isStatement = ({ parent, role }: SyntaxNode): boolean =>
  HOLDS_STATEMENTS.test(parent?.type ?? "") || (role === "body" && Boolean(parent?.type.endsWith("_modifier")));

/** A bare name is a call where it stands as a statement. `raise` is an exit as well as a call. */
export function rubyControlFlow({ root, comments }: SyntaxTree): ControlFlow {
  const flow = emptyControlFlow(comments);
  for (const node of root.descendants(({ named }) => named)) {
    flow.arms.push(...armsOf(node));
    const [target, value] = node.type.endsWith("assignment") ? [node.field("left"), node.field("right")] : [];
    if (target && value) flow.assignments.push({ target: spanOf(target), value: spanOf(value) });
    if (node.type === "return" || node.type === "next") flow.exits.push({ ...spanOf(node), throws: false });
    if (node.type !== "call" && !(node.type === "identifier" && isStatement(node))) continue;
    const { name, at, receiver } = callOf(node);
    const args = node.field("arguments")?.namedChildren.map(spanOf) ?? [];
    const callee = { start: node.start, end: at.end };
    flow.calls.push({ ...spanOf(node), callee, arguments: args, discarded: isStatement(node) });
    if (!receiver && /^(?:raise|fail|throw)$/.test(name)) flow.exits.push({ ...spanOf(node), throws: true });
  }
  return flow;
}

function armsOf(node: SyntaxNode): Arm[] {
  const side = (body: SyntaxNode | undefined, test: SyntaxNode | undefined, negated: boolean): Arm[] =>
    body && test ? [{ ...spanOf(body), tests: operandsOf(test, negated ? BOTH : EITHER), negated }] : [];
  if (BRANCH.test(node.type)) {
    const [test, isUnless] = [node.field("condition"), node.type.startsWith("unless")];
    const taken = node.field("consequence") ?? node.field("body");
    return [...side(taken, test, isUnless), ...side(node.field("alternative"), test, !isUnless)];
  }
  if (node.type === "rescue" && node.parent)
    return [{ ...spanOf(node), tests: [{ start: node.parent.start, end: node.start }], catches: true }];
  // `allowed? or raise Denied`
  const operator = node.type === "binary" && isStatement(node) ? (node.field("operator")?.type ?? "") : "";
  const decides = EITHER.test(operator) || BOTH.test(operator);
  return decides ? side(node.field("right"), node.field("left"), EITHER.test(operator)) : [];
}

import {
  type Annotation,
  type Arm,
  type CallSite,
  type ControlFlow,
  emptyControlFlow,
  impliedArm,
  type Sequel,
} from "../control-flow.js";
import type { Span } from "../facts.js";
import type { SyntaxNode } from "./syntax-node.js";
import type { SyntaxTree } from "./tree-sitter.js";

// The tree-sitter grammars name these nodes so much alike that one reader serves them all.
const BRANCH = /^(?:if_statement|if_expression|el(?:se_)?if_clause|ternary_expression|conditional_expression)$/;
const CALL = /^(?:call|(?:\w+_)?call_expression|method_invocation|invocation_expression|macro_invocation)$/;
const ANNOTATION = /^(?:decorator|annotation|marker_annotation)$/;
const ATTRIBUTE_HOLDER = /^attribute_(?:list|item|group)$/;
const ASSIGNMENT =
  /^(?:assignment(?:_statement|_expression)?|short_var_declaration|variable_declarator|let_declaration|var_spec)$/;
const THROW = /^(?:raise_statement|throw_statement|throw_expression|try_expression)$/;
const RETURN = /^(?:return_(?:statement|expression)|exit_statement)$/;
const CATCH = /^(?:catch|except)_clause$/;
const TRANSPARENT = /^(?:await|await_expression|try_expression|parenthesized_expression)$/;
const LAST_RESORT = /^(?:return|raise|throw|expression)_statement$|^call_expression$/;

/** Their argument runs when the receiver holds nothing. */
const FALLBACK_METHOD = /\.\s*(?:orElseThrow|switchIfEmpty|ok_or|ok_or_else|map_err)$/;

/** They throw what follows their first argument, if that holds or unless it does. */
const CONDITIONAL_THROW = /^(?:abort|throw)_(if|unless)\(/;

/** A node itself would keep the whole tree in memory. */
export const spanOf = ({ start, end }: Span): Span => ({ start, end });

/** @param annotationsOf What else annotates a function in this language. */
export function controlFlowOf(
  { root, comments }: Pick<SyntaxTree, "root" | "comments">,
  annotationsOf: (node: SyntaxNode) => Annotation[] = () => [],
): ControlFlow {
  const flow = emptyControlFlow(comments);
  const visit = (node: SyntaxNode): void => {
    const { type } = node;
    flow.arms.push(...armsOf(node));
    flow.annotations.push(...annotationIn(node), ...annotationsOf(node));
    if (CALL.test(type)) flow.calls.push(callSiteOf(node));
    for (const arm of CALL.test(type) ? conditionalThrowIn(node) : []) {
      flow.arms.push(arm);
      flow.exits.push({ ...spanOf(arm), throws: true });
    }
    if (THROW.test(type) || RETURN.test(type)) flow.exits.push({ ...spanOf(node), throws: THROW.test(type) });
    const parts = ASSIGNMENT.test(type) ? node.namedChildren : [];
    if (parts.length > 1) {
      const [target, value] = [node.field("pattern") ?? parts[0], node.field("value") ?? parts.at(-1)];
      if (target && value) flow.assignments.push({ target: spanOf(target), value: spanOf(value) });
    }
    for (const child of node.children) if (child.children.length > 0) visit(child);
  };
  visit(root);
  return flow;
}

function armsOf(node: SyntaxNode): Arm[] {
  const arm = (body: SyntaxNode | undefined, test: SyntaxNode | undefined): Arm[] =>
    body && test ? [{ ...spanOf(body), tests: [spanOf(test)] }] : [];
  if (BRANCH.test(node.type)) return sidesOf(node);
  // The type that is caught, such as `SecurityException`, is no part of what the branch does.
  if (CATCH.test(node.type))
    return arm(node.namedChildren.at(-1), node.parent?.field("body")).map((it) => ({ ...it, catches: true }));
  if (node.type === "let_declaration") return arm(node.field("alternative"), node.field("value"));
  if (node.type === "match_arm") return arm(node.field("value"), node.parent?.parent?.field("value"));
  if (node.type === "when_entry") return arm(node.namedChildren.at(-1), node.field("condition"));
  if (/^\?[?:]$/.test(node.field("operator")?.type ?? "")) return arm(node.field("right"), node.field("left"));
  if (!CALL.test(node.type)) return [];
  const receiver = node.field("object") ?? node.field("function")?.field("value");
  const list = node.field("arguments");
  const callee = receiver && list ? node.text.slice(receiver.end - node.start, list.start - node.start) : "";
  return FALLBACK_METHOD.test(callee) ? arm(list, receiver) : [];
}

function conditionalThrowIn(call: SyntaxNode): Arm[] {
  const sense = CONDITIONAL_THROW.exec(call.text)?.[1];
  const [condition, thrown] = (sense && call.field("arguments")?.namedChildren) || [];
  const test = condition?.namedChildren.at(-1);
  if (!test || !thrown) return [];
  const negated = sense === "unless";
  const tests = operandsOf(test, negated ? /^(?:&&|and)$/ : /^(?:\|\||or)$/);
  return [{ start: thrown.start, end: call.end, tests, negated }];
}

function sidesOf(branch: SyntaxNode): Arm[] {
  const [test, taken] = [branch.field("condition"), branch.field("consequence") ?? branch.field("body")];
  if (!test || !taken) return [];
  const arms: Arm[] = [{ ...spanOf(taken), tests: operandsOf(test, /^(?:\|\||or)$/) }];
  const tests = operandsOf(test, /^(?:&&|and)$/);
  const otherwise = branch.fields("alternative").at(-1);
  if (otherwise) return [...arms, { ...spanOf(otherwise), tests, negated: true }];
  const leaves = RETURN.test(taken.type) || taken.outermost(({ type }) => RETURN.test(type)).length > 0;
  return leaves ? [...arms, ...impliedArm(statementsAfter(branch), tests)] : arms;
}

function statementsAfter(node: SyntaxNode): Sequel[] {
  const statement = node.parent?.type === "expression_statement" ? node.parent : node;
  const following = statement.parent?.namedChildren.filter(({ start }) => start >= statement.end) ?? [];
  return following.map((next) => ({
    ...spanOf(next),
    isSimple: LAST_RESORT.test(next.type) && !BRANCH.test(next.namedChildren[0]?.type ?? ""),
  }));
}

/** The operands of `a || b || c`, or the node itself when it has no such operator. */
export function operandsOf(node: SyntaxNode, operator: RegExp): Span[] {
  const [inner] = node.namedChildren;
  if (node.type.startsWith("parenthesized_") && inner) return operandsOf(inner, operator);
  const [left, right] = [node.field("left"), node.field("right")];
  if (!left || !right || !operator.test(node.field("operator")?.type ?? "")) return [spanOf(node)];
  return [...operandsOf(left, operator), ...operandsOf(right, operator)];
}

function callSiteOf(call: SyntaxNode): CallSite {
  const list = call.field("arguments") ?? call.child("token_tree");
  let user = call.parent;
  while (user && TRANSPARENT.test(user.type)) user = user.parent;
  return {
    ...spanOf(call),
    callee: { start: call.start, end: list?.start ?? call.end },
    arguments: list?.namedChildren.map(spanOf) ?? [],
    discarded: user?.type === "expression_statement",
  };
}

function annotationIn(node: SyntaxNode): Annotation[] {
  const isAttribute = node.type === "attribute" && ATTRIBUTE_HOLDER.test(node.parent?.type ?? "");
  if (!isAttribute && !ANNOTATION.test(node.type)) return [];
  const holder = node.parent?.type === "attribute_group" ? node.parent.parent : node.parent;
  if (/parameter$/.test(holder?.parent?.type ?? "") || holder?.type === "parameter_modifiers") return [];
  const list =
    (node.child("call") ?? node).field("arguments") ?? node.child("attribute_argument_list") ?? node.child("arguments");
  const name = /[\w.:]+(?![\w\\])/.exec(node.text)?.[0] ?? "";
  return [{ ...spanOf(node), name, arguments: list?.namedChildren.map(spanOf) ?? [] }];
}

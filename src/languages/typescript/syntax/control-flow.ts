import type * as t from "@babel/types";
import { type Annotation, type Arm, type ControlFlow, emptyControlFlow, impliedArm } from "../../control-flow.js";
import type { Span } from "../../facts.js";
import { childrenOf, endOf, spanOf, startOf } from "./nodes.js";
import { commentsOf, type ParsedFile } from "./parse.js";

const LAST_RESORT = new Set(["ReturnStatement", "ThrowStatement", "ExpressionStatement"]);

export function controlFlowOf(file: ParsedFile): ControlFlow {
  const flow = emptyControlFlow(commentsOf(file));
  const discarded = new Set<t.Node>();
  const visit = (node: t.Node, block: readonly t.Node[]): void => {
    flow.arms.push(...armsOf(node, block));
    if (/^Class(?:Declaration|Method|Property)$/.test(node.type) && "decorators" in node)
      flow.annotations.push(...(node.decorators ?? []).map((decorator) => annotationOf(decorator, file.text)));
    switch (node.type) {
      case "ExpressionStatement":
        discarded.add(node.expression.type === "AwaitExpression" ? node.expression.argument : node.expression);
        break;
      case "CallExpression":
      case "OptionalCallExpression": {
        const parts = { callee: spanOf(node.callee), arguments: node.arguments.map((argument) => spanOf(argument)) };
        flow.calls.push({ ...spanOf(node), ...parts, discarded: discarded.has(node) });
        break;
      }
      case "ReturnStatement":
      case "ThrowStatement":
        flow.exits.push({ ...spanOf(node), throws: node.type === "ThrowStatement" });
        break;
      case "VariableDeclarator":
        if (node.init) flow.assignments.push({ target: spanOf(node.id), value: spanOf(node.init) });
        break;
      case "AssignmentExpression":
        flow.assignments.push({ target: spanOf(node.left), value: spanOf(node.right) });
    }
    const children = childrenOf(node).sort((a, b) => startOf(a) - startOf(b));
    for (const child of children) visit(child, node.type === "BlockStatement" ? children : []);
  };
  visit(file.program, []);
  return flow;
}

function armsOf(node: t.Node, block: readonly t.Node[]): Arm[] {
  if (node.type === "TryStatement" && node.handler)
    return [{ ...spanOf(node.handler), tests: [spanOf(node.block)], catches: true }];
  if (node.type !== "IfStatement" && node.type !== "ConditionalExpression") return [];
  const { test, consequent, alternate } = node;
  const taken: Arm = { ...spanOf(consequent), tests: operandsOf(test, "||") };
  const tests = operandsOf(test, "&&");
  if (alternate) return [taken, { ...spanOf(alternate), tests, negated: true }];
  const last = consequent.type === "BlockStatement" ? consequent.body.at(-1) : consequent;
  if (last?.type !== "ReturnStatement") return [taken];
  const following = block
    .slice(block.indexOf(node) + 1)
    .map((next) => ({ ...spanOf(next), isSimple: LAST_RESORT.has(next.type) }));
  return [taken, ...impliedArm(following, tests)];
}

function operandsOf(node: t.Node, operator: string): Span[] {
  if (node.type !== "LogicalExpression" || node.operator !== operator) return [spanOf(node)];
  return [...operandsOf(node.left, operator), ...operandsOf(node.right, operator)];
}

function annotationOf(decorator: t.Decorator, text: string): Annotation {
  const { expression } = decorator;
  const [callee, given] =
    expression.type === "CallExpression" ? [expression.callee, expression.arguments] : [expression, []];
  const name = text.slice(startOf(callee), endOf(callee));
  return { ...spanOf(decorator), name, arguments: given.map((argument) => spanOf(argument)) };
}

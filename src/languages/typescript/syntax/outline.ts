import type * as t from "@babel/types";
import { memberOutline, NOTHING, type Outline } from "../../outline.js";
import { isNode } from "./nodes.js";

type Call = t.CallExpression | t.OptionalCallExpression | t.NewExpression;

const spanOf = ({ start, end }: t.Node) => ({ start: start as number, end: end as number });

export function outlineOf(node: t.Node | null | undefined): Outline {
  if (!node) return NOTHING;
  switch (node.type) {
    case "StringLiteral":
      return { kind: "text", parts: [node.value], ...spanOf(node) };
    case "TemplateLiteral": {
      const parts = node.quasis.flatMap(({ value }, index) => {
        const hole = node.expressions[index];
        return [value.cooked ?? value.raw, ...(hole ? [outlineOf(hole)] : [])];
      });
      return { kind: "text", parts, ...spanOf(node) };
    }
    case "BinaryExpression":
      if (node.operator !== "+") break;
      return { kind: "text", parts: [outlineOf(node.left), outlineOf(node.right)], ...spanOf(node) };
    case "Identifier":
    case "BooleanLiteral":
    case "NumericLiteral":
      return { kind: "name", name: nameOf(node) };
    case "NullLiteral":
      return { kind: "name", name: "null" };
    case "ThisExpression":
      return { kind: "name", name: "this" };
    case "MemberExpression":
    case "OptionalMemberExpression":
      return memberOutline(outlineOf(node.object), nameOf(node.property));
    case "ArrayExpression":
      return { kind: "list", items: node.elements.map(outlineOf) };
    case "ObjectExpression":
      return { kind: "record", fields: new Map(node.properties.map(fieldOf)) };
    case "CallExpression":
    case "OptionalCallExpression":
    case "NewExpression":
      return callOf(node.callee, node.arguments, node);
    case "TaggedTemplateExpression":
      return callOf(node.tag, [node.quasi], node);
    case "ArrowFunctionExpression":
    case "FunctionExpression":
      return functionOf(node);
    case "FunctionDeclaration":
      return { kind: "binding", name: nameOf(node.id), value: functionOf(node) };
    case "ClassMethod":
      return { kind: "binding", name: nameOf(node.key), value: functionOf(node) };
    case "ClassProperty":
      return { kind: "binding", name: nameOf(node.key), value: outlineOf(node.value) };
    case "VariableDeclarator":
      return { kind: "binding", name: nameOf(node.id), value: outlineOf(node.init) };
    case "AssignmentExpression":
      return { kind: "binding", name: nameOf(node.left), value: outlineOf(node.right) };
    case "ForOfStatement": {
      const variables = patternNames(
        node.left.type === "VariableDeclaration" ? node.left.declarations[0]?.id : node.left,
      );
      return { kind: "loop", variables, over: outlineOf(node.right), body: [outlineOf(node.body)] };
    }
    case "TSAsExpression":
    case "TSSatisfiesExpression":
      return outlineOf(node.expression);
  }
  const items = Object.values(node).flat().filter(isNode).map(outlineOf);
  return items.length === 1 ? (items[0] as Outline) : { kind: "group", items };
}

/** The last name of a key, a target or a callee. */
function nameOf(node: t.Node | null | undefined): string {
  if (node?.type === "Identifier") return node.name;
  if (node?.type === "MemberExpression") return nameOf(node.property);
  if (node?.type === "AssignmentPattern") return nameOf(node.left);
  return node && "value" in node ? String(node.value) : "";
}

function patternNames(node: t.Node | undefined): string[] {
  return node?.type === "ArrayPattern" ? node.elements.map(nameOf) : [nameOf(node)];
}

function fieldOf(property: t.ObjectExpression["properties"][number]): [string, Outline] {
  if (property.type === "SpreadElement") return [`...${nameOf(property.argument)}`, outlineOf(property.argument)];
  return [nameOf(property.key), property.type === "ObjectMethod" ? functionOf(property) : outlineOf(property.value)];
}

function functionOf(node: t.Function): Outline {
  return { kind: "function", parameters: node.params.map(nameOf), body: [outlineOf(node.body)], ...spanOf(node) };
}

function callOf(callee: Call["callee"], args: readonly t.Node[], whole: t.Node): Outline {
  const isMember = callee.type === "MemberExpression" || callee.type === "OptionalMemberExpression";
  const last = isMember ? callee.property : callee;
  const receiver = isMember ? callee.object : callee.type === "Identifier" ? undefined : callee;
  return {
    kind: "call",
    name: nameOf(last),
    receiver: receiver && outlineOf(receiver),
    positional: args.map(outlineOf),
    named: new Map(),
    start: spanOf(last).start,
    end: spanOf(whole).end,
  };
}

import type { Outline } from "../outline.js";
import type { SyntaxNode } from "../toolkit/syntax-node.js";
import {
  callOutline,
  functionRule,
  type OutlineRule,
  type OutlineRules,
  textOutline,
} from "../toolkit/tree-outline.js";
import { argumentValue, forTypes, lastPart, stringParts } from "./extract/syntax.js";

/** Variables lose their `$`, and names their namespace. */
const nameOutline: OutlineRule = (node) => ({ kind: "name", name: lastPart(node).text });

const keywordOutline: OutlineRule = (node) => ({ kind: "name", name: node.text.toLowerCase() });

const stringOutline: OutlineRule = (node, read) =>
  textOutline(
    node,
    stringParts(node).map((part) => (typeof part === "string" ? part : read(part))),
  );

/** `$this->table` is `this.table`, and `User::class` is `User.class`. */
const accessOutline: OutlineRule = (node, read) => {
  const owner = read(node.children[0]);
  return owner.kind === "name" ? { kind: "name", name: `${owner.name}.${lastPart(node).text}` } : owner;
};

function namedArgument(argument: SyntaxNode): [string, SyntaxNode | undefined] | undefined {
  const name = argument.field("name");
  return name && [name.text, argumentValue(argument)];
}

const invocationOutline: OutlineRule = (node, read) => {
  const anonymous = node.child("anonymous_class");
  if (anonymous) return read(anonymous);
  return callOutline(node, read, {
    name: lastPart(node.field("name") ?? node.namedChildren[0] ?? node),
    receiver: node.field("object") ?? node.field("scope"),
    arguments: node.child("arguments")?.namedChildren ?? [],
    named: namedArgument,
  });
};

const arrayOutline: OutlineRule = (node, read) => {
  const entries = node.namedChildren.map(({ namedChildren }) => namedChildren);
  if (!entries.some((entry) => entry.length > 1)) return { kind: "list", items: entries.map(([item]) => read(item)) };
  const fields = entries.map(([key, value], position): [string, Outline] =>
    key && value ? [key.text.replace(/^["']|["']$/g, ""), read(value)] : [`${position}`, read(key)],
  );
  return { kind: "record", fields: new Map(fields) };
};

const closureOutline: OutlineRule = (node, read) => {
  const outline = functionRule(node, read);
  const value = outline.kind === "binding" ? outline.value : outline;
  if (value.kind === "function") value.parameters = value.parameters.map((name) => name.replace("$", ""));
  return outline;
};

const assignmentOutline: OutlineRule = (node, read) => {
  const [target, assigned] = [read(node.namedChildren[0]), read(node.namedChildren[1])];
  const value = node.child(".=") ? textOutline(node, [target, assigned]) : assigned;
  return { kind: "binding", name: target.kind === "name" ? target.name : "", value };
};

const binaryOutline: OutlineRule = (node, read) => {
  const items = node.namedChildren.map(read);
  return node.child(".") ? textOutline(node, items) : { kind: "group", items };
};

const loopOutline: OutlineRule = (node, read) => {
  const [over, variables, ...body] = node.namedChildren;
  return { kind: "loop", variables: variables?.text.match(/\w+/g) ?? [], over: read(over), body: body.map(read) };
};

export const OUTLINE_RULES: OutlineRules = {
  ...forTypes("variable_name qualified_name", nameOutline),
  ...forTypes("boolean null", keywordOutline),
  ...forTypes("string encapsed_string heredoc nowdoc", stringOutline),
  ...forTypes(
    "member_access_expression class_constant_access_expression scoped_property_access_expression",
    accessOutline,
  ),
  ...forTypes("function_call_expression scoped_call_expression object_creation_expression", invocationOutline),
  ...forTypes("member_call_expression nullsafe_member_call_expression", invocationOutline),
  ...forTypes("function_definition method_declaration anonymous_function arrow_function", closureOutline),
  ...forTypes(
    "assignment_expression augmented_assignment_expression const_element property_element",
    assignmentOutline,
  ),
  array_creation_expression: arrayOutline,
  binary_expression: binaryOutline,
  foreach_statement: loopOutline,
};

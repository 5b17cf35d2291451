import {
  bindingRule,
  callOutline,
  functionRule,
  listRule,
  memberRule,
  nameRule,
  type OutlineRule,
  type OutlineRules,
  operatorRule,
  stringRule,
} from "../toolkit/tree-outline.js";

const call: OutlineRule = (node, read) => {
  const callee = node.field("function");
  const name = callee?.field("field") ?? (callee?.type === "identifier" ? callee : undefined);
  const receiver = name ? callee?.field("operand") : callee;
  return callOutline(node, read, { name, receiver, arguments: node.field("arguments")?.namedChildren ?? [] });
};

const loop: OutlineRule = (node, read) => {
  const range = node.child("range_clause");
  // The first variable is the index.
  const variables = range?.field("left")?.text.match(/\w+/g)?.slice(1) ?? [];
  return { kind: "loop", variables, over: read(range?.field("right")), body: [read(node.field("body"))] };
};

const keyedElement: OutlineRule = (node, read) => {
  const [key, value] = node.namedChildren;
  return { kind: "record", fields: new Map([[key?.text ?? "", read(value)]]) };
};

export const OUTLINE_RULES: OutlineRules = {
  interpreted_string_literal: stringRule(1),
  raw_string_literal: stringRule(1, (text) => text),
  binary_expression: operatorRule,
  nil: nameRule("null"),
  composite_literal: (node, read) => read(node.field(node.field("body")?.namedChildren.length ? "body" : "type")),
  literal_value: listRule,
  keyed_element: keyedElement,
  selector_expression: memberRule("operand", "field"),
  call_expression: call,
  function_declaration: functionRule,
  method_declaration: functionRule,
  func_literal: functionRule,
  short_var_declaration: bindingRule("left", "right"),
  assignment_statement: bindingRule("left", "right"),
  var_spec: bindingRule("name", "value"),
  const_spec: bindingRule("name", "value"),
  for_statement: loop,
};

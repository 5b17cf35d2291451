import {
  bindingRule,
  callOutline,
  functionRule,
  listRule,
  loopRule,
  memberRule,
  type OutlineRules,
  operatorRule,
  stringRule,
} from "../toolkit/tree-outline.js";

export const OUTLINE_RULES: OutlineRules = {
  string_literal: (node, read) => stringRule(node.text.startsWith('"""') ? 3 : 1)(node, read),
  binary_expression: operatorRule,
  array_initializer: listRule,
  array_creation_expression: (node, read) => read(node.field("value")),
  field_access: memberRule("object", "field"),
  method_invocation: (node, read) =>
    callOutline(node, read, {
      name: node.field("name"),
      receiver: node.field("object"),
      arguments: node.field("arguments")?.namedChildren ?? [],
    }),
  method_declaration: functionRule,
  lambda_expression: functionRule,
  variable_declarator: bindingRule("name", "value"),
  assignment_expression: bindingRule("left", "right"),
  enhanced_for_statement: loopRule("name", "value"),
};

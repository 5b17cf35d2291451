import { unescaped } from "../outline.js";
import type { SyntaxNode } from "../toolkit/syntax-node.js";
import * as outline from "../toolkit/tree-outline.js";

const stringRule: outline.OutlineRule = (node, read) => {
  const content = ({ text }: SyntaxNode): string => (node.type === "string_literal" ? unescaped(text) : text);
  const parts = node.namedChildren.map((it) => (it.type === "string_content" ? content(it) : read(it)));
  return outline.textOutline(node, parts);
};

const callRule: outline.OutlineRule = (node, read) => {
  const callee = node.field("function");
  const [name, receiver] = [callee?.field("field") ?? callee, callee?.field("object")];
  if (name?.text === "trimIndent") return read(receiver);
  const written = [...(node.child("value_arguments")?.namedChildren ?? []), ...node.childrenOfType("annotated_lambda")];
  const named: outline.CallParts["named"] = ({ children: [key, sign, value] }) =>
    key && sign?.type === "=" ? [key.text, value] : undefined;
  return outline.callOutline(node, read, { name, receiver, arguments: written, named });
};

export const OUTLINE_RULES: outline.OutlineRules = {
  string_literal: stringRule,
  multiline_string_literal: stringRule,
  call_expression: callRule,
  binary_expression: outline.operatorRule,
  navigation_expression: outline.memberRule("object", "field"),
  function_declaration: outline.functionRule,
  variable_declarator: outline.bindingRule("pattern", "value"),
  assignment: outline.bindingRule("left", "right"),
};

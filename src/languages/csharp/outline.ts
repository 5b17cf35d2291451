import { type Outline, unescaped } from "../outline.js";
import {
  bindingRule,
  callRule,
  functionRule,
  listRule,
  loopRule,
  memberRule,
  type OutlineRule,
  type OutlineRules,
  operatorRule,
  stringRule,
  textOutline,
} from "../toolkit/tree-outline.js";

const verbatim = (text: string): string => text.replaceAll('""', '"');

const interpolated: OutlineRule = (node, read) => {
  const opening = /^[$@]+"*/.exec(node.text)?.[0] ?? "";
  const decode = opening.includes("@") ? verbatim : opening.endsWith('"""') ? String : unescaped;
  const parts = node.namedChildren.flatMap((part): (string | Outline)[] => {
    if (part.type === "interpolation") return [read(part.namedChildren.find(({ type }) => !type.endsWith("_brace")))];
    return part.type === "string_content" || part.type === "escape_sequence" ? [decode(part.text)] : [];
  });
  return textOutline(node, parts);
};

const invocation = callRule("expression", "name", (argument) => {
  const name = argument.field("name")?.text;
  return name === undefined ? undefined : [name, argument.namedChildren.at(-1)];
});

/** `new { Id = …, Name = … }`. */
const anonymousObject: OutlineRule = (node, read) => {
  const { children } = node;
  const fields = children.flatMap((child, index): [string, Outline][] =>
    child.type === "=" ? [[children[index - 1]?.text ?? "", read(children[index + 1])]] : [],
  );
  return { kind: "record", fields: new Map(fields) };
};

const initialized: OutlineRule = (node, read) => read(node.child("initializer_expression"));

export const OUTLINE_RULES: OutlineRules = {
  string_literal: stringRule(1),
  verbatim_string_literal: (node) => textOutline(node, [verbatim(node.text.slice(2, -1))]),
  raw_string_literal: (node) => textOutline(node, [node.child("raw_string_content")?.text ?? ""]),
  interpolated_string_expression: interpolated,
  binary_expression: operatorRule,
  initializer_expression: listRule,
  collection_expression: listRule,
  array_creation_expression: initialized,
  anonymous_object_creation_expression: anonymousObject,
  member_access_expression: memberRule("expression", "name"),
  invocation_expression: invocation,
  method_declaration: functionRule,
  local_function_statement: functionRule,
  lambda_expression: functionRule,
  variable_declarator: (node, read) => ({
    kind: "binding",
    name: node.field("name")?.text ?? "",
    value: read(node.namedChildren[1]),
  }),
  assignment_expression: bindingRule("left", "right"),
  foreach_statement: loopRule("left", "right"),
};

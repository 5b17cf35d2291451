import { NOTHING, type Outline, unescaped } from "../outline.js";
import {
  bindingRule,
  callRule,
  functionRule,
  listRule,
  loopRule,
  memberRule,
  nameRule,
  type OutlineRule,
  type OutlineRules,
  operatorRule,
  textOutline,
} from "../toolkit/tree-outline.js";

const string: OutlineRule = (node, read) => {
  const isRaw = /r/i.test(node.child("string_start")?.text ?? "");
  const parts = node.namedChildren.flatMap((part): (string | Outline)[] => {
    if (part.type === "interpolation") return [read(part.field("expression"))];
    return part.type === "string_content" ? [isRaw ? part.text : unescaped(part.text)] : [];
  });
  return textOutline(node, parts);
};

const call = callRule("object", "attribute", (argument) =>
  argument.type === "keyword_argument" ? [argument.field("name")?.text ?? "", argument.field("value")] : undefined,
);

const dictionary: OutlineRule = (node, read) => ({
  kind: "record",
  fields: new Map(
    node
      .childrenOfType("pair")
      .map((pair) => [pair.field("key")?.text.replace(/["']/g, "") ?? "", read(pair.field("value"))]),
  ),
});

const comprehension: OutlineRule = (node, read) => {
  const clause = node.child("for_in_clause");
  const variables = clause?.field("left")?.text.match(/\w+/g) ?? [];
  return { kind: "loop", variables, over: read(clause?.field("right")), body: [read(node.field("body"))] };
};

export const OUTLINE_RULES: OutlineRules = {
  string,
  // A string that stands alone is a docstring.
  expression_statement: (node, read) => (node.child("string") ? NOTHING : read(node.namedChildren[0])),
  concatenated_string: (node, read) => textOutline(node, node.namedChildren.map(read)),
  // `"…%s" % name` is read as its template.
  binary_operator: (node, read) =>
    node.field("operator")?.text === "%" ? read(node.field("left")) : operatorRule(node, read),
  true: nameRule("true"),
  false: nameRule("false"),
  none: nameRule("null"),
  list: listRule,
  tuple: listRule,
  set: listRule,
  expression_list: listRule,
  dictionary,
  attribute: memberRule("object", "attribute"),
  call,
  function_definition: functionRule,
  lambda: functionRule,
  assignment: bindingRule("left", "right"),
  augmented_assignment: bindingRule("left", "right"),
  as_pattern: (node, read) => ({
    kind: "binding",
    name: node.field("alias")?.text ?? "",
    value: read(node.namedChildren[0]),
  }),
  for_statement: loopRule("left", "right"),
  list_comprehension: comprehension,
};

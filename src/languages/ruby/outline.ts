import { type Outline, unescaped } from "../outline.js";
import type { SyntaxNode } from "../toolkit/syntax-node.js";
import {
  bindingRule,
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
import { callOf, optionsIn } from "./syntax.js";

const readText: OutlineRule = (node, read) => {
  const parts = node.namedChildren.filter(({ type }) => type !== "heredoc_end");
  const partOf = (part: SyntaxNode): string | Outline => {
    if (part.type === "interpolation" || part.type === "string") return read(part);
    return part.type === "escape_sequence" ? unescaped(part.text) : part.text;
  };
  return textOutline(node, parts.map(partOf));
};

/** A block is the last positional argument. A bare name without arguments stays a name, as it may be a local. */
const readCall: OutlineRule = (node, read) => {
  const { name, at, receiver, positional, options, block } = callOf(node);
  return {
    kind: "call",
    name,
    receiver: receiver && read(receiver),
    positional: [...positional, ...(block ? [block] : [])].map(read),
    named: new Map([...options].map(([key, value]) => [key, read(value)])),
    start: at.start,
    end: node.end,
  };
};

/** Symbols are text, as strings are. */
export const OUTLINE_RULES: OutlineRules = {
  call: readCall,
  string: readText,
  chained_string: readText,
  bare_string: readText,
  bare_symbol: readText,
  delimited_symbol: readText,
  heredoc_body: readText,
  simple_symbol: (node) => textOutline(node, [node.text.slice(1)]),
  nil: nameRule("null"),
  array: listRule,
  string_array: listRule,
  symbol_array: listRule,
  hash: (node, read) => ({
    kind: "record",
    fields: new Map([...optionsIn(node.namedChildren)].map(([key, value]) => [key, read(value)])),
  }),
  scope_resolution: (node, read) =>
    node.field("scope") ? memberRule("scope", "name")(node, read) : read(node.field("name")),
  binary: operatorRule,
  method: functionRule,
  singleton_method: functionRule,
  block: functionRule,
  do_block: functionRule,
  assignment: bindingRule("left", "right"),
  operator_assignment: bindingRule("left", "right"),
  for: loopRule("pattern", "value"),
};

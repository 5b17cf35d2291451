import { builtin, call, type Expr, member, OUTSIDE, type Receivers, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { anyOf, readConditional, readInner, readSuper } from "../../toolkit/walk/rules.js";
import type { Rule, Walker } from "../../toolkit/walk/walker.js";
import { readCallableReference } from "./calls.js";
import { bareName, memberOf, narrow, narrowed } from "./names.js";
import { typeArgumentsOf } from "./types.js";

const [BOOLEAN, STRING] = [builtin("Boolean"), builtin("String")];

// The grammar takes these for names.
const KEYWORDS = new Map(
  Object.entries({ true: BOOLEAN, false: BOOLEAN, null: OUTSIDE, break: OUTSIDE, continue: OUTSIDE }),
);

const accessOf = ({ role, parent }: SyntaxNode): Receivers["access"] =>
  role === "left" && parent?.field("operator")?.type === "=" ? "write" : "read";

function readName(node: SyntaxNode, walker: Walker): Expr {
  const local = KEYWORDS.get(node.text) ?? walker.local(node.text);
  return narrowed(node, local ?? walker.refer("reference", bareName(node.text, walker, accessOf(node)), node), walker);
}

const readNavigation: Rule = (node, walker) => {
  const [owner, named] = [walker.read(node.field("object")), node.field("field") ?? node];
  if (node.child("::")) return readCallableReference(owner, named, walker);
  return narrowed(node, walker.refer("reference", memberOf(owner, named.text, walker, accessOf(node)), named), walker);
};

/** The grammar takes whatever stands before `::` for a type. */
const readReference: Rule = (node, walker) => {
  const type = node.children.length > 2 ? node.children[0] : undefined;
  const [head, ...rest] = type?.childrenOfType("identifier") ?? [];
  const step = (of: Expr, part: SyntaxNode) => walker.refer("reference", memberOf(of, part.text, walker, "read"), part);
  const owner = head
    ? rest.reduce(step, head.text === "this" ? readThis(head, walker) : readName(head, walker))
    : type && UNKNOWN;
  if (type) typeArgumentsOf(type, walker);
  return readCallableReference(owner, node.children.at(-1) as SyntaxNode, walker);
};

function readThis(node: SyntaxNode, walker: Walker): Expr {
  return narrowed(node, walker.scope.find(node.text) ?? UNKNOWN, walker);
}

/** An operator mostly gives what its left side is. */
const readBinary: Rule = (node, walker, expected) => {
  const operands = [walker.read(node.field("left")), walker.read(node.field("right"), expected)];
  const operator = node.field("operator")?.text ?? "";
  return operator === "?:" ? anyOf(operands) : /[=<>&|]/.test(operator) ? BOOLEAN : operands[0];
};

const readTypeTest: Rule = (node, walker) => {
  walker.read(node.field("left"));
  const type = walker.read(node.field("right"));
  narrow(node.field("left"), type, walker);
  return node.type === "as_expression" ? type : BOOLEAN;
};

/** What `!is` proves outlives the statement, as in `if (a !is B) return`. */
const readIf: Rule = (node, walker, expected) =>
  readConditional(node, /!is\b/.test(node.field("condition")?.text ?? "") ? walker : walker.inBlock(), expected);

const readIndex: Rule = (node, walker) => {
  const [owner = UNKNOWN, ...positional] = node.namedChildren.map((part) => walker.read(part));
  return call(member(owner, "get"), { positional });
};

const readString: Rule = (node, walker) => walker.readChildren(node) ?? STRING;
const readLast: Rule = (node, walker, expected) => node.children.map((part) => walker.read(part, expected)).at(-1);

export const EXPRESSION_RULES: Record<string, Rule> = {
  identifier: readName,
  navigation_expression: readNavigation,
  callable_reference: readReference,
  this_expression: readThis,
  super_expression: (node, walker) =>
    node.child("<") ? walker.read(node.children[2]) : readSuper(node, walker, undefined),
  parenthesized_expression: readInner,
  annotated_expression: readLast,
  expression_statement: readLast,
  spread_expression: readLast,
  labeled_expression: (node, walker, expected) =>
    /^(?:break|continue)@/.test(node.text) ? OUTSIDE : readLast(node, walker, expected),
  unary_expression: (node, walker) => walker.read(node.field("argument")),
  binary_expression: readBinary,
  is_expression: readTypeTest,
  as_expression: readTypeTest,
  if_expression: readIf,
  index_expression: readIndex,
  assignment: (node, walker) => void walker.read(node.field("right"), walker.read(node.field("left"))),
  string_literal: readString,
  multiline_string_literal: readString,
  character_literal: () => builtin("Char"),
  number_literal: ({ text }) => builtin(/l$/i.test(text) ? "Long" : "Int"),
  float_literal: ({ text }) => builtin(/f$/i.test(text) ? "Float" : "Double"),
};

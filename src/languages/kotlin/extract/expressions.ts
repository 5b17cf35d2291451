import { builtin, type Expr, OUTSIDE, type Receivers, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { anyOf, readConditional, readInner, readSuper } from "../../toolkit/walk/rules.js";
import { forAll, type Rule, type Walker } from "../../toolkit/walk/walker.js";
import { readCallableReference } from "./calls.js";
import { bareName, memberOf, narrow, narrowed } from "./names.js";
import { implyCall, readSign } from "./operators.js";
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
  const [first, sign, second] = node.children as [SyntaxNode, SyntaxNode, SyntaxNode];
  const [left, right] = [walker.read(first), walker.read(second, expected)];
  readSign(sign, walker, left, right);
  if (node.type === "in_expression") implyCall(right, "contains", sign, walker, left);
  if (node.type !== "binary_expression") return OUTSIDE;
  return sign.text === "?:" ? anyOf([left, right]) : /[=<>&|]/.test(sign.text) ? BOOLEAN : left;
};

const readAssignment: Rule = (node, walker) => {
  const left = walker.read(node.field("left"));
  return void readSign(node.field("operator"), walker, left, walker.read(node.field("right"), left));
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
  const bracket = node.child("[") ?? node;
  if (node.role === "left" && node.parent?.type === "assignment") implyCall(owner, "set", bracket, walker);
  return implyCall(owner, "get", bracket, walker, ...positional);
};

const readLast: Rule = (node, walker, expected) => node.children.map((part) => walker.read(part, expected)).at(-1);

export const EXPRESSION_RULES: Record<string, Rule> = {
  identifier: readName,
  navigation_expression: readNavigation,
  callable_reference: readReference,
  this_expression: readThis,
  super_expression: (node, walker) =>
    node.child("<") ? walker.read(node.children[2]) : readSuper(node, walker, undefined),
  parenthesized_expression: readInner,
  ...forAll("annotated_expression expression_statement spread_expression", readLast),
  labeled_expression: (node, walker, expected) =>
    /^(?:break|continue)@/.test(node.text) ? OUTSIDE : readLast(node, walker, expected),
  unary_expression: (node, walker) => readSign(node.field("operator"), walker, walker.read(node.field("argument"))),
  ...forAll("binary_expression range_expression in_expression", readBinary),
  ...forAll("is_expression as_expression", readTypeTest),
  if_expression: readIf,
  index_expression: readIndex,
  assignment: readAssignment,
  ...forAll("string_literal multiline_string_literal", (node, walker) => walker.readChildren(node) ?? STRING),
  character_literal: () => builtin("Char"),
  number_literal: ({ text }) => builtin(/l$/i.test(text) ? "Long" : "Int"),
  float_literal: ({ text }) => builtin(/f$/i.test(text) ? "Float" : "Double"),
};

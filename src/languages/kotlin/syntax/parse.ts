import { readWasm } from "../../../model/assets.js";
import { commentAt, enclose, excerptOf, placeSpan } from "../../toolkit/excerpt.js";
import { type Draft, reshape, roleAfter, type ShapeRule, withRoles, wrap } from "../../toolkit/reshape.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { loadParser, type Parse, spansOf } from "../../toolkit/tree-sitter.js";
import { disguise } from "./disguise.js";
import { maskLiterals } from "./literals.js";
import { splitString } from "./strings.js";

const OPERATION = /^(?:binary|infix|range|in|unary)_expression$/;
const KEYWORD = /^(?:fun|val|var|interface|object|if|else|when|for|while|try|return|throw|is)$/;

// The grammar allows statements in a file, and often takes an annotated declaration for one. So all that follows the
// imports is parsed as the body of an object.
const HEADER = /^(?:\s*(?:#!.*|@file:(?:[^\n([]|\([^)]*\)|\[[^\]]*\])*|(?:package|import)\s[^\n;]*;?))*/;
const OPENING = "\nobject _ {\n";
const BEFORE_BODY = `${OPENING}fun _() `;

const liftDeclarations: ShapeRule = (file) => {
  const members = (it: Draft) => it.children.find(({ role }) => role === "body")?.children.slice(1, -1);
  return { ...file, children: file.children.flatMap((it) => (it.type === "object_declaration" && members(it)) || it) };
};

/** The grammar reads `!a.b` as `(!a).b`, and `a ?: b<C>()` as a call of `a ?: b`. */
function bindPostfix(draft: Draft, text: string): Draft {
  const [operand, ...suffix] = draft.children;
  const last = operand?.children.at(-1);
  if (!operand || !OPERATION.test(operand.type) || !last?.named) return withUsualParts(draft, text);
  const inner = bindPostfix(wrap(draft.type, [{ ...last }, ...suffix]), text);
  return wrap(operand.type, [...operand.children.slice(0, -1), { ...inner, role: last.role }]);
}

/** It also reads `f(a) { b }` as two calls. */
function withUsualParts(draft: Draft, text: string): Draft {
  const [operand, suffix, field] = draft.children as [Draft, Draft, Draft?];
  if (draft.type !== "call_expression") {
    operand.role = "object";
    if (field && draft.type === "navigation_expression") field.role = "field";
    return draft;
  }
  const isSecondHalf = suffix.type === "annotated_lambda" && operand.children.at(-1)?.type === "value_arguments";
  if (isSecondHalf && operand.type === "call_expression") return wrap(draft.type, [...operand.children, suffix]);
  const isDisguised = operand.type === "index_expression" && text[operand.children[1]?.start ?? 0] === "<";
  if (isDisguised) draft.children.splice(0, 1, operand.children[0] as Draft, typeArgumentsIn(operand));
  (draft.children[0] as Draft).role = "function";
  const list = draft.children.find(({ type }) => type === "value_arguments" || type === "annotated_lambda");
  if (list) list.role = "arguments";
  return draft;
}

/** Type arguments that were disguised as an index. */
function typeArgumentsIn({ children }: Draft): Draft {
  const partsOf = (type: Draft): Draft[] => {
    if (type.type === "index_expression") return [...partsOf(type.children[0] as Draft), typeArgumentsIn(type)];
    return type.children.length > 0 ? type.children.flatMap(partsOf) : [{ ...type, role: undefined }];
  };
  return wrap(
    "type_arguments",
    children.slice(1).map((it) => (it.named ? wrap("user_type", partsOf(it)) : it)),
  );
}

/** In `class A : B by c { ... }`, it takes the body for a lambda that is passed to `c`. */
const findBody: ShapeRule = (draft, text) => {
  const path = [draft];
  for (let last = draft.children.at(-1); last && !last.type.endsWith("body"); last = last.children.at(-1))
    path.push(last);
  const call = path[path.findIndex(({ type }) => type === "explicit_delegation") + 1];
  const lambda = call?.children.at(-1)?.type === "annotated_lambda" ? call.children.pop()?.children.at(-1) : undefined;
  if (lambda) draft.children.push(wrap("class_body", lambda.children.flatMap(unwrapStatement)));
  return withRoles({ class_body: "body", enum_class_body: "body" })(draft, text);
};

const unwrapStatement = (draft: Draft): Draft[] => (draft.type === "expression_statement" ? draft.children : [draft]);

const markStatements: ShapeRule = (draft) => {
  const isValue = (at: number): boolean => draft.type === "lambda_literal" && at === draft.children.length - 2;
  draft.children = draft.children.map((child, at) =>
    child.type === "call_expression" && !isValue(at) ? wrap("expression_statement", [child]) : child,
  );
  return undefined;
};

// Besides repairs, these give nodes the names and roles that most grammars have, and that the toolkit reads.
const SHAPES: Record<string, ShapeRule> = {
  source_file: liftDeclarations,
  call_expression: bindPostfix,
  navigation_expression: bindPostfix,
  index_expression: bindPostfix,
  class_declaration: findBody,
  object_declaration: findBody,
  companion_object: findBody,
  object_literal: findBody,
  string_literal: splitString,
  multiline_string_literal: splitString,
  identifier: (draft, text) =>
    text[draft.start] === "`" ? { ...draft, start: draft.start + 1, end: draft.end - 1 } : draft,
  function_modifier: (draft, text) => ({ ...draft, end: draft.start + text.slice(draft.start).search(/(?<=.)\W|$/) }),
  block: markStatements,
  lambda_literal: markStatements,
  function_declaration: withRoles({ function_value_parameters: "parameters", function_body: "body" }),
  anonymous_function: withRoles({ function_value_parameters: "parameters", function_body: "body" }),
  secondary_constructor: withRoles({ function_value_parameters: "parameters", block: "body" }),
  primary_constructor: withRoles({ class_parameters: "parameters" }),
  constructor_invocation: withRoles({ user_type: "name", value_arguments: "arguments" }),
  try_expression: withRoles({ block: "body" }, "try_statement"),
  catch_block: withRoles({}, "catch_clause"),
  property_declaration: (draft, text) =>
    roleAfter(draft, "=", "value") ??
    withRoles({ variable_declaration: "pattern" }, "variable_declarator")(draft, text),
  if_expression: (draft) => roleAfter(draft, ")", "consequence") ?? roleAfter(draft, "else", "alternative"),
  for_statement: (draft) => roleAfter(draft, "in", "value") ?? roleAfter(draft, ")", "body"),
  annotation: (draft, text) => {
    draft.children = draft.children.flatMap((it) => (it.type === "constructor_invocation" ? it.children : it));
    return withRoles({ user_type: "name" })(draft, text);
  },
};

/** The grammar accepts a keyword as a name, and is then wrong. */
function misread(root: SyntaxNode, source: string): SyntaxNode[] {
  return root.outermost((it) => it.type === "identifier" && source[it.end] !== "`" && KEYWORD.test(it.text));
}

/** Gives the function that parses Kotlin, and makes up for the grammar's faults. */
export async function loadKotlinParser(): Promise<Parse> {
  const parse = await loadParser(readWasm("@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm"));
  return (text, parts) => {
    const excerpt = excerptOf(text, parts);
    const { masked, comments } = maskLiterals(excerpt.text);
    const header = HEADER.exec(masked)?.[0] ?? "";
    const code = { ...excerpt, text: header + disguise(masked.slice(header.length)) };
    const shown = enclose(code, header.length, parts?.[0]?.start ? BEFORE_BODY : OPENING, "\n}\n");
    const tree = parse(shown.text);
    const root = reshape(tree.root, text, SHAPES, shown.place);
    const errors = [...tree.errors.map((it) => placeSpan(shown, it)), ...spansOf(misread(root, text))];
    return { root, comments: comments.map((it) => commentAt(placeSpan(excerpt, it), root, text)), errors };
  };
}

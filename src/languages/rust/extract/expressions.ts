import {
  type Arguments,
  awaited,
  builtin,
  call,
  type Expr,
  first,
  member,
  OUTSIDE,
  tuple,
  UNKNOWN,
  union,
} from "../../expression.js";
import { readLater, SKIPPED_BODY } from "../../toolkit/skipped-bodies.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { readCapturedConstants, readLooseTokens } from "../meaning/loose-tokens.js";
import { itemsIn } from "./attributes.js";
import { type Context, fieldKey, nested, refer } from "./context.js";
import { delegateOf } from "./delegation.js";
import { readBlockUse } from "./imports.js";
import { lastSegment, pathOf, resolveMacro, spell } from "./paths.js";
import { bindPattern, itemOf, unwrapped } from "./patterns.js";
import { readSignature } from "./signatures.js";
import { indexed, methodOf, standardResult } from "./standard-calls.js";
import { classOf, readGenerics, readPath, readPathAs, readType, readTypeArguments, valueOfType } from "./types.js";

// Their arguments are text for another program, not code that runs here.
const QUOTING_MACROS = new Set(["stringify", "quote", "quote_spanned", "parse_quote", "cfg"]);

const BLOCK_ITEM = /^(?:function|struct|enum|union|trait|type|const|static|mod)_item$|^macro_definition$/;

/** Records the references in an expression or statement, and returns what it evaluates to. */
export function readExpression(node: SyntaxNode | undefined, context: Context): Expr {
  if (!node) return OUTSIDE;
  const value = readByType(node, context);
  context.values?.set(node, value);
  return value;
}

function readByType(node: SyntaxNode, context: Context): Expr {
  switch (node.type) {
    case SKIPPED_BODY:
      return readLater(node, (block) => readExpression(block, context)) ?? OUTSIDE;
    case "attribute_item":
    case "label":
    case "use_declaration":
      return OUTSIDE;
    case "self":
      return context.locals.find("self") ?? UNKNOWN;
    case "identifier":
      if (node.text === "_") return UNKNOWN;
      return context.locals.find(node.text) ?? readPathAs("reference", node, context).target;
    case "scoped_identifier":
    case "generic_function":
      return readPathAs("reference", node, context).target;
    case "call_expression":
      return readCall(node, context);
    case "field_expression":
      return readField(readExpression(node.field("value"), context), node.field("field"), context);
    case "macro_invocation":
      return readMacroCall(node, context);
    case "block":
      return readBlock(node, context);
    case "let_declaration":
    case "let_condition":
      return readLet(node, context);
    case "closure_expression":
      return readClosure(node, context, () => UNKNOWN);
    case "struct_expression":
      return readStructLiteral(node, context);
    case "if_expression":
    case "while_expression":
    case "for_expression":
    case "match_expression":
      return readBranches(node, context);
    case "type_cast_expression":
      readExpression(node.field("value"), context);
      return readType(node.field("type"), context);
    default:
      return node.type.endsWith("_item") || node.type === "macro_definition"
        ? readLocalItem(node, context)
        : combine(node, readAll(node, context));
  }
}

function readAll(node: SyntaxNode, context: Context): Expr[] {
  return node.type.endsWith("_literal") ? [] : node.namedChildren.map((child) => readExpression(child, context));
}

function combine(node: SyntaxNode, parts: Expr[]): Expr {
  const [head = UNKNOWN] = parts;
  switch (node.type) {
    case "try_expression":
      return unwrapped(head);
    case "await_expression":
      return awaited(head);
    case "index_expression":
      return node.child("range_expression") ? head : indexed(head);
    case "tuple_expression":
      return tuple(parts);
    case "array_expression":
      return builtin("__Items", head);
    case "expression_statement":
      return node.child(";") ? OUTSIDE : head;
    case "parenthesized_expression":
    case "reference_expression":
    case "unary_expression":
    case "else_clause":
    case "unsafe_block":
    case "async_block":
    case "const_block":
      return parts.at(-1) ?? UNKNOWN;
    case "binary_expression":
    case "loop_expression":
    case "ERROR":
      return UNKNOWN;
    default:
      return OUTSIDE;
  }
}

function readCall(node: SyntaxNode, context: Context): Expr {
  const written = node.field("function") as SyntaxNode;
  const callee = written.type === "generic_function" ? (written.field("function") as SyntaxNode) : written;
  if (callee.type === "field_expression") return readMethodCall(node, callee, written.field("type_arguments"), context);
  if (callee.type !== "scoped_identifier" && (callee.type !== "identifier" || context.locals.find(callee.text))) {
    const value = readExpression(callee, context);
    return call(value, readArguments(node, value, context));
  }
  const path = pathOf(written);
  const { target: named, typeArguments } = readPath(path, context);
  // `T::parse(…)` runs whichever implementation `T` has, like a call on a value of `T`.
  const type = named.op === "member" && named.of.op === "classOf" ? named.of.of : undefined;
  const dispatches = type?.op === "generic" || type?.op === "self";
  const owner = dispatches ? type : delegateOf(spell(path.segments.slice(0, -1)), lastSegment(path), context);
  const target = owner ? member(owner, lastSegment(path)) : named;
  const args = readArguments(node, target, context);
  if (dispatches) args.spread = true;
  refer(context, "call", target, (path.segments.at(-1) ?? callee).start, args);
  const result = call(target, args, typeArguments);
  const standard = standardResult(path.segments.at(-2)?.text ?? "", lastSegment(path), args.positional, typeArguments);
  return standard ? first(result, standard) : result;
}

function readMethodCall(
  node: SyntaxNode,
  callee: SyntaxNode,
  turbofish: SyntaxNode | undefined,
  context: Context,
): Expr {
  const written = callee.field("value");
  const receiver = readExpression(written, context);
  const name = callee.field("field") ?? callee;
  const delegate = written?.type === "self" ? delegateOf("self", name.text, context) : undefined;
  const target = member(delegate ?? receiver, name.text);
  const typeArguments = readTypeArguments(turbofish, context);
  const args = readArguments(node, target, context);
  refer(context, "call", target, name.start, args);
  const result = call(methodOf(receiver, name.text), args, typeArguments);
  const [asked] = typeArguments;
  if (asked && name.text === "collect") return turbofish?.text.includes("_") ? result : asked;
  return asked && /^(?:parse|downcast(?:_ref|_mut)?)$/.test(name.text)
    ? first(result, builtin("__Maybe", asked))
    : result;
}

function readArguments(node: SyntaxNode, callee: Expr, context: Context): Arguments {
  const args: Arguments = { positional: [] };
  for (const argument of node.field("arguments")?.namedChildren ?? []) {
    const declared: Expr = { op: "parameter", of: callee, index: args.positional.length, arguments: args };
    // An argument under `#[cfg]` may or may not be there.
    if (argument.type === "attribute_item") args.spread = true;
    else if (argument.type !== "closure_expression") args.positional.push(readExpression(argument, context));
    else args.positional.push(readClosure(argument, context, (index) => ({ op: "parameter", of: declared, index })));
  }
  return args;
}

function readClosure(node: SyntaxNode, outer: Context, expected: (position: number) => Expr): Expr {
  const context = nested(outer);
  const written = node.field("parameters")?.children.filter(({ type }) => type !== "|" && type !== ",") ?? [];
  const parameters = written.map((parameter, position) => {
    const isTyped = parameter.type === "parameter";
    const value = isTyped ? readType(parameter.field("type"), context) : expected(position);
    bindPattern(isTyped ? parameter.field("pattern") : parameter, value, context);
    return isTyped ? value : UNKNOWN;
  });
  const result = readExpression(node.field("body"), context);
  const declared = node.field("return_type");
  return { op: "function", parameters, returns: declared ? readType(declared, context) : result };
}

function readStructLiteral(node: SyntaxNode, context: Context): Expr {
  const { target, typeArguments } = readPathAs("call", node.field("name") as SyntaxNode, context);
  const value = valueOfType(target, typeArguments);
  for (const field of node.field("body")?.namedChildren ?? []) {
    readExpression(field.field("value") ?? field, context);
    const name = field.type === "shorthand_field_initializer" ? field : field.field("field");
    // The fields of an enum's variant are kept under other names.
    if (name && target.op === "name") readField(value, name, context);
  }
  return value;
}

function readField(owner: Expr, name: SyntaxNode | undefined, context: Context): Expr {
  const field = member(owner, fieldKey(name?.text ?? ""));
  if (name && name.type !== "integer_literal") refer(context, "reference", field, name.start);
  return field;
}

function readLet(node: SyntaxNode, context: Context): Expr {
  const given = node.field("value");
  const value = given ? readExpression(given, context) : UNKNOWN;
  const type = node.field("type");
  const declared = type && readType(type, context);
  readExpression(node.field("alternative"), context);
  const leavesGaps = type !== undefined && /\b_\b/.test(type.text);
  bindPattern(node.field("pattern"), declared && leavesGaps ? first(value, declared) : (declared ?? value), context);
  return OUTSIDE;
}

function readBranches(node: SyntaxNode, outer: Context): Expr {
  const context = nested(outer);
  const subject = readExpression(node.field("value") ?? node.field("condition"), context);
  if (node.type === "match_expression") {
    return union(
      node
        .field("body")
        ?.childrenOfType("match_arm")
        .map((arm) => readArm(arm, subject, nested(outer))) ?? [],
    );
  }
  if (node.type === "for_expression") bindPattern(node.field("pattern"), itemOf(subject), context);
  const taken = readExpression(node.field("consequence") ?? node.field("body"), context);
  const otherwise = node.field("alternative");
  return otherwise ? first(taken, readExpression(otherwise, outer)) : OUTSIDE;
}

function readArm(arm: SyntaxNode, subject: Expr, context: Context): Expr {
  const pattern = arm.field("pattern");
  bindPattern(pattern?.children[0], subject, context);
  readExpression(pattern?.field("condition"), context);
  return readExpression(arm.field("value"), context);
}

function readBlock(block: SyntaxNode, outer: Context): Expr {
  const context = nested(outer);
  for (const child of block.children) {
    if (child.type === "use_declaration") readBlockUse(child, context);
    else if (BLOCK_ITEM.test(child.type)) context.names.declare(child.field("name")?.text ?? "", UNKNOWN);
  }
  return readAll(block, context).at(-1) ?? OUTSIDE;
}

/** An item inside a function is no symbol: what it uses, the function uses. */
function readLocalItem(node: SyntaxNode, outer: Context): Expr {
  const context = nested(outer);
  const name = node.field("name")?.text ?? "";
  readGenerics(node, context);
  const type = readType(node.field("type"), context);
  const body = node.field("body");
  if (node.type === "function_item") {
    const { parameters, returns } = readSignature(node, context);
    const values = parameters.map(({ value }) => value);
    if (node.parent?.type === "block") outer.names.declare(name, { op: "function", parameters: values, returns });
    readExpression(body, context);
  } else if (node.type === "macro_definition") readMacroRules(node, context);
  else if (body?.type === "declaration_list") {
    readType(node.field("trait"), context);
    context.names.declare("Self", classOf(node.type === "impl_item" ? type : UNKNOWN));
    for (const item of itemsIn(body)) readExpression(item.node, context);
  } else if (body) {
    for (const field of body.namedChildren) readType(field.role === "type" ? field : field.field("type"), context);
  } else readExpression(node.field("value"), context);
  return OUTSIDE;
}

export function readMacroRules(node: SyntaxNode, context: Context): void {
  for (const rule of node.childrenOfType("macro_rule")) {
    const body = rule.field("right");
    if (body) readLooseTokens(body, context);
  }
}

/** Refers to the macro, and returns its last name. */
export function readMacroName(node: SyntaxNode, context: Context): string {
  const path = pathOf(node.field("macro") as SyntaxNode);
  refer(context, "call", resolveMacro(path, context), (path.segments.at(-1) ?? node).start);
  return lastSegment(path);
}

function readMacroCall(node: SyntaxNode, context: Context): Expr {
  const name = readMacroName(node, context);
  const tokens = node.child("token_tree");
  if (!tokens || QUOTING_MACROS.has(name)) return UNKNOWN;
  readCapturedConstants(tokens, context);
  const code = tokens.child("token_tree") || name === "vec" ? context.macros.asCode(tokens) : undefined;
  if (!code) readLooseTokens(tokens, context);
  else if (code.type === "block") readBlock(code, context);
  else {
    // The `width` of `format!("…", width = 4)` is no variable.
    const values = code.namedChildren.map((item) =>
      readExpression(item.type === "assignment_expression" ? item.field("right") : item, context),
    );
    const [head = UNKNOWN] = values;
    if (name === "vec") return builtin("__Items", head);
    if (name === "ready" || name === "try") return unwrapped(head);
    if (name === "dbg" || name === "pin") return head;
  }
  return name === "format" ? OUTSIDE : UNKNOWN;
}

import { builtin, type Expr, first, instance, OUTSIDE, UNKNOWN, union } from "../../expression.js";
import type { Reference } from "../../facts.js";
import { SyntaxNode } from "../../toolkit/syntax-node.js";
import { finalName, parts, stringValue, unwrap } from "../extract/syntax.js";
import { CONTAINERS } from "../standard-library.js";
import { mention, mentionMember, use } from "./names.js";
import { classOf, listOf, returning, tupleOf } from "./protocols.js";
import type { Scope } from "./scope.js";

/** Forms whose value is, for our purposes, that of their first argument. Awaiting changes nothing. */
const WRAPPERS = new Set(
  "ClassVar Final Required NotRequired ReadOnly InitVar Mapped Awaitable Future Task Annotated".split(" "),
);

/** They qualify a variable without giving its type. */
const QUALIFIERS = new Set(["Any", "Final", "ClassVar", "TypeAlias", "object"]);

const UNIONS = new Set(["Optional", "Union"]);

/** A value of the type that the annotation describes. */
export function readAnnotation(wrapped: SyntaxNode | undefined, scope: Scope, kind: Reference["kind"] = "type"): Expr {
  if (!wrapped) return UNKNOWN;
  const node = unwrap(wrapped);
  switch (node.type) {
    case "identifier":
    case "attribute":
      return readTypeName(node, scope, kind);
    case "generic_type":
    case "subscript":
      return readGeneric(node, scope, kind);
    case "union_type":
    case "binary_operator":
      return readUnion(parts(node), scope);
    case "member_type": {
      const [owner, attribute] = parts(node);
      const type = readAnnotation(owner, scope);
      return attribute ? instance(use(mentionMember(classOf(type), attribute), kind, scope)) : UNKNOWN;
    }
    case "string":
      return readAnnotation(unquote(node, scope), scope, kind);
    case "none":
      return OUTSIDE;
    default:
      scope.file.read.expression(node, scope);
      return UNKNOWN;
  }
}

/** Whether a value that is assigned without an annotation is a type expression, as in `Rows = list[Row]`. */
export function looksLikeType(wrapped: SyntaxNode): boolean {
  const node = unwrap(wrapped);
  if (node.type === "subscript") {
    const base = finalName(node);
    return CONTAINERS.has(base) || /^(?:Optional|Union|Callable|Annotated|Literal|[Tt]uple|[Tt]ype)$/.test(base);
  }
  if (node.type !== "binary_operator" || node.field("operator")?.type !== "|") return false;
  return parts(node).every(
    (option) =>
      option.type === "none" || /^(?:_?[A-Z][a-z]|str$|int$|bytes$)/.test(finalName(option)) || looksLikeType(option),
  );
}

/** Declares the parameters of `def f[T: Bound]` or `class C[T]`, and returns their names. */
export function declareTypeParameters(list: SyntaxNode | undefined, scope: Scope): string[] {
  return parts(list).map((parameter) => {
    const node = unwrap(parameter);
    const [own, bound] = node.type === "constrained_type" ? parts(node) : [node];
    const name = own?.text ?? "";
    scope.typeParameters.set(name, { op: "generic", name, bound: bound && readAnnotation(bound, scope) });
    return name;
  });
}

/** The type variables that the annotations mention, in order. */
export function typeVariablesIn(nodes: readonly (SyntaxNode | undefined)[], scope: Scope): string[] {
  const { typeVariables } = scope.file;
  if (typeVariables.size === 0) return [];
  const names = nodes.flatMap((node) => node?.text.match(/\w+/g) ?? []);
  return [...new Set(names.filter((name) => typeVariables.has(name)))];
}

function readTypeName(node: SyntaxNode, scope: Scope, kind: Reference["kind"]): Expr {
  const found = mention(node, scope);
  // A method named `list` or `date` is not what its class's annotations mean by the word.
  const shadow = found.value.op === "definition" ? scope.file.facts.definitions[found.value.index] : undefined;
  if (shadow?.kind === "method") return UNKNOWN;
  const type = use(found, kind, scope);
  const last = finalName(node);
  if (last === "Self" && scope.owner) return { op: "self", declared: scope.owner.instance };
  if (QUALIFIERS.has(last)) return UNKNOWN;
  return scope.typeParameter(node.text) ?? (type.op === "outside" ? OUTSIDE : instance(type));
}

function readUnion(options: SyntaxNode[], scope: Scope): Expr {
  return union(options.filter((option) => unwrap(option).type !== "none").map((type) => readAnnotation(type, scope)));
}

function readGeneric(node: SyntaxNode, scope: Scope, kind: Reference["kind"]): Expr {
  const [base, ...rest] = parts(node);
  if (!base) return UNKNOWN;
  const args = (node.type === "generic_type" ? parts(rest[0]) : rest).map(unwrap);
  const type = use(mention(base, scope), kind, scope);
  const name = finalName(base);
  const special = readSpecialForm(name, args, scope);
  if (special) return special;
  const values = args.map((argument) => readAnnotation(argument, scope));
  const container = CONTAINERS.get(name);
  if (!container) return instance(type, values);
  const standard = builtin(container, ...values);
  return type.op === "outside" || name === container ? standard : first(instance(type, values), standard);
}

function readSpecialForm(name: string, args: SyntaxNode[], scope: Scope): Expr | undefined {
  const read = (argument: SyntaxNode | undefined): Expr => readAnnotation(argument, scope);
  const readValues = (values: SyntaxNode[]): void => {
    for (const value of values) scope.file.read.expression(value, scope);
  };
  if (UNIONS.has(name)) return readUnion(args, scope);
  if (WRAPPERS.has(name)) {
    readValues(args.slice(1));
    return read(args[0]);
  }
  switch (name) {
    case "Literal":
      readValues(args);
      return OUTSIDE;
    case "type":
    case "Type":
      return classOf(read(args[0]));
    case "Coroutine":
      return args.map(read).at(-1);
    case "Callable":
      return returning(read(args[1]), args[0]?.type === "list" ? parts(args[0]).map(read) : []);
    case "tuple":
    case "Tuple":
      return args[1]?.type === "ellipsis" ? listOf(read(args[0])) : tupleOf(args.map(read));
    default:
      return undefined;
  }
}

/** Parses a quoted annotation, and moves its nodes to where their text stands in the file. */
function unquote(node: SyntaxNode, { file }: Scope): SyntaxNode | undefined {
  const content = node.child("string_content");
  if (!content || stringValue(node) === undefined) return undefined;
  const lead = "_:";
  const { root, errors } = file.read.parse(lead + content.text);
  const annotation = root.children[0]?.children[0]?.field("type");
  if (!annotation || errors.length > 0) return undefined;
  const shift = content.start - lead.length;
  const move = (from: SyntaxNode, parent: SyntaxNode | undefined): SyntaxNode => {
    const copy = new SyntaxNode(
      from.type,
      from.role,
      from.named,
      from.start + shift,
      from.end + shift,
      parent,
      file.text,
    );
    for (const child of from.children) copy.append(move(child, copy));
    return copy;
  };
  const moved = move(annotation, node.parent);
  file.unquoted.set(node, moved);
  return moved;
}

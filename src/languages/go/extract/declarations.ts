import { CALL_MEMBER, definition, type Expr, instance, name } from "../../expression.js";
import type { Definition, Span } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Walker } from "../../toolkit/walk/walker.js";
import { BASIC_TYPES, containerFields, type Field } from "../prelude.js";
import { constantText } from "../routes/paths.js";
import { isExported } from "./names.js";
import { namesIn, readSpec } from "./statements.js";
import {
  declareGeneric,
  declareTypeParameters,
  lastIdentifier,
  readMembers,
  readSignature,
  readType,
} from "./types.js";

export function readDeclarations(parent: SyntaxNode, walker: Walker): void {
  for (const node of parent.namedChildren) {
    switch (node.type) {
      case "function_declaration":
      case "method_declaration":
        readFunction(node, walker.inBlock());
        break;
      case "type_declaration":
        for (const spec of specsOf(node)) readTypeSpec(spec, spanOf(spec, node), walker.inBlock());
        break;
      case "var_declaration":
      case "const_declaration":
        readVariables(node, walker);
        break;
      case "ERROR":
        readDeclarations(node, walker);
        break;
      case "package_clause":
      case "import_declaration":
        break;
      default:
        walker.read(node);
    }
  }
}

/** The lines of a declaration, grouped in brackets or not. */
export function specsOf(declaration: SyntaxNode): SyntaxNode[] {
  return declaration.namedChildren.flatMap((child) => (child.type.endsWith("_list") ? child.namedChildren : [child]));
}

function spanOf(spec: SyntaxNode, declaration: SyntaxNode): Span {
  const { start, end } = spec.parent?.child("(") ? spec : declaration;
  return { start, end };
}

/** Every file of a package sees all its names; the modules keep lower-case ones from importers. */
function defineInPackage(entry: Definition, walker: Walker): number {
  return walker.define({ ...entry, exported: true, internal: !isExported(entry.name) });
}

function readFunction(node: SyntaxNode, walker: Walker): void {
  const body = node.field("body");
  const inside = walker.inBlock();
  const entry: Definition = {
    name: node.field("name")?.text ?? "",
    kind: "function",
    start: node.start,
    end: node.end,
    bodyStart: body?.start,
    typeParameters: declareTypeParameters(node, walker),
  };
  const receiver = node.field("receiver")?.namedChildren[0];
  const method = receiver && readReceiver(receiver, walker, inside);
  const signature = { ...readSignature(node, walker, inside), explicitReceiver: Boolean(method) };
  if (method) walker.define({ ...entry, ...method, signature });
  else defineInPackage({ ...entry, signature }, walker);
  inside.read(body);
}

function readReceiver(receiver: SyntaxNode, walker: Walker, body: Walker): Partial<Definition> {
  const written = receiver.field("type") ?? receiver;
  const owner = lastIdentifier(written);
  const variables = owner.parent?.field("type_arguments")?.namedChildren.map(({ text }) => text) ?? [];
  const type = walker.refer("type", name(owner.text), owner);
  const typeArguments = variables.map((text, position) => {
    const generic = declareGeneric(text, walker);
    generic.bound = { op: "member", of: instance(type), name: boundMember(position) };
    return generic;
  });
  body.scope.declare(receiver.field("name")?.text ?? "", instance(type, typeArguments));
  return { kind: "method", owner: owner.text, extends: type, typeParameters: variables, final: true };
}

/** A method repeats its type's parameters without their constraints, so the type keeps each under this name. */
function boundMember(position: number): string {
  return `<parameter ${position}>`;
}

function readTypeSpec(spec: SyntaxNode, span: Span, walker: Walker): void {
  const type = spec.field("type");
  const typeParameters = declareTypeParameters(spec, walker);
  const entry: Definition = { name: spec.field("name")?.text ?? "", kind: "type", ...span, typeParameters };
  const isInterface = type?.type === "interface_type";
  if (!type || spec.type === "type_alias") {
    defineInPackage({ ...entry, value: readType(type, walker) }, walker);
    return;
  }
  const bases: Expr[] = [];
  const kind = type.type === "struct_type" ? "class" : "type";
  const parent = defineInPackage({ ...entry, kind, bases, structural: isInterface }, walker);
  const hidden = typeParameters.map((text, at): Field => [boundMember(at), instance(walker.scope.find(text) as Expr)]);
  if (isInterface || kind === "class") defineMembers(type, parent, bases, walker);
  else hidden.push(...underlyingFields(type, bases, walker));
  for (const [field, value] of hidden) walker.define({ name: field, kind: "field", parent, ...span, value });
}

/**
 * What `type Name Underlying` takes over. Only another named type becomes a base, since a type with
 * a built-in base would never certainly lack a method.
 */
function underlyingFields(type: SyntaxNode, bases: Expr[], walker: Walker): Field[] {
  const underlying = readType(type, walker);
  if (type.type === "function_type") return [[CALL_MEMBER, underlying]];
  if (/^(?:slice|array|map|channel)_type$/.test(type.type)) return containerFields(underlying);
  if (!BASIC_TYPES.has(type.text) || type.text === "error") bases.push(underlying);
  return [];
}

function defineMembers(type: SyntaxNode, parent: number, bases: Expr[], walker: Walker): void {
  for (const { name: own, node, value } of readMembers(type, walker, bases)) {
    const place = { name: own.text, parent, start: node.start, end: node.end };
    if (value) walker.define({ ...place, kind: "field", value, final: true });
    else {
      const signature = { ...readSignature(node, walker), explicitReceiver: true };
      walker.define({ ...place, kind: "method", abstract: true, signature });
    }
  }
}

/** A name that has no expression of its own depends on the one that does: `a, b = f()`, or the lines after `iota`. */
function readVariables(declaration: SyntaxNode, walker: Walker): void {
  let leader: Expr | undefined;
  let values: Expr[] = [];
  for (const spec of specsOf(declaration)) {
    if (spec.type !== "const_spec" || spec.field("value")) [leader, values] = [undefined, readSpec(spec, walker)];
    const names = namesIn(spec);
    const head = names.find(({ text }) => text !== "_");
    names.forEach((own, position) => {
      if (own.text === "_") return;
      const span = own === head ? spanOf(spec, declaration) : { start: own.start, end: own.end };
      const held = { value: values[position], text: constantText(spec.field("value")?.namedChildren[position]) };
      const index = defineInPackage({ name: own.text, kind: "variable", ...span, ...held }, walker);
      if (leader) walker.refer("reference", leader, own);
      leader ??= definition(index);
    });
  }
}

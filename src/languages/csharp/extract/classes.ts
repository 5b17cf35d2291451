import { CALL_MEMBER, definition, type Expr, lastName, moduleOf, OUTSIDE } from "../../expression.js";
import type { Definition } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { functionOf, type Rule, type Walker } from "../../toolkit/walk/walker.js";
import { readConstruction } from "./calls.js";
import { attributesOf, describe, modifiersOf, readAttributes } from "./declarations.js";
import { namespaceOf } from "./namespaces.js";
import { parametersIn, readParameters, variantOf } from "./parameters.js";
import { declareTypeParameters, identifierOf, itemName, readType } from "./types.js";

// A class gets no members from these, and an outside base would excuse every missing one.
const EMPTY_BASE =
  /^(?:Object|I(?:Async)?Disposable|IEquatable|IComparable|ICloneable|IFormattable|INotifyPropertyChanged|IHostedService)$/;

// Source generators make properties out of the fields and methods that carry these.
const GENERATES_MEMBERS = /^(?:ObservableProperty|RelayCommand|Reactive|ReactiveCommand|AutoNotify)$/;

const readClass: Rule = (node, walker) => {
  const index = defineType(node, walker);
  const type = walker.facts.definitions[index] as Definition;
  // The header sees the type parameters, but not the members.
  const header = walker.inBlock();
  type.typeParameters = declareTypeParameters(node, header);
  if (modifiersOf(node).includes("partial")) describePart(node, type, walker);
  const inner = header.inType(index);
  readAttributes(node, inner);
  addPrimaryConstructor(node, inner);
  if (node.type !== "enum_declaration") type.bases = readBases(node, header, inner);
  inner.read(node.field("body"));
  if (type.open) inner.defineHiddenConstructor();
  if (node.child("struct") ?? node.child("enum")) addValueTypeMembers(inner);
  return undefined;
};

function addValueTypeMembers(inner: Walker): void {
  inner.defineHiddenConstructor({ parameters: [], returns: OUTSIDE });
  // Null is left out of types, so the `Value` of a nullable has to be found on the type itself.
  if (!inner.members.some(({ name }) => name === "Value")) inner.defineHidden("Value", inner.self);
}

function defineType(node: SyntaxNode, walker: Walker): number {
  const described = describe(node, identifierOf(node).text, walker);
  const isTopLevel = walker.within === undefined;
  return walker.define({
    ...described,
    kind: node.type === "interface_declaration" || node.type === "delegate_declaration" ? "type" : "class",
    bodyStart: node.field("body")?.start ?? node.end,
    variant: node.child("type_parameter_list")?.text.replace(/\s/g, ""),
    exported: isTopLevel && !described.confined,
    namespace: isTopLevel ? namespaceOf(node) : undefined,
  });
}

/** Every part extends the first that its full name finds. */
function describePart(node: SyntaxNode, type: Definition, walker: Walker): void {
  const outer = walker.within === undefined ? moduleOf(type.namespace ?? "") : definition(walker.within);
  type.extends = { op: "member", of: outer, name: type.name, typeOnly: true, arity: type.typeParameters?.length ?? 0 };
  const marks = node.field("body")?.children.flatMap(attributesOf) ?? [];
  type.open =
    attributesOf(node).some((mark) => !isPassive(identifierOf(mark.field("name") ?? mark).text)) ||
    marks.some((mark) => GENERATES_MEMBERS.test(identifierOf(mark.field("name") ?? mark).text));
}

/** Any other attribute on a partial type may be a source generator's. */
function isPassive(attribute: string): boolean {
  return /^(?:Obsolete|Serializable|SuppressMessage|Debugger\w+|ExcludeFromCodeCoverage|ApiController|Route|Authorize)$/.test(
    attribute,
  );
}

function readBases(node: SyntaxNode, header: Walker, inner: Walker): Expr[] {
  const bases: Expr[] = [];
  for (const entry of node.child("base_list")?.namedChildren ?? []) {
    const list = entry.type === "argument_list" ? entry : entry.child("argument_list");
    if (list !== entry) bases.push(readType(list ? entry.field("type") : entry, header, "inherit"));
    const [base] = bases;
    if (list && base?.op === "instance") readConstruction(base.type, list, list, inner);
  }
  const isInterface = node.type === "interface_declaration";
  return bases.filter((base) => isInterface || !EMPTY_BASE.test(lastName(base, []) ?? ""));
}

/** A class keeps its parameters in sight as they are, and a record makes properties of them. */
function addPrimaryConstructor(node: SyntaxNode, inner: Walker): void {
  const list = node.child("parameter_list");
  if (!list) return;
  const isRecord = node.type === "record_declaration";
  const header = isRecord ? inner.inBlock() : inner;
  const parameters = readParameters(list, header);
  const method = { kind: "method", parent: inner.within, final: true } as const;
  inner.define({
    ...method,
    name: identifierOf(node).text,
    start: list.start,
    end: list.end,
    bodyStart: list.end,
    variant: variantOf(list, list),
    signature: { parameters, returns: OUTSIDE, checked: true },
    constructs: true,
  });
  const written = new Set(node.field("body")?.children.map((member) => member.field("name")?.text));
  for (const [position, parameter] of (isRecord ? parametersIn(list) : []).entries()) {
    const { text: name, start, end } = identifierOf(parameter);
    const value = header.scope.find(name) ?? OUTSIDE;
    inner.defineHidden(itemName(position), value);
    if (!written.has(name)) inner.define({ ...method, name, start, end, value });
  }
}

const readDelegate: Rule = (node, walker) => {
  const inner = walker.inType(defineType(node, walker));
  (inner.type as Definition).typeParameters = declareTypeParameters(node, inner);
  readAttributes(node, inner);
  const parameters = readParameters(node.field("parameters"), inner);
  const shape = functionOf({ parameters, returns: readType(node.field("type"), inner) });
  for (const name of [CALL_MEMBER, "Invoke"]) inner.defineHidden(name, shape);
  return undefined;
};

const readEnumMember: Rule = (node, walker) => {
  const { start, end } = node;
  const name = identifierOf(node).text;
  walker.define({ name, kind: "variable", start, end, parent: walker.within, static: true, value: walker.self });
  readAttributes(node, walker);
  walker.read(node.field("value"));
  return undefined;
};

export const CLASS_RULES: Record<string, Rule> = {
  class_declaration: readClass,
  struct_declaration: readClass,
  record_declaration: readClass,
  interface_declaration: readClass,
  enum_declaration: readClass,
  delegate_declaration: readDelegate,
  enum_member_declaration: readEnumMember,
};

import { builtin, CALL_MEMBER, OUTSIDE } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { functionOf, returning, type Walker } from "../../toolkit/walk/walker.js";
import { OBJECT_MEMBERS } from "../prelude.js";
import { hasModifier } from "./modifiers.js";
import { parameterName, parametersIn, readParameters, variantOf } from "./parameters.js";
import { arrayOf } from "./types.js";

/** What the compiler adds to records, enums and functional interfaces. */
export function addImplicitMembers(node: SyntaxNode, inner: Walker): void {
  if (node.type === "record_declaration") addRecordMembers(node, inner);
  else if (node.type === "enum_declaration") addEnumMembers(inner);
  else if (node.type === "interface_declaration") addLambdaShape(inner);
}

function addRecordMembers(node: SyntaxNode, inner: Walker): void {
  const list = node.field("parameters");
  const { type } = inner;
  if (!list || !type) return;
  const body = inner.inBlock();
  const parameters = readParameters(list, body);
  const written = new Set(inner.members.map(({ name, variant }) => name + variant));
  const method = { kind: "method", parent: inner.within } as const;
  const variant = variantOf(list);
  if (type.kind === "class" && !written.has(type.name + variant)) {
    const signature = { parameters, returns: OUTSIDE, checked: true };
    inner.define({
      ...method,
      name: type.name,
      start: list.start,
      end: list.end,
      variant,
      signature,
      constructs: true,
    });
  }
  for (const { text: name, start, end } of parametersIn(list).map(parameterName)) {
    const value = body.scope.find(name) ?? OUTSIDE;
    inner.define({ name, kind: "field", start, end, parent: inner.within, final: true, confined: true, value });
    if (type.kind !== "class") inner.defineHidden(name, returning(value));
    else if (!written.has(`${name}()`)) {
      const signature = { parameters: [], returns: value, checked: true };
      const internal = !hasModifier(node, "public");
      inner.define({ ...method, name, start, end, variant: "()", signature, internal, foreignNames: [name] });
    }
  }
}

function addEnumMembers(inner: Walker): void {
  const constant = inner.self;
  inner.defineHidden("values", returning(arrayOf(constant)));
  inner.defineHidden("valueOf", returning(constant));
  inner.defineHidden("name", returning(builtin("String")));
  for (const name of ["ordinal", "compareTo"]) inner.defineHidden(name, returning(builtin("int")));
  for (const name of ["getDeclaringClass", "describeConstable"]) inner.defineHidden(name, returning(OUTSIDE));
}

/** A lambda may stand for an interface with one abstract method, and takes that method's parameters. */
export function addLambdaShape(inner: Walker): void {
  const [only, another] = inner.members.filter((method) => method.abstract && !OBJECT_MEMBERS.has(method.name));
  if (only?.signature && !another) inner.defineHidden(CALL_MEMBER, functionOf(only.signature));
}

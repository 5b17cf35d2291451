import type * as t from "@babel/types";
import { ANY_MEMBER, CALL_MEMBER, definition, type Expr, ITEM_MEMBER, instance, UNKNOWN } from "../../expression.js";
import type { Definition } from "../../facts.js";
import type { Extractor } from "../extract/extractor.js";
import { type FunctionNode, groupOverloads } from "../extract/functions.js";
import { accessorParts, definitionsUnder, type MemberSink } from "../extract/members.js";
import { inside, type Place, type Receiver } from "../extract/place.js";
import { IMPORT_META } from "../modules/specifiers.js";
import { keyName, spanOf, startOf } from "../syntax/nodes.js";
import { functionOf } from "./values.js";

/** `this` inside a class or interface. */
export function instanceReceiver(index: number, typeParameters: readonly string[] | undefined): Receiver {
  const typeArguments = typeParameters?.map((name): Expr => ({ op: "generic", name }));
  return { self: { op: "self", declared: instance(definition(index), typeArguments) } };
}

/** Fills in the definition of an interface or a type alias. An alias of an object type is read as an interface. */
export function readTypeDeclaration(
  x: Extractor,
  node: t.TSInterfaceDeclaration | t.TSTypeAliasDeclaration | t.TypeAlias,
  index: number,
  outer: Place,
): void {
  const type = x.definitionAt(index);
  const place = inside(outer);
  type.typeParameters = x.types.parameters(node.typeParameters, place);
  place.receiver = instanceReceiver(index, type.typeParameters);
  if (node.type === "TSInterfaceDeclaration") {
    if (type.name === IMPORT_META) {
      type.open = true;
      x.facts.bindings.push({ name: IMPORT_META, value: definition(index), offset: type.start, visible: "outside" });
    }
    type.bodyStart = startOf(node.body);
    type.bases = node.extends?.map((base) => x.types.heritage(base, place));
    readTypeMembers(x, node.body.body, place, definitionsUnder(x, index));
    return;
  }
  const aliased = node.type === "TypeAlias" ? node.right : node.typeAnnotation;
  const parts: t.Node[] = aliased.type === "TSIntersectionType" ? aliased.types : [aliased];
  type.bodyStart = startOf(aliased);
  if (!parts.some((part) => part.type === "TSTypeLiteral")) {
    type.value = x.types.read(aliased, place);
    return;
  }
  type.bases = [];
  for (const part of parts) {
    if (part.type === "TSTypeLiteral") readTypeMembers(x, part.members, place, definitionsUnder(x, index));
    else type.bases.push(x.types.read(part, place));
  }
}

export function readTypeMembers(
  x: Extractor,
  members: readonly t.TSTypeElement[],
  place: Place,
  sink: MemberSink,
): void {
  for (const group of groupOverloads(members, isOverload)) {
    const member = readMember(x, group, place);
    if (member) sink(member);
    if (member && group[0].type === "TSIndexSignature") sink({ ...member, name: ANY_MEMBER });
  }
}

function readMember(
  x: Extractor,
  group: [t.TSTypeElement, ...t.TSTypeElement[]],
  place: Place,
): Definition | undefined {
  const [node] = group;
  const span = spanOf(node, group.at(-1));
  const field = (name: string): Definition => ({
    name,
    kind: "field",
    ...span,
    value: x.types.annotationOf(node, place) ?? UNKNOWN,
  });
  if (node.type === "TSIndexSignature") return field(ITEM_MEMBER);
  if (node.type === "TSPropertySignature")
    return { ...field(keyName(node.key, node.computed) ?? ""), optional: node.optional ?? false };
  const callable = x.functions.readOverloads(group as FunctionNode[], place, { receiver: place.receiver });
  if (node.type !== "TSMethodSignature")
    return { name: CALL_MEMBER, kind: "field", ...span, value: functionOf(callable.signature) };
  const name = keyName(node.key, node.computed);
  if (name === undefined) return undefined;
  const accessor = accessorParts(node.kind, callable.signature.returns);
  return { name, kind: "method", ...span, ...callable, ...accessor, abstract: true, optional: node.optional ?? false };
}

function isOverload(before: t.TSTypeElement, after: t.TSTypeElement): boolean {
  if (before.type === "TSCallSignatureDeclaration") return after.type === before.type;
  if (before.type !== "TSMethodSignature" || after.type !== before.type) return false;
  return before.kind === after.kind && keyName(before.key, before.computed) === keyName(after.key, after.computed);
}

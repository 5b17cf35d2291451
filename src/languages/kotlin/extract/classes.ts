import { builtin, CALL_MEMBER, definition, type Expr, instance, OUTSIDE } from "../../expression.js";
import type { Definition } from "../../facts.js";
import { addLambdaShape } from "../../java/extract/implicit-members.js";
import { defineLocalClass } from "../../java/extract/local-classes.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { forAll, functionOf, type Rule, returning, type Walker } from "../../toolkit/walk/walker.js";
import { readConstruction } from "./calls.js";
import { readConstructor } from "./functions.js";
import {
  addReceiver,
  CONSTRUCTOR_PARAMETERS,
  declareThis,
  describe,
  hasModifier,
  inInitialiser,
  isLocal,
} from "./names.js";
import { accessorNames } from "./properties.js";
import { declareTypeParameters, erased, readUserType } from "./types.js";

// They bring no members that a class need not declare, and an outside base would excuse every missing one.
const EMPTY_BASES = /^(?:Any|Serializable|Cloneable)$/;

/** The header sees the type parameters but not the members, and arguments see the constructor's parameters. */
function readBase(specifier: SyntaxNode, header: Walker, inner: Walker): Expr[] {
  const written = specifier.children.at(-1) as SyntaxNode;
  const type = written.type.endsWith("_type") ? written : (written.children[0] ?? written);
  const base = type.type === "user_type" ? readUserType(type, header, "inherit") : header.read(type);
  const named = type.childrenOfType("identifier").at(-1);
  if (written.field("arguments") && named)
    readConstruction(base.op === "instance" ? base.type : base, written, named, inner);
  else if (written !== type) inner.read(written.children.at(-1));
  return EMPTY_BASES.test(erased(type)) ? [] : [base];
}

const readClass: Rule = (node, walker) => {
  const [name, body, local] = [node.field("name")?.text ?? "Companion", node.field("body"), isLocal(node, walker)];
  const kind = node.child("interface") ? "type" : "class";
  const index = local
    ? defineLocalClass(node, walker)
    : walker.define({ ...describe(node, name, walker), kind, bodyStart: body?.start });
  const type = walker.facts.definitions[index] as Definition;
  if (local) walker.declareType(name, definition(index));
  const header = walker.inBlock();
  header.read(node.child("modifiers"));
  type.typeParameters = declareTypeParameters(node, header);
  const inner = header.inType(index);
  declareThis(inner.self, name, inner);
  if (local) addReceiver(inner.self, inner);
  readPrimaryConstructor(node, inner);
  const specifiers = node.child("delegation_specifiers")?.namedChildren ?? [];
  // What an object passes to its base is written before the object exists.
  type.bases = specifiers.flatMap((it) => readBase(it, header, local ? header : inInitialiser(inner)));
  type.open = type.conditional || specifiers.some((it) => it.child("explicit_delegation"));
  if (body) inner.readChildren(body);
  addImplicitMembers(node, inner);
  if (node.type === "companion_object" && walker.type) walker.type.companion = index;
  // `Cart(id)` may be the companion's `invoke`.
  if (node.type === "companion_object" && inner.members.some((it) => it.name === CALL_MEMBER))
    walker.defineHiddenConstructor();
  return node.type === "object_literal" ? definition(index) : undefined;
};

function readPrimaryConstructor(node: SyntaxNode, inner: Walker): void {
  const primary = node.child("primary_constructor");
  const scope = inner.inBlock();
  const parameters = (primary ? readConstructor(primary, scope) : []).map((it) => ({ ...it, optional: true }));
  const signature = { parameters, returns: inner.self, checked: true, foreignCounts: [parameters.length] };
  if (hasModifier(node, /data/)) inner.defineHidden("copy", functionOf(signature), { signature });
  const fields = new Map(parameters.map(({ name }) => [name, scope.local(name) ?? OUTSIDE]));
  inner.scope.declare(CONSTRUCTOR_PARAMETERS, { op: "record", fields });
  for (const [at, parameter] of primary?.field("parameters")?.namedChildren.entries() ?? []) {
    const name = parameter.child("identifier")?.text ?? "";
    const value = fields.get(name) ?? OUTSIDE;
    if (!parameter.child("val") && !parameter.child("var")) continue;
    const foreignNames = accessorNames(parameter, name);
    inner.define({ ...describe(parameter, name, inner), kind: "field", value, foreignNames });
    const component = `component${at + 1}`;
    if (hasModifier(node, /data/)) inner.defineHidden(component, value, { foreignNames: [component] });
  }
}

/** What the compiler adds to enums, objects and functional interfaces. */
function addImplicitMembers(node: SyntaxNode, inner: Walker): void {
  const { self } = inner;
  if (node.child("fun")) addLambdaShape(inner);
  if (node.type === "object_declaration") inner.defineHidden("INSTANCE", self);
  // An object is called through an `invoke`, which it may inherit.
  if (node.child("object")) inner.defineHiddenConstructor();
  if (!hasModifier(node, /enum/)) return;
  inner.defineHidden("entries", builtin("List", self), { foreignNames: ["entries", "getEntries"] });
  inner.defineHidden("values", returning(builtin("Array", self)));
  inner.defineHidden("valueOf", returning(self));
  inner.defineHidden("name", builtin("String"));
  for (const name of ["ordinal", "compareTo"]) inner.defineHidden(name, builtin("Int"));
}

/** An entry with a body is a subclass with one instance, so calls on the enum dispatch to its methods. */
const readEnumEntry: Rule = (node, walker) => {
  const [named = node, body] = [node.child("identifier"), node.child("class_body")];
  const type = definition(walker.within ?? -1);
  const held = body ? { bases: [instance(type)] } : { value: instance(type) };
  const index = walker.define({ ...describe(node, named.text, walker), kind: "variable", static: true, ...held });
  walker.read(node.child("modifiers"));
  if (node.child("value_arguments")) readConstruction(type, node, named, walker);
  return body && walker.inType(index).readChildren(body);
};

const readTypeAlias: Rule = (node, walker) => {
  const header = walker.inBlock();
  const typeParameters = declareTypeParameters(node, header);
  const value = header.read(node.children.at(-1));
  const described = describe(node, node.field("type")?.text ?? "", walker);
  return void walker.define({ ...described, kind: "type", typeParameters, value });
};

export const CLASS_RULES: Record<string, Rule> = {
  ...forAll("class_declaration object_declaration companion_object object_literal", readClass),
  enum_entry: readEnumEntry,
  type_alias: readTypeAlias,
};

import { definition, type Expr, INDEX_MEMBER, OUTSIDE, UNKNOWN } from "../../expression.js";
import type { Definition } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Rule, Walker } from "../../toolkit/walk/walker.js";
import { readArguments, readConstruction } from "./calls.js";
import { describe, initializerOf, modifiersOf, readAttributes } from "./declarations.js";
import { memberKey } from "./expressions.js";
import { isReceiver, parametersIn, readParameters, variantOf } from "./parameters.js";
import { readFunctionBody } from "./statements.js";
import { declareTypeParameters, identifierOf, readType } from "./types.js";

const RECEIVER_KEY = "extension receiver";

/** Methods and properties dispatch only when they say so, or when an interface declares them. */
function describeVirtual(node: SyntaxNode, hasBody: boolean, walker: Walker): Definition {
  const modifiers = modifiersOf(node);
  const inInterface = walker.type?.kind === "type";
  const isVirtual = modifiers.some((word) => word === "virtual" || word === "abstract" || word === "override");
  return {
    ...describe(node, identifierOf(node).text, walker),
    kind: walker.type ? "method" : "function",
    variant: variantOf(node, node.field("parameters")),
    final: !(inInterface || isVirtual) || modifiers.includes("sealed"),
    abstract: inInterface ? !hasBody : modifiers.includes("abstract"),
    optional: inInterface && hasBody,
  };
}

const readMethod: Rule = (node, walker) => {
  const header = walker.inBlock();
  readAttributes(node, header);
  const typeParameters = declareTypeParameters(node, header);
  const returns = readType(node.field("returns"), header);
  const [list, body] = [node.field("parameters"), node.field("body")];
  const parameters = readParameters(list, header);
  const method = describeVirtual(node, body !== undefined, walker);
  const blockReceiver = method.static ? undefined : walker.scope.find(RECEIVER_KEY);
  const extended = isReceiver(parametersIn(list)[0]) ? parameters.shift()?.value : blockReceiver;
  walker.define({
    ...method,
    bodyStart: body?.start ?? node.end,
    typeParameters,
    static: method.static || extended !== undefined,
    value: extended,
    signature: { parameters, returns, checked: true, explicitReceiver: extended !== undefined },
  });
  readType(node.child("explicit_interface_specifier")?.children[0], header);
  return readFunctionBody(node, returns, header);
};

/** A static constructor has no callers, so its code is left to the class. */
const readConstructor: Rule = (node, walker) => {
  const header = walker.inBlock();
  readAttributes(node, header);
  const parameters = readParameters(node.field("parameters"), header);
  const method = describeVirtual(node, true, walker);
  if (!method.static) {
    const signature = { parameters, returns: OUTSIDE, checked: true };
    walker.define({ ...method, bodyStart: node.field("body")?.start, signature, constructs: true });
    readConstructorChain(node, header);
  }
  return readFunctionBody(node, OUTSIDE, header);
};

/** `: this(...)`, `: base(...)`, or the `: base()` that goes unwritten. */
function readConstructorChain(node: SyntaxNode, walker: Walker): void {
  const initializer = node.child("constructor_initializer");
  const list = initializer?.child("argument_list");
  const base = walker.type?.bases?.[0];
  const keyword = initializer?.children[1] ?? identifierOf(node);
  if (keyword.type === "this") readConstruction(definition(walker.within ?? -1), list, keyword, walker);
  else if (base?.op === "instance") readConstruction(base.type, list, keyword, walker);
  else readArguments(list, UNKNOWN, walker);
}

function readAccessors(node: SyntaxNode, value: Expr, walker: Walker): undefined {
  readAttributes(node, walker);
  const inner = walker.inFunction(value);
  inner.read(node.field("value"), value);
  for (const accessor of node.field("accessors")?.namedChildren ?? []) {
    const local = inner.inBlock();
    if (accessor.field("name")?.text !== "get") local.scope.declare("value", value);
    readAttributes(accessor, local);
    local.read(accessor.field("body"), value);
  }
}

/** A property is a method without a signature: it has callers and overrides, and reading it gives its value. */
const readProperty: Rule = (node, walker) => {
  const value = readType(node.field("type"), walker);
  const code = node.field("accessors") ?? node.field("value");
  const hasBody = code?.type !== "accessor_list" || code.children.some((accessor) => accessor.field("body"));
  const property = describeVirtual(node, hasBody, walker);
  walker.define({ ...property, bodyStart: code?.start, value });
  walker.scope.declare(memberKey(property.name), value);
  return readAccessors(node, value, walker);
};

const readField: Rule = (node, walker) => {
  readAttributes(node, walker);
  const declaration = node.child("variable_declaration");
  const value = readType(declaration?.field("type"), walker);
  const declarators = declaration?.childrenOfType("variable_declarator") ?? [];
  for (const declarator of declarators) {
    const field = describe(node, identifierOf(declarator).text, walker);
    const { start, end } = declarators.length > 1 ? declarator : node;
    const initializer = initializerOf(declarator);
    const kind = field.static ? "variable" : "field";
    walker.define({ ...field, kind, start, end, bodyStart: initializer?.start, final: true, value });
    walker.scope.declare(memberKey(field.name), value);
    walker.read(initializer, value);
  }
  return undefined;
};

/** Indexers, operators and finalizers are used without a name, so their code is left to the class. */
const readUnnamed: Rule = (node, walker) => {
  const header = walker.inBlock();
  const value = readType(node.field("type"), header);
  readParameters(node.field("parameters"), header);
  if (node.type === "indexer_declaration") walker.defineHidden(INDEX_MEMBER, value);
  readAccessors(node, value, header);
  return readFunctionBody(node, value, header);
};

const readExtensionBlock: Rule = (node, walker) => {
  const inner = walker.inBlock();
  declareTypeParameters(node, inner);
  const receiver = node.child("receiver_parameter");
  const value = readType(receiver?.field("type"), inner);
  for (const key of [RECEIVER_KEY, receiver?.field("name")?.text ?? ""]) inner.scope.declare(key, value);
  inner.read(node.child("extension_body"));
  return undefined;
};

export const MEMBER_RULES: Record<string, Rule> = {
  method_declaration: readMethod,
  constructor_declaration: readConstructor,
  property_declaration: readProperty,
  event_declaration: readProperty,
  field_declaration: readField,
  event_field_declaration: readField,
  indexer_declaration: readUnnamed,
  operator_declaration: readUnnamed,
  conversion_operator_declaration: readUnnamed,
  destructor_declaration: readUnnamed,
  extension_declaration: readExtensionBlock,
};

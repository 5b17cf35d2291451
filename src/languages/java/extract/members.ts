import type { Definition } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Rule, Walker } from "../../toolkit/walk/walker.js";
import { isLocal, methodKey } from "./local-classes.js";
import { accessOf, hasModifier, isInInterface } from "./modifiers.js";
import { componentsOf, readParameters, variantOf } from "./parameters.js";
import { declareTypeParameters, withDimensions } from "./types.js";

const readMethod: Rule = (node, walker) => {
  const name = node.field("name")?.text ?? "";
  const body = node.field("body");
  const list = node.field("parameters");
  const header = walker.inBlock();
  header.read(node.child("modifiers"));
  const typeParameters = declareTypeParameters(node, header);
  const returns = withDimensions(header.read(node.field("type")), node);
  const parameters = readParameters(list ?? componentsOf(node), header);
  header.read(node.child("throws"));
  const place = { name, start: node.start, end: node.end, parent: walker.within };
  if (isLocal(node, walker)) {
    const value = walker.completeFunction(methodKey(name, parameters.length), { parameters, returns });
    walker.define({ ...place, kind: "field", value });
  } else {
    const access = accessOf(node);
    walker.define({
      ...place,
      ...access,
      kind: walker.within === undefined ? "function" : "method",
      variant: list ? variantOf(list) : "(compact)",
      bodyStart: body?.start,
      typeParameters,
      foreignNames: accessorNames(name, parameters.length),
      signature: { parameters, returns, checked: true },
      constructs: node.type.endsWith("constructor_declaration"),
      static: hasModifier(node, "static"),
      final: access.confined || hasModifier(node, "final"),
      abstract: !body && !hasModifier(node, "native"),
      optional: hasModifier(node, "default") || node.child("default") !== undefined,
    });
  }
  header.inFunction(returns).read(body ?? node.field("value"));
  return undefined;
};

/** Kotlin uses `getTotal()` and `setTotal(x)` as the property `total`, and `isOpen()` and `setOpen(x)` as `isOpen`. */
function accessorNames(name: string, parameterCount: number): string[] | undefined {
  const [, verb, rest] = /^(get|set|is)(\p{Lu}.*)/u.exec(name) ?? [];
  if (!rest || parameterCount !== (verb === "set" ? 1 : 0)) return undefined;
  if (verb === "is") return [name];
  // Of `URLPath`, only `URL` loses its capitals.
  const property = rest.replace(/^\p{Lu}+(?!\p{Ll})|^./u, (capitals) => capitals.toLowerCase());
  return verb === "get" ? [name, property] : [name, property, `is${rest}`];
}

const readField: Rule = (node, walker) => {
  walker.read(node.child("modifiers"));
  const type = walker.read(node.field("type"));
  const declarators = node.fields("declarator");
  for (const declarator of declarators) {
    const value = withDimensions(type, declarator);
    const field = describeField(node, declarator, walker);
    const { start, end } = declarators.length > 1 ? declarator : node;
    walker.define({ ...field, start, end, value });
    if (isLocal(node, walker)) walker.scope.declare(field.name, value);
    walker.read(declarator.field("value"), value);
  }
  return undefined;
};

function describeField(node: SyntaxNode, declarator: SyntaxNode, walker: Walker): Omit<Definition, "start" | "end"> {
  const isStatic = hasModifier(node, "static") || isInInterface(node);
  return {
    name: declarator.field("name")?.text ?? "",
    kind: isStatic && !isLocal(node, walker) ? "variable" : "field",
    parent: walker.within,
    bodyStart: declarator.field("value")?.start,
    static: isStatic,
    final: true,
    ...accessOf(node),
  };
}

export const MEMBER_RULES: Record<string, Rule> = {
  method_declaration: readMethod,
  constructor_declaration: readMethod,
  compact_constructor_declaration: readMethod,
  annotation_type_element_declaration: readMethod,
  field_declaration: readField,
  constant_declaration: readField,
};

import { UNKNOWN, union } from "../../expression.js";
import type { Parameter } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { readClosure } from "../../toolkit/walk/functions.js";
import { readReturn } from "../../toolkit/walk/rules.js";
import { functionOf, type Rule, returning, type Walker } from "../../toolkit/walk/walker.js";
import { placeOf } from "./classes.js";
import { DocComment } from "./doc-comments.js";
import { forTypes, lastPart } from "./syntax.js";
import { arrayOf, readType } from "./types.js";

// A function ignores the arguments that it has no parameter for.
const SURPLUS: Parameter = { name: "", value: UNKNOWN, rest: "positional" };

// These do not say what they hold, which the returned values may.
const VAGUE = /(?:array|iterable|mixed|Builder|Collection)$/;

/** Puts it in scope, and defines the property that a promoted one stands for. */
function readParameter(node: SyntaxNode, doc: DocComment, header: Walker): Parameter {
  const name = lastPart(node.field("name") ?? node).text;
  const documented = doc.type("param", header, `$${name}`) ?? new DocComment(node).type("var", header);
  const value = readType(node.field("type"), header, documented) ?? UNKNOWN;
  const [isRest, initial] = [node.type === "variadic_parameter", node.field("default_value")];
  for (const part of [node.field("attributes"), initial, node.child("property_hook_list")]) header.read(part);
  header.scope.declare(`$${name}`, isRest ? arrayOf(value) : value);
  if (node.type === "property_promotion_parameter") header.defineHidden(`$${name}`, value);
  return { name, value, optional: initial !== undefined, rest: isRest ? "positional" : undefined };
}

const readFunction: Rule = (node, walker) => {
  const [name, body, doc] = [node.field("name")?.text ?? "", node.field("body"), new DocComment(node)];
  const header = walker.inBlock();
  header.read(node.field("attributes"));
  doc.referToAnnotations(header);
  const typeParameters = doc.declareTemplates(header);
  const written = node.field("parameters")?.namedChildren.map((it) => readParameter(it, doc, header)) ?? [];
  const declared = readType(node.field("return_type"), header, doc.type("return", header));
  const surplus: Parameter = written.at(-1)?.rest ? { ...SURPLUS, rest: "keyword" } : SURPLUS;
  const signature = { parameters: [...written, surplus], returns: declared ?? UNKNOWN, checked: true };
  const place = placeOf(node, node.type === "method_declaration" ? "method" : "function", walker);
  // A static method is not marked as one: `static::make()` and `$order->make()` reach its overrides.
  const traits = { constructs: /^__construct$/i.test(name), final: place.confined, abstract: !body };
  const value = place.kind === "field" ? functionOf(signature) : undefined;
  walker.define({ name, ...place, ...traits, bodyStart: body?.start, typeParameters, signature, value });
  const inner = header.inFunction(declared);
  inner.read(body);
  const returned = inner.returns?.values ?? [];
  if (!declared) signature.returns = union(returned);
  else if (VAGUE.test(node.field("return_type")?.text ?? "")) signature.returns = union([declared, ...returned]);
  return undefined;
};

const readAnonymousFunction: Rule = (node, walker, expected) => {
  const parameters = (node.field("parameters")?.namedChildren ?? []).map((parameter) => {
    walker.read(parameter.field("default_value"));
    return { name: parameter.field("name") ?? parameter, declared: readType(parameter.field("type"), walker) };
  });
  const declared = readType(node.field("return_type"), walker);
  const closure = readClosure(parameters, node.field("body"), walker, expected);
  return declared ? returning(declared) : closure;
};

export const FUNCTION_RULES: Record<string, Rule> = {
  ...forTypes("function_definition method_declaration", readFunction),
  ...forTypes("anonymous_function arrow_function", readAnonymousFunction),
  property_hook: (node, walker) => void walker.inBlock().read(node.field("body")),
  return_statement: readReturn,
};

import { definition, type Expr, instance, OUTSIDE, union } from "../../expression.js";
import type { Definition, Span } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { querysetBases } from "../frameworks/django-managers.js";
import { declareTypeParameters, readAnnotation, typeVariablesIn } from "../values/annotations.js";
import { classOf } from "../values/protocols.js";
import type { PythonClass, Scope } from "../values/scope.js";
import { generatedSignature } from "./dataclasses.js";
import { finalName, parts } from "./syntax.js";
import { bind, defineName } from "./targets.js";

const EMPTY_BASES = new Set(["object", "Generic", "Protocol", "ABC"]);

/** Decorators that add no members which the class does not show. */
const TRANSPARENT = new Set(["dataclass", "final", "total_ordering", "runtime_checkable"]);

/** Gives its definition, or undefined for a class inside a function. */
export function readClass(node: SyntaxNode, decorators: string[], span: Span, outer: Scope): number | undefined {
  const header = outer.inner("inline");
  const name = node.field("name")?.text ?? "";
  const declared = declareTypeParameters(node.field("type_parameters"), header);
  const args = parts(node.field("superclasses"));
  const baseNodes = args.filter((argument) => argument.type !== "keyword_argument");
  const generic = baseNodes.find((base) => base.type === "subscript" && EMPTY_BASES.has(finalName(base)));
  const typeParameters = declared.length > 0 ? declared : typeVariablesIn(generic ? [generic] : baseNodes, header);
  const bases = readBases(args, header);
  const metaclass = args.find((argument) => argument.field("name")?.text === "metaclass")?.field("value");
  const traits = {
    isEnum: baseNodes.some((base) => /(?:Enum|Flag|Choices)$/.test(finalName(base))),
    typeParameters: new Set(typeParameters),
    members: new Map<string, Expr>(),
    attributes: new Map<string, Expr[] | undefined>(),
  };
  const body = node.field("body");
  let owner: PythonClass;
  if (outer.holdsDefinitions) {
    const entry: Definition = {
      name,
      kind: "class",
      start: span.start,
      end: span.end,
      bodyStart: body?.start,
      bases,
      typeParameters,
    };
    entry.open = decorators.some((d) => !TRANSPARENT.has(d)) || (metaclass && finalName(metaclass) !== "ABCMeta");
    entry.signature = generatedSignature(node, decorators);
    const index = defineName(entry, outer);
    bases.push(...querysetBases(bases, instance(definition(index))));
    owner = { ...traits, index, instance: instance(definition(index)), inherited: { op: "super", index } };
  } else {
    const record: Expr = { op: "record", fields: traits.members, rest: bases };
    owner = { ...traits, index: undefined, instance: record, inherited: bases.length > 0 ? union(bases) : OUTSIDE };
    bind(name, classOf(record), span, outer);
  }
  outer.file.read.block(body, header.inner("class", owner));
  return owner.index;
}

function readBases(args: SyntaxNode[], scope: Scope): Expr[] {
  return args.flatMap((argument) => {
    if (argument.type === "keyword_argument") {
      scope.file.read.expression(argument, scope);
      return [];
    }
    if (argument.type === "call" && finalName(argument) === "from_queryset")
      return [instance(scope.file.read.expression(argument, scope))];
    const base = readAnnotation(argument, scope, "inherit");
    return EMPTY_BASES.has(finalName(argument)) ? [] : [base];
  });
}

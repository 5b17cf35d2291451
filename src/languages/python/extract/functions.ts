import {
  builtin,
  CALL_MEMBER,
  call,
  definition,
  type Expr,
  first,
  member,
  moduleOf,
  name,
  OUTSIDE,
  UNKNOWN,
} from "../../expression.js";
import type { Definition, Parameter, Span } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { FIXTURES } from "../modules/specifiers.js";
import { declareTypeParameters, readAnnotation, typeVariablesIn } from "../values/annotations.js";
import { classOf, itemOf, returning } from "../values/protocols.js";
import type { Scope } from "../values/scope.js";
import { readParameters, valueInside } from "./parameters.js";
import { finalName, parts } from "./syntax.js";
import { bind, defineName } from "./targets.js";

/** Decorators that leave the parameters as they are written. */
const TRANSPARENT = new Set(
  "staticmethod classmethod abstractmethod override final contextmanager asynccontextmanager cache lru_cache".split(
    " ",
  ),
);

const IMPLICIT_CLASS_METHODS = new Set(["__new__", "__init_subclass__", "__class_getitem__"]);

const YIELDS_ITS_RESULT = /^fixture$|contextmanager$/;

const CONSTRUCTORS = new Set(["__init__", "__post_init__"]);

export interface FunctionSyntax {
  node: SyntaxNode;
  /** The last name of each decorator. */
  decorators: string[];
  /** With its decorators and the `@overload` declarations before it. */
  span: Span;
  /** What those declarations return. */
  overloads: Expr[];
}

/** Declares the function and queues its body. Gives its definition, or undefined for a closure. */
export function readFunction(syntax: FunctionSyntax, outer: Scope): number | undefined {
  const { node, decorators, span } = syntax;
  const functionName = node.field("name")?.text ?? "";
  const { receiver, parameters, typeParameters, annotated, header } = readHeader(node, decorators, outer);
  const scope = header.inner("function");
  const takesFixtures = functionName.startsWith("test") || decorators.includes("fixture");
  const readBody = (): void => {
    if (receiver) scope.locals.assign(receiver.name, receiver.value);
    for (const parameter of parameters) {
      const isFixture = takesFixtures && parameter.value.op === "unknown" && !parameter.rest && !parameter.optional;
      const value = isFixture ? fixtureValue(parameter.name, functionName, scope) : valueInside(parameter);
      scope.declared.set(parameter.name, value);
      scope.locals.assign(parameter.name, value);
    }
    scope.file.read.block(node.field("body"), scope);
  };
  const returns = queueBody(syntax, annotated, scope, readBody);
  if (outer.holdsDefinitions) return define(syntax, { parameters, returns, typeParameters, receiver }, outer);
  const values = parameters.map(({ value }) => value);
  bind(functionName, isGetter(decorators) ? returns : returning(returns, values), span, outer);
  return undefined;
}

/** Gives the function's result, for which a body that was not parsed is read when it is first looked at. */
function queueBody(syntax: FunctionSyntax, annotated: Expr, scope: Scope, readBody: () => void): Expr {
  const results: Expr[] = [];
  const addResult = (): number => results.push(resultOf(syntax, annotated, scope));
  const readAll = (): void => {
    readBody();
    addResult();
  };
  const needsBody = annotated.op === "unknown" || syntax.decorators.some((name) => YIELDS_ITS_RESULT.test(name));
  const readLate = scope.file.postpone?.(syntax.node, needsBody ? readAll : readBody);
  if (!readLate || !needsBody) {
    scope.file.deferred.push(readLate ? addResult : readAll);
    return { op: "union", options: results };
  }
  return {
    op: "union",
    get options() {
      readLate();
      return results;
    },
  };
}

/** Reads an `@overload` declaration, and gives what it returns. */
export function readOverload(node: SyntaxNode, decorators: string[], scope: Scope): Expr {
  return readHeader(node, decorators, scope).annotated;
}

interface Header {
  receiver: Parameter | undefined;
  parameters: Parameter[];
  typeParameters: string[];
  annotated: Expr;
  /** Holds the type parameters. */
  header: Scope;
}

function readHeader(node: SyntaxNode, decorators: string[], outer: Scope): Header {
  const header = outer.inner("inline");
  const [list, returnType] = [node.field("parameters"), node.field("return_type")];
  const typeParameters = [
    ...declareTypeParameters(node.field("type_parameters"), header),
    ...typeVariablesIn([list, returnType], header).filter((variable) => !outer.owner?.typeParameters.has(variable)),
  ];
  const owner = outer.kind === "class" && !decorators.includes("staticmethod") ? outer.owner : undefined;
  const self: Expr | undefined = owner && { op: "self", declared: owner.instance };
  // In `def copy(self: T) -> T`, the variable stands for the receiver's own class.
  const selfType = self && parts(list)[0]?.field("type");
  if (self && selfType)
    for (const variable of typeVariablesIn([selfType], header)) {
      if (!owner?.typeParameters.has(variable)) header.typeParameters.set(variable, self);
    }
  const parameters = readParameters(list, header);
  const receiver = self && !parameters[0]?.rest ? parameters.shift() : undefined;
  if (self && receiver) receiver.value = takesClass(node, decorators) ? classOf(self) : self;
  return { receiver, parameters, typeParameters, annotated: readAnnotation(returnType, header), header };
}

function takesClass(node: SyntaxNode, decorators: string[]): boolean {
  return decorators.includes("classmethod") || IMPLICIT_CLASS_METHODS.has(finalName(node.field("name")));
}

function isGetter(decorators: string[]): boolean {
  return decorators.some((decorator) => /property$|^(?:getter|reify)$/i.test(decorator));
}

function resultOf({ decorators, overloads }: FunctionSyntax, annotated: Expr, { returns, yields }: Scope): Expr {
  const yielded: Expr = { op: "union", options: yields };
  const returned: Expr = returns.length > 0 ? { op: "union", options: returns } : OUTSIDE;
  const inferred = yields.length > 0 ? builtin("Iterator", yielded) : returned;
  const result = first(
    annotated,
    { op: "union", options: overloads },
    annotated.op === "unknown" ? inferred : annotated,
  );
  if (yields.length === 0) return result;
  if (decorators.includes("fixture")) return itemOf(result);
  return decorators.some((decorator) => decorator.endsWith("contextmanager"))
    ? builtin("Holder", itemOf(result))
    : result;
}

/** pytest passes each parameter what the nearest fixture of that name returns. A fixture may extend its namesake. */
function fixtureValue(parameter: string, asker: string, { owner, file }: Scope): Expr {
  const shared = member(moduleOf(FIXTURES), parameter);
  if (parameter === asker) return call(shared);
  const nearest = owner?.members.get(parameter) ?? (file.globals.has(parameter) ? name(parameter) : shared);
  return call(nearest);
}

type Shape = Pick<Header, "parameters" | "typeParameters" | "receiver"> & { returns: Expr };

function define({ node, decorators, span }: FunctionSyntax, shape: Shape, scope: Scope): number {
  const { parameters, returns, typeParameters, receiver } = shape;
  const isMethod = scope.kind === "class";
  const accessor = decorators.find((decorator) => decorator === "setter" || decorator === "deleter");
  const value = isMethod && isGetter(decorators) ? returns : accessor && UNKNOWN;
  const entry: Definition = {
    name: node.field("name")?.text ?? "",
    kind: isMethod ? "method" : "function",
    start: span.start,
    end: span.end,
    bodyStart: node.field("body")?.start,
    variant: accessor && `(${accessor})`,
    value,
    typeParameters,
    abstract: decorators.includes("abstractmethod"),
    signature: {
      parameters,
      returns,
      explicitReceiver: receiver?.value.op === "self" && !value,
      // `__new__` is static in truth, and its callers pass the class.
      checked:
        decorators.every((decorator) => TRANSPARENT.has(decorator)) && finalName(node.field("name")) !== "__new__",
    },
  };
  entry.constructs = isMethod && CONSTRUCTORS.has(entry.name);
  if (entry.signature && entry.name === "__post_init__") entry.signature.checked = false;
  const index = defineName(entry, scope);
  if (isMethod && entry.name === "__call__") {
    defineName(
      { name: CALL_MEMBER, kind: "field", start: span.start, end: span.start, value: definition(index) },
      scope,
    );
  }
  if (entry.name === "__getattr__" || entry.name === "__getattribute__") {
    const holder = scope.file.facts.definitions[entry.parent ?? -1] ?? scope.file.facts;
    holder.open = true;
  }
  return index;
}

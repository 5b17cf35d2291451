import type * as t from "@babel/types";
import type { Span } from "../../facts.js";
import { type Locals, type Occurrence, type Role, resolveLocals } from "../../toolkit/meaning/locals.js";
import { isNode, spanOf, startOf } from "../syntax/nodes.js";

const FUNCTION = /^(?:Function(?:Declaration|Expression)|ArrowFunctionExpression|(?:Object|Class|ClassPrivate)Method)$/;
const BLOCK = /^(?:BlockStatement|For(?:In|Of)?Statement|SwitchStatement|StaticBlock)$/;

// A name in one of these places is no variable, unless it is computed.
const NO_VARIABLE = new Set(["property", "key", "label", "meta", "right"]);

export interface ScriptLocals {
  locals: Locals;
  /** The annotations of local variables, which no program can read. */
  erased: Set<t.Node>;
}

interface Context {
  block: Span;
  whole: Span;
  /** What a name is in this place. */
  role: Role;
}

export function scriptLocals(program: t.Program): ScriptLocals {
  const found: ScriptLocals = { locals: new Map(), erased: new Set() };
  const search = (node: t.Node): void => {
    if (!isFunction(node)) forEachChild(node, search);
    else {
      const reader = new FunctionReader(found.erased);
      reader.read(node, { block: spanOf(node), whole: spanOf(node), role: "use" });
      if (!reader.isDynamic) resolveLocals(reader.occurrences, found.locals);
    }
  };
  search(program);
  return found;
}

export function isFunction(node: t.Node): node is t.Function {
  return FUNCTION.test(node.type);
}

export function forEachChild(node: t.Node, visit: (child: t.Node, key: string) => void): void {
  for (const [key, value] of Object.entries(node)) {
    if (isNode(value)) visit(value, key);
    else if (Array.isArray(value)) for (const item of value) if (isNode(item)) visit(item, key);
  }
}

class FunctionReader {
  readonly occurrences: Occurrence[] = [];
  /** It can reach any local by a name that it computes. */
  isDynamic = false;

  constructor(private readonly erased: Set<t.Node>) {}

  read(node: t.Node, context: Context): void {
    if (node.type === "WithStatement" || (node.type === "Identifier" && node.name === "eval")) this.isDynamic = true;
    if (node.type === "Identifier" || node.type === "JSXIdentifier") this.note(node, context.role);
    if (node.type === "VariableDeclaration") {
      this.readDeclaration(node, context);
      return;
    }
    if (node.type === "CallExpression" || node.type === "CatchClause") this.eraseParameterTypes(node);
    const inner = { ...context };
    const isInnerFunction = node.type === "FunctionDeclaration" && startOf(node) > context.whole.start;
    if (isFunction(node)) inner.whole = spanOf(node);
    if (isFunction(node) || BLOCK.test(node.type)) inner.block = spanOf(node);
    forEachChild(node, (child, key) =>
      this.read(child, {
        ...inner,
        role: isInnerFunction && key === "id" ? context.block : roleOf(node, key, context.role),
      }),
    );
  }

  /** The parameters of a callback are locals too. */
  private eraseParameterTypes(node: t.CallExpression | t.CatchClause): void {
    const parameters =
      node.type === "CatchClause"
        ? [node.param]
        : node.arguments.flatMap((argument) => (isFunction(argument) ? argument.params : []));
    for (const parameter of parameters) {
      if (parameter?.type === "Identifier" && parameter.typeAnnotation && !parameter.optional)
        this.erased.add(parameter.typeAnnotation);
    }
  }

  private note(node: t.Identifier | t.JSXIdentifier, role: Role): void {
    // The case of a tag decides whether it is a variable. AngularJS injects `$scope` by its name.
    const isTag = node.type === "JSXIdentifier";
    if (isTag && !/^[A-Z]/.test(node.name) && role === "use") return;
    const isObserved = role !== undefined && (isTag || node.name.startsWith("$"));
    this.occurrences.push({ name: node.name, offset: startOf(node), role: isObserved ? "observed" : role });
  }

  private readDeclaration({ kind, declarations }: t.VariableDeclaration, context: Context): void {
    for (const { id, init } of declarations) {
      if ("typeAnnotation" in id && id.typeAnnotation) this.erased.add(id.typeAnnotation);
      this.read(id, { ...context, role: kind === "var" ? context.whole : context.block });
      if (init) this.read(init, { ...context, role: "use" });
    }
  }
}

/** The role of a name under this key of its parent, given the role that the parent's own place has. */
function roleOf(parent: t.Node, key: string, inherited: Role): Role {
  switch (parent.type) {
    case "AssignmentPattern":
      return key === "left" ? inherited : "use";
    case "ObjectPattern":
    case "ArrayPattern":
    case "RestElement":
      return key === "typeAnnotation" ? "use" : inherited;
    case "ObjectProperty":
      return key === "value" ? inherited : parent.computed ? "use" : undefined;
    case "CatchClause":
      return key === "param" ? spanOf(parent) : "use";
    case "JSXAttribute":
      return key === "name" ? undefined : "use";
    case "JSXMemberExpression":
      return key === "object" ? "observed" : undefined;
    case "TSParameterProperty":
      return "observed";
    default:
      break;
  }
  if (key === "params" && isFunction(parent)) return isInjected(parent) ? "observed" : spanOf(parent);
  if (key === "id" || key === "parameters") return "observed";
  const isName = NO_VARIABLE.has(key) && (key !== "right" || parent.type === "TSQualifiedName");
  return isName && !("computed" in parent && parent.computed) ? undefined : "use";
}

/** Containers and decorators may go by the names of parameters. */
function isInjected(node: t.Function): boolean {
  const isDecorated = [node, ...node.params].some((part) => "decorators" in part && part.decorators?.length);
  return isDecorated || (node.type === "ClassMethod" && node.kind === "constructor");
}

import type { Expr } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { mention, use } from "../values/names.js";
import type { Scope } from "../values/scope.js";
import { readClass } from "./classes.js";
import { readFunction, readOverload } from "./functions.js";
import { finalName, parts } from "./syntax.js";

const ACCESSORS = new Set(["setter", "deleter", "getter"]);

function undecorated(statement: SyntaxNode | undefined): SyntaxNode | undefined {
  return statement?.type === "decorated_definition" ? statement.field("definition") : statement;
}

/** Reads the `def` and `class` statements of one block. A run of overloads and their implementation is one function. */
export class DefinitionReader {
  private pending: { start: number; overloads: Expr[] } | undefined;

  constructor(private readonly scope: Scope) {}

  /** False when the statement is of another kind. */
  read(statement: SyntaxNode, next: SyntaxNode | undefined): boolean {
    const node = undecorated(statement);
    if (node?.type !== "function_definition" && node?.type !== "class_definition") return false;
    const { scope } = this;
    const decoratorNodes = statement.childrenOfType("decorator");
    const decorators = decoratorNodes.map((decorator) => readDecorator(decorator, scope));
    const { start, overloads } = this.pending ?? { start: statement.start, overloads: [] };
    const span = { start, end: statement.end };
    this.pending = undefined;
    const isClass = node.type === "class_definition";
    if (!isClass && decorators.includes("overload") && continues(node, undecorated(next))) {
      overloads.push(readOverload(node, decorators, scope));
      this.pending = { start, overloads };
    } else {
      const index = isClass
        ? readClass(node, decorators, span, scope)
        : readFunction({ node, decorators, span, overloads }, scope);
      scope.file.routeSyntax.declared.push({ node, decorators: decoratorNodes, index });
    }
    return true;
  }
}

function continues(overload: SyntaxNode, next: SyntaxNode | undefined): boolean {
  return next?.type === "function_definition" && next.field("name")?.text === overload.field("name")?.text;
}

function readDecorator(decorator: SyntaxNode, scope: Scope): string {
  const [expression] = parts(decorator);
  const name = finalName(expression);
  // `@size.setter` continues the property, and is no use of its getter.
  const isAccessor = scope.kind === "class" && expression?.type === "attribute" && ACCESSORS.has(name);
  if (expression && !isAccessor) use(mention(expression, scope), "call", scope);
  return name;
}

import type * as t from "@babel/types";
import { UNKNOWN } from "../../expression.js";
import { namesIn } from "../syntax/nodes.js";
import { awaited, itemOf } from "../values/values.js";
import type { Extractor } from "./extractor.js";
import { inside, type Place, typeKey } from "./place.js";

const LEAVES = new Set(["ReturnStatement", "ThrowStatement", "ContinueStatement", "BreakStatement"]);

/** Reads the statements that define no symbol. */
export class Statements {
  constructor(private readonly x: Extractor) {}

  /** @param place With a scope of the block's own. */
  readAll(statements: readonly t.Statement[], place: Place): void {
    for (const statement of statements) this.hoist(statement, place);
    let current = place;
    for (const statement of statements) {
      this.read(statement, current);
      if (statement.type === "IfStatement" && leaves(statement.consequent)) {
        current = this.x.narrowing.given(statement.test, false, current);
      }
    }
  }

  read(node: t.Node | null | undefined, place: Place): void {
    const { expressions, locals } = this.x;
    switch (node?.type) {
      case "ExpressionStatement":
        expressions.read(node.expression, place);
        break;
      case "VariableDeclaration":
        locals.declare(node, place);
        break;
      case "ReturnStatement":
        if (node.argument) place.body.returned.push(expressions.read(node.argument, place, place.body.expected));
        break;
      case "ThrowStatement":
        expressions.read(node.argument, place);
        break;
      case "BlockStatement":
      case "StaticBlock":
        this.readAll(node.body, inside(place));
        break;
      case "IfStatement":
        expressions.read(node.test, place);
        this.read(node.consequent, this.x.narrowing.given(node.test, true, place));
        if (node.alternate) this.read(node.alternate, this.x.narrowing.given(node.test, false, place));
        break;
      case "TryStatement":
        this.attempt(node, place);
        break;
      case "SwitchStatement":
        expressions.read(node.discriminant, place);
        for (const { test } of node.cases) if (test) expressions.read(test, place);
        this.cases(node, inside(place));
        break;
      case "LabeledStatement":
        this.read(node.body, place);
        break;
      case "ForStatement":
      case "ForOfStatement":
      case "ForInStatement":
        this.loop(node, inside(place));
        break;
      case "WhileStatement":
      case "DoWhileStatement":
      case "WithStatement":
        expressions.read(node.type === "WithStatement" ? node.object : node.test, place);
        this.read(node.body, place);
        break;
      default:
        if (node) this.localDeclaration(node, place);
    }
  }

  private hoist(node: t.Statement, { scope }: Place): void {
    const { locals } = this.x;
    switch (node.type) {
      case "VariableDeclaration":
        for (const { id } of node.declarations) for (const name of namesIn(id)) locals.hoist(name, scope);
        break;
      case "FunctionDeclaration":
      case "ClassDeclaration":
      case "TSEnumDeclaration":
        if (node.id) locals.hoist(node.id.name, scope);
        break;
      case "TSInterfaceDeclaration":
      case "TSTypeAliasDeclaration":
        locals.hoist(typeKey(node.id.name), scope);
        break;
    }
  }

  private localDeclaration(node: t.Node, place: Place): void {
    const { classes, functions, locals, types } = this.x;
    switch (node.type) {
      case "FunctionDeclaration":
        locals.settle(node.id?.name ?? "", functions.closure(node, place), place.scope);
        break;
      case "ClassDeclaration":
        locals.settle(node.id?.name ?? "", classes.local(node, place), place.scope);
        break;
      case "TSInterfaceDeclaration":
      case "TSTypeAliasDeclaration":
        locals.settle(typeKey(node.id.name), types.local(node, place), place.scope);
        break;
      case "TSEnumDeclaration":
        for (const { initializer } of node.members) if (initializer) this.x.expressions.read(initializer, place);
        break;
    }
  }

  private attempt({ block, handler, finalizer }: t.TryStatement, place: Place): void {
    this.read(block, place);
    if (handler) {
      const inner = inside(place);
      for (const name of namesIn(handler.param ?? null)) inner.scope.declare(name, UNKNOWN);
      this.readAll(handler.body.body, inner);
    }
    this.read(finalizer, place);
  }

  private cases(node: t.SwitchStatement, place: Place): void {
    for (const { consequent } of node.cases) this.readAll(consequent, place);
  }

  private loop(node: t.ForStatement | t.ForOfStatement | t.ForInStatement, place: Place): void {
    const { expressions, locals } = this.x;
    const head = node.type === "ForStatement" ? node.init : node.left;
    if (head?.type === "VariableDeclaration") this.hoist(head, place);
    if (node.type === "ForStatement") {
      for (const part of [node.init, node.test, node.update]) {
        if (part?.type === "VariableDeclaration") locals.declare(part, place);
        else if (part) expressions.read(part, place);
      }
    } else {
      const source = expressions.read(node.right, place);
      const item = node.type === "ForInStatement" ? UNKNOWN : node.await ? awaited(itemOf(source)) : itemOf(source);
      if (node.left.type === "VariableDeclaration") locals.declare(node.left, place, item);
      else locals.bind(node.left, item, place, (name) => expressions.read(name, place));
    }
    this.read(node.body, place);
  }
}

function leaves(node: t.Statement): boolean {
  return LEAVES.has((node.type === "BlockStatement" ? node.body.at(-1) : node)?.type ?? "");
}

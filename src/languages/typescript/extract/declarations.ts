import type * as t from "@babel/types";
import { DEFAULT_EXPORT, definition, type Expr, OUTSIDE, UNKNOWN } from "../../expression.js";
import type { Definition, Span } from "../../facts.js";
import { readController } from "../frameworks/nestjs.js";
import { noteVariable } from "../frameworks/registry.js";
import { RouteArguments } from "../routes/arguments.js";
import { endOf, isFunctionValue, keyName, namesIn, spanOf, startOf, uncast } from "../syntax/nodes.js";
import { readTypeDeclaration } from "../values/type-members.js";
import { Attachments } from "./attachments.js";
import type { Extractor } from "./extractor.js";
import { type FunctionNode, groupOverloads } from "./functions.js";
import { type Place, topPlace } from "./place.js";

/** What every top-level definition starts from. */
type Header = Pick<Definition, "start" | "end" | "exported" | "exportOnly" | "parent">;

/** Reads the top level of a file or namespace, where symbols are defined. */
export class Declarations {
  private readonly attachments: Attachments;
  private readonly declared = new Set<string>();
  private exportsAll: boolean | undefined;

  constructor(private readonly x: Extractor) {
    this.attachments = new Attachments(x);
  }

  /** Whether the file declares or imports the name at its top level. */
  isDeclared(name: string): boolean {
    return this.declared.has(name);
  }

  /** A top-level function, class or variable that has been read. */
  named(name: string): Definition | undefined {
    const index = this.attachments.ownerNamed(name);
    return index === undefined ? undefined : this.x.definitionAt(index);
  }

  readAll(statements: readonly t.Statement[], place: Place): void {
    for (const statement of statements)
      for (const name of declaredNames(unexported(statement))) this.declared.add(name);
    this.attachments.survey(statements);
    const groups = groupOverloads(statements, isOverload);
    // Functions are hoisted: a prototype may be filled in above its constructor.
    const hoisted = (node: t.Statement): boolean =>
      node.type === "FunctionDeclaration" && this.attachments.isConstructor(node.id?.name);
    const rest = groups.filter(([statement]) => !this.readImports(statement, place));
    for (const group of rest) if (hoisted(group[0])) this.read(group, place);
    for (const group of rest) if (!hoisted(group[0])) this.read(group, place);
  }

  finish(): void {
    this.attachments.finish();
  }

  /** Defines a value that has no name but the one that it is exported under. */
  defineExport(name: string, node: t.Node, span: Span, place: Place): Expr {
    const { x } = this;
    const own = name === DEFAULT_EXPORT && "id" in node && node.id?.type === "Identifier" ? node.id.name : undefined;
    const index = this.defineValue(
      own ?? name,
      node,
      { ...span, exported: !own, exportOnly: !own, parent: place.namespace },
      place,
    );
    if (own)
      x.facts.bindings.push({
        name,
        value: definition(index),
        offset: span.start,
        visible: "outside",
        within: place.namespace,
      });
    return definition(index);
  }

  /** A function, a class or a variable, by what it is given. */
  defineValue(name: string, node: t.Node | null | undefined, header: Header, place: Place, declared?: Expr): number {
    const { x } = this;
    const index = x.define({ name, kind: "variable", ...header, value: declared });
    const target = x.definitionAt(index);
    const value = node && uncast(node);
    if (place.namespace === undefined && !header.exportOnly) this.attachments.noteOwner(name, index);
    if (!node || !value) return index;
    if (isFunctionValue(value) || value.type === "FunctionDeclaration" || value.type === "ObjectMethod") {
      this.fillFunction(index, [value], place, declared ?? x.objects.casts(node, place)[0]);
    } else if (value.type === "ClassExpression" || value.type === "ClassDeclaration") {
      Object.assign(target, { kind: "class", value: undefined });
      x.classes.read(value, index, place);
      readController(x, value, index, place);
    } else {
      target.bodyStart = startOf(node);
      x.objects.hold(index, node, place, declared);
      noteVariable(x, index, value, place);
    }
    return index;
  }

  /** Imports come first, since what a name was imported as decides how its uses are read. */
  private readImports(statement: t.Statement, place: Place): boolean {
    if (statement.type !== "VariableDeclaration") return this.x.linkage.read(statement, place);
    return statement.declarations.filter((node) => !this.x.commonJs.readRequire(node, place)).length === 0;
  }

  private read(group: [t.Statement, ...t.Statement[]], place: Place): void {
    const [statement] = group;
    const node = unexported(statement);
    const start = Math.min(startOf(statement), startOf(node));
    const span = { start, end: endOf(group.at(-1) as t.Node) };
    const isDefault = statement.type === "ExportDefaultDeclaration" || statement.type === "TSExportAssignment";
    this.exportsAll ??= this.x.file.onlyDeclares && leavesExportsUnlisted(this.x.file.program.body);
    const exported = (node !== statement || this.exportsAll) && !isDefault;
    const header = { ...span, exported, parent: place.namespace };
    const index = this.declaration(group.map(unexported), header, place);
    if (index === undefined) {
      if (isDefault) this.defineExport(DEFAULT_EXPORT, node, span, place);
      else if (node.type === "VariableDeclaration") this.variables(node, header, place);
      else if (!this.attachments.read(statement, place)) this.x.statements.read(node, place);
    } else if (isDefault) {
      const value = this.x.name(this.x.definitionAt(index).name, place);
      this.x.facts.bindings.push({
        name: DEFAULT_EXPORT,
        value,
        offset: start,
        visible: "outside",
        within: place.namespace,
      });
    }
  }

  /** Undefined for anything that is not a declaration with one name. */
  private declaration(nodes: t.Node[], header: Header, place: Place): number | undefined {
    const { x } = this;
    const node = nodes[0] as t.Node;
    const anonymous = node.type === "TSDeclareFunction" ? DEFAULT_EXPORT : undefined;
    const name = "id" in node && node.id ? keyName(node.id) : anonymous;
    if (name === undefined) return undefined;
    switch (node.type) {
      case "FunctionDeclaration":
      case "ClassDeclaration":
        return this.defineValue(name, node, header, place);
      case "TSDeclareFunction":
        return this.fillFunction(x.define({ name, kind: "function", ...header }), nodes as FunctionNode[], place);
      case "TSInterfaceDeclaration":
      case "TSTypeAliasDeclaration":
      case "TypeAlias": {
        const index = x.define({ name, kind: "type", variant: "(type)", ...header });
        readTypeDeclaration(x, node, index, place);
        return index;
      }
      case "TSEnumDeclaration":
        return this.enumeration(node, x.define({ name, kind: "type", ...header }), place);
      case "TSModuleDeclaration":
        return this.namespace(node, x.define({ name, kind: "namespace", ...header }), place);
      default:
        return undefined;
    }
  }

  private fillFunction(index: number, nodes: FunctionNode[], place: Place, expected?: Expr): number {
    const target = this.x.definitionAt(index);
    const instances = this.attachments.isConstructor(target.name) ? this.attachments.instancesOf(index) : undefined;
    const receiver = instances ?? (nodes[0]?.type === "ArrowFunctionExpression" ? undefined : place.receiver);
    const callable = this.x.functions.readOverloads(nodes, place, { expected, receiver });
    Object.assign(target, callable, { kind: instances ? "class" : "function", value: undefined });
    return index;
  }

  private variables(node: t.VariableDeclaration, whole: Header, place: Place): void {
    const { x } = this;
    node.declarations.forEach((declarator, position) => {
      if (x.linkage.bindingNodes.has(declarator)) return;
      const { id } = declarator;
      const start = position === 0 ? whole.start : startOf(declarator);
      const header = {
        ...whole,
        start,
        end: position === node.declarations.length - 1 ? whole.end : endOf(declarator),
      };
      const declared = x.types.declaredFor(id, place);
      if (id.type !== "Identifier") {
        this.destructured(declarator, declared, header, place);
        return;
      }
      const init = declarator.init && this.attachments.throughExports(declarator.init, x.name(id.name, place));
      const target = x.definitionAt(this.defineValue(id.name, init, header, place, declared));
      if (node.kind === "const" || declared || target.kind !== "variable" || target.bases) return;
      x.bodies.watch(id.name);
      const assigned = x.locals.assignedTo(x.name(id.name, place));
      if (target.value) assigned.options.unshift(target.value);
      target.value = assigned;
    });
  }

  /** The first name stands for the whole declaration, and the others refer to it. */
  private destructured(node: t.VariableDeclarator, declared: Expr | undefined, header: Header, place: Place): void {
    const { x } = this;
    const initial = node.init ? x.expressions.read(node.init, place, declared) : UNKNOWN;
    let whole: number | undefined;
    x.locals.bind(node.id, declared ?? initial, place, ({ name }, value, part) => {
      if (!header.exported && value.op === "member" && this.isModule(node.init)) {
        x.facts.bindings.push({ name, value, offset: startOf(part), visible: "inside", within: place.namespace });
        return;
      }
      const index = x.define({
        name,
        kind: "variable",
        ...header,
        ...(whole === undefined ? {} : spanOf(part)),
        value,
      });
      if (whole === undefined) whole = index;
      else x.refer("reference", definition(whole), startOf(part));
    });
  }

  /** `await import("./a")`, `require("./a")`, or a name for either. */
  private isModule(node: t.Node | null | undefined): boolean {
    if (node?.type === "AwaitExpression") return this.isModule(node.argument);
    if (node?.type === "Identifier") return this.x.linkage.moduleNames.has(node.name);
    return node?.type === "CallExpression" && (node.callee.type === "Import" || keyName(node.callee) === "require");
  }

  private enumeration(node: t.TSEnumDeclaration, parent: number, outer: Place): number {
    const place = topPlace(outer.namespace, outer.scope);
    for (const member of node.members) {
      const name = keyName(member.id) ?? "";
      place.scope.declare(name, OUTSIDE);
      if (member.initializer) this.x.expressions.read(member.initializer, place);
      const text = member.initializer ? new RouteArguments(this.x, place).text(member.initializer) : undefined;
      this.x.define({ name, kind: "field", parent, static: true, value: OUTSIDE, text, ...spanOf(member) });
    }
    return parent;
  }

  private namespace({ body }: t.TSModuleDeclaration, index: number, outer: Place): number {
    if (body) this.readAll(body.type === "TSModuleBlock" ? body.body : [body], topPlace(index, outer.scope));
    return index;
  }
}

function unexported(statement: t.Statement): t.Node {
  if (statement.type === "TSExportAssignment") return statement.expression;
  const isExport = statement.type === "ExportNamedDeclaration" || statement.type === "ExportDefaultDeclaration";
  return (isExport && statement.declaration) || statement;
}

function declaredNames(node: t.Node): string[] {
  if (node.type === "VariableDeclaration") return node.declarations.flatMap(({ id }) => namesIn(id));
  if (node.type === "ImportDeclaration") return node.specifiers.map(({ local }) => local.name);
  return "id" in node && node.id?.type === "Identifier" ? [node.id.name] : [];
}

function isOverload(before: t.Statement, after: t.Statement): boolean {
  const [a, b] = [unexported(before), unexported(after)];
  return (
    a.type === "TSDeclareFunction" &&
    (b.type === a.type || b.type === "FunctionDeclaration") &&
    a.id?.name === b.id?.name
  );
}

/** A declaration file that is a module exports all that it declares, unless it has an export list or assignment. */
function leavesExportsUnlisted(statements: readonly t.Statement[]): boolean {
  const listsExports = (node: t.Statement): boolean => {
    if (node.type === "ExportNamedDeclaration") return !node.declaration;
    if (node.type === "ExportDefaultDeclaration") return !/Declar/.test(node.declaration.type);
    return node.type === "ExportAllDeclaration" || node.type === "TSExportAssignment";
  };
  return statements.some(({ type }) => /Import|Export/.test(type)) && !statements.some(listsExports);
}

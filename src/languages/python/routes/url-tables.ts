import { type Expr, member, moduleOf, name } from "../../expression.js";
import type { MiddlewareFact, PathText } from "../../routing.js";
import { addRoute, addRouting, routeName, writtenPath } from "../../toolkit/routes/routing-facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { PythonFile } from "../extract/file.js";
import { finalName, keywordArgument, parts, positionalArguments, stringValue } from "../extract/syntax.js";
import { ROWS, URL_TABLE, VIEW_MEMBERS, VIEWSET_MEMBERS } from "../frameworks/django.js";
import { definitionAround, type RouteSyntax, receiverOf, targetOf } from "./route-syntax.js";
import { plainPath, unwrapView } from "./views.js";

const COLLECTIONS = /^(?:list|tuple|expression_list|list_splat|parenthesized_expression|binary_operator)$/;

/** Reads Django's URL tables, and the routers of Django REST Framework. Each table is a router. */
export class UrlTables {
  private readonly syntax: RouteSyntax;
  private readonly rows: Set<SyntaxNode>;

  constructor(private readonly file: PythonFile) {
    this.syntax = file.routeSyntax;
    const hasRows = /\bdjango\.(?:conf\.)?urls\b|\burlpatterns\b/.test(file.text);
    this.rows = new Set(hasRows ? this.syntax.calls.filter(isRow).sort((a, b) => a.start - b.start) : []);
  }

  read(): void {
    const { assignments, calls } = this.syntax;
    for (const assignment of assignments) this.readVariable(targetOf(assignment), assignment.field("right"));
    for (const call of calls) {
      const method = finalName(call);
      if (method === "register") this.readViewset(call);
      else if (/^(?:append|extend|insert)$/.test(method)) this.readExtension(call);
    }
    // The rows that are left stand in a function, which is taken to return them.
    const ofFunction = new Map<SyntaxNode | undefined, Expr>();
    for (const row of this.rows) {
      const table = ofFunction.get(definitionAround(row)) ?? newTable();
      if (!ofFunction.has(definitionAround(row)))
        addRouting(this.file.facts, { kind: "router", value: table, offset: row.start });
      ofFunction.set(definitionAround(row), table);
      this.readRow(row, table);
    }
  }

  private readVariable(variable: string, value: SyntaxNode | undefined): void {
    if (!value || definitionAround(value) || !/^\w+$/.test(variable)) return;
    const holdsRows = [...this.rows].some(({ start }) => start >= value.start && start < value.end);
    if (holdsRows || variable.endsWith(URL_TABLE)) this.readTable(value, name(variable));
  }

  private readExtension(call: SyntaxNode): void {
    const [receiver, added] = [receiverOf(call), positionalArguments(call).at(-1)];
    if (!receiver || !added) return;
    if (finalName(receiver) !== "registry") this.readVariable(receiver.text, added);
    else if (finalName(added) === "registry") this.mount(this.ownerOf(receiver), this.ownerOf(added), call);
  }

  private readTable(node: SyntaxNode, table: Expr): void {
    const all = (nodes: SyntaxNode[]): void => {
      for (const inner of nodes) if (inner.type !== "string") this.readTable(inner, table);
    };
    const value = this.syntax.exprOf(node);
    const module = stringValue(node);
    if (this.rows.has(node)) this.readRow(node, table);
    else if (COLLECTIONS.test(node.type)) all(parts(node));
    else if (node.type === "conditional_expression") all(parts(node).filter((_, position) => position !== 1));
    else if (module) this.mount(table, member(moduleOf(module), URL_TABLE), node);
    else if (node.type === "call") {
      all(positionalArguments(node));
      if (positionalArguments(node).length === 0) this.mount(table, value, node);
    } else if (node.type === "identifier" || node.type === "attribute") {
      // It is a table, a module that holds one, or a router's `urls`.
      const children = [value, member(value, URL_TABLE), ...(finalName(node) === "urls" ? [this.ownerOf(node)] : [])];
      for (const child of children) this.mount(table, child, node);
    }
  }

  private readRow(row: SyntaxNode, table: Expr): void {
    this.rows.delete(row);
    const [route, view] = routeAndView(row);
    const written = this.syntax.pathOf(
      finalName(route).match(/^(?:_|gettext\w*)$/) ? positionalArguments(route ?? row)[0] : route,
    );
    const path = ROWS.get(finalName(row)) ? withoutRegex(written) : written;
    if (!view) return;
    const included = this.includedBy(view);
    if (included) {
      const inner = newTable();
      this.mount(table, inner, row, path, included.middleware);
      this.readTable(included.table, inner);
      return;
    }
    const { methods = ["ANY"], members = VIEW_MEMBERS, ...rest } = unwrapView(view, this.syntax);
    const symbol = routeName(methods.join("|"), writtenPath(path));
    addRoute(this.file.facts, { ...rest, name: symbol, router: table, methods, members, path }, row);
  }

  /** `include(table)`, `include((table, "app"))`, `decorator_include(guard, table)` and `api.urls`. */
  private includedBy(view: SyntaxNode): { table: SyntaxNode; middleware: MiddlewareFact[] } | undefined {
    if (finalName(view) === "urls" || view.type === "tuple") return { table: view, middleware: [] };
    if (!finalName(view).endsWith("include") || view.type !== "call") return undefined;
    const operands = positionalArguments(view);
    const guards = finalName(view) === "decorator_include" ? this.syntax.itemsOf(operands.shift()) : [];
    const table = operands[0]?.type === "tuple" ? parts(operands[0])[0] : operands[0];
    return table && { table, middleware: guards.map((guard) => this.syntax.middlewareOf(guard)) };
  }

  private readViewset(call: SyntaxNode): void {
    const receiver = receiverOf(call);
    const [prefix = keywordArgument(call, "prefix"), viewset = keywordArgument(call, "viewset")] =
      positionalArguments(call);
    const origin = receiver && (this.syntax.sourceOf(receiver) ?? receiver);
    if (!viewset || !prefix || !/router/i.test(`${receiver?.text} ${finalName(origin)}`)) return;
    if (!/^[A-Z]/.test(finalName(viewset))) return;
    const path = withoutRegex(this.syntax.pathOf(prefix));
    const [router, handler] = [this.syntax.exprOf(receiver), this.syntax.exprOf(viewset)];
    const route = { router, handler, path, methods: [], members: VIEWSET_MEMBERS, withActions: true };
    addRoute(this.file.facts, { ...route, name: routeName("ANY", writtenPath(path)) }, call);
  }

  private mount(router: Expr, child: Expr, at: SyntaxNode, prefix?: PathText, middleware?: MiddlewareFact[]): void {
    addRouting(this.file.facts, { kind: "mount", offset: at.start, router, child, prefix, middleware });
  }

  private ownerOf(attribute: SyntaxNode): Expr {
    return this.syntax.exprOf(attribute.field("object"));
  }
}

/** For a list that no variable holds. */
function newTable(): Expr {
  return { op: "unknown" };
}

function isRow(call: SyntaxNode): boolean {
  return (
    ROWS.has(finalName(call)) && routeAndView(call).every(Boolean) && /^(?:urls)?$/.test(finalName(receiverOf(call)))
  );
}

function routeAndView(row: SyntaxNode): (SyntaxNode | undefined)[] {
  const [route, view] = positionalArguments(row);
  return [
    route ?? keywordArgument(row, "route") ?? keywordArgument(row, "regex"),
    view ?? keywordArgument(row, "view"),
  ];
}

function withoutRegex(path: PathText): PathText {
  if (path.every((part) => typeof part === "string")) return [plainPath(path.join(""))];
  return path.map((part) => (typeof part === "string" ? plainPath(part) : part));
}

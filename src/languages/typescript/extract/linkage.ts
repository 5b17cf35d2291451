import type * as t from "@babel/types";
import { remember } from "../../../model/collections.js";
import { DEFAULT_EXPORT, type Expr, member, moduleOf } from "../../expression.js";
import type { Binding } from "../../facts.js";
import { keyName, keyOffset, startOf } from "../syntax/nodes.js";
import type { Extractor } from "./extractor.js";
import type { Place } from "./place.js";

/** Reads `import` and `export`. */
export class Linkage {
  /** The nodes that do nothing but make bindings. */
  readonly bindingNodes = new Set<t.Node>();
  /** The names that stand for a whole module. */
  readonly moduleNames = new Set<string>();
  private readonly modules = new Map<string, Expr>();

  constructor(private readonly x: Extractor) {}

  module(specifier: string): Expr {
    return remember(this.modules, specifier, () => moduleOf(specifier));
  }

  /** A module that this node loads as a whole. */
  loaded(specifier: string, node: t.Node): Expr {
    return this.x.refer("import", this.module(specifier), startOf(node));
  }

  /** Binds a name, and records an import of the value at `source`. */
  bind(name: string, value: Expr, source: t.Node, visible: Binding["visible"], place: Place): void {
    const offset = keyOffset(source);
    if (value.op === "module" && visible !== "outside") this.moduleNames.add(name);
    this.x.facts.bindings.push({ name, value, offset, visible, within: place.namespace });
    if (value.op === "name" || value.op === "member" || value.op === "module") this.x.refer("import", value, offset);
  }

  exportAll(value: Expr, node: t.Node, place: Place): void {
    this.x.facts.wildcards.push({ value, offset: startOf(node), visible: "outside", within: place.namespace });
  }

  /** Says whether the statement was one of its own. */
  read(node: t.Statement, place: Place): boolean {
    switch (node.type) {
      case "ImportDeclaration":
        this.imports(node, place);
        return true;
      case "ExportAllDeclaration":
        this.exportAll(this.loaded(node.source.value, node.source), node, place);
        break;
      case "ExportNamedDeclaration":
        if (node.declaration) return false;
        this.exports(node, place);
        break;
      case "TSImportEqualsDeclaration":
        this.importEquals(node, place);
        break;
      case "ExportDefaultDeclaration":
      case "TSExportAssignment": {
        const value = node.type === "TSExportAssignment" ? node.expression : node.declaration;
        if (node.type === "TSExportAssignment") this.x.facts.open = true;
        if (value.type !== "Identifier") return false;
        this.bind(DEFAULT_EXPORT, this.x.name(value.name, place), value, "outside", place);
        break;
      }
      default:
        return false;
    }
    this.bindingNodes.add(node);
    return true;
  }

  private imports(node: t.ImportDeclaration, place: Place): void {
    const module = this.module(node.source.value);
    if (node.specifiers.length === 0) this.x.refer("import", module, startOf(node.source));
    else this.bindingNodes.add(node);
    for (const specifier of node.specifiers) {
      const source = specifier.type === "ImportSpecifier" ? specifier.imported : specifier.local;
      const name = specifier.type === "ImportSpecifier" ? nameOf(source) : DEFAULT_EXPORT;
      const value = specifier.type === "ImportNamespaceSpecifier" ? module : member(module, name);
      this.bind(specifier.local.name, value, source, "inside", place);
    }
  }

  private exports(node: t.ExportNamedDeclaration, place: Place): void {
    const module = node.source ? this.module(node.source.value) : undefined;
    for (const specifier of node.specifiers) {
      const source = specifier.type === "ExportSpecifier" ? specifier.local : specifier.exported;
      const name = specifier.type === "ExportSpecifier" ? nameOf(source) : DEFAULT_EXPORT;
      const named = module ? member(module, name) : this.x.name(name, place);
      const value = module && specifier.type === "ExportNamespaceSpecifier" ? module : named;
      this.bind(nameOf(specifier.exported), value, source, "outside", place);
    }
  }

  private importEquals(node: t.TSImportEqualsDeclaration, place: Place): void {
    const source = node.moduleReference;
    const value =
      source.type === "TSExternalModuleReference"
        ? this.module(source.expression.value)
        : this.x.expressions.use(source, place, "import");
    this.x.commonJs.noteRequired(node.id.name, value);
    this.bind(node.id.name, value, node.id, node.isExport ? "both" : "inside", place);
  }
}

function nameOf(node: t.Node): string {
  return keyName(node) ?? "";
}

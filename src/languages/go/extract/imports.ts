import { moduleOf } from "../../expression.js";
import type { Facts } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { BY_PACKAGE_NAME, OWN_PACKAGE } from "../modules/specifiers.js";
import { specsOf } from "./declarations.js";
import { stringValue } from "./names.js";

export function importSpecs(root: SyntaxNode): SyntaxNode[] {
  return root.childrenOfType("import_declaration").flatMap(specsOf);
}

export function readImports(root: SyntaxNode, { bindings, wildcards, references }: Facts): void {
  const { text } = root;
  wildcards.push({ value: moduleOf(OWN_PACKAGE), offset: 0, visible: "inside" });
  for (const spec of importSpecs(root)) {
    const path = stringValue(spec.field("path")) ?? "";
    const alias = spec.field("name")?.text;
    const name = alias ?? likelyName(path);
    const entry = { value: moduleOf(path), offset: spec.start, visible: "inside" } as const;
    references.push({ kind: "import", target: entry.value, offset: spec.start });
    if (alias === ".") wildcards.push(entry);
    // Go rejects an unused import, so a guess that the file never uses is wrong.
    else if (!alias && !text.includes(`${name}.`, spec.end - root.start)) {
      wildcards.push({ ...entry, value: moduleOf(BY_PACKAGE_NAME + path) });
    } else if (alias !== "_") bindings.push({ ...entry, name });
  }
}

/** A package is nearly always named after its path: `yaml` for `gopkg.in/yaml.v3` and for `go-yaml/v2`. */
function likelyName(path: string): string {
  const last =
    path
      .replace(/\/v(?:[2-9]|[1-9]\d+)$/, "")
      .split("/")
      .at(-1) ?? "";
  return last.replace(/^go-|[.-].*/g, "");
}

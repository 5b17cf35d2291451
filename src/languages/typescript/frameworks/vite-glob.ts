import type * as t from "@babel/types";
import { GLOB_IMPORT, member, UNKNOWN } from "../../expression.js";
import type { Extractor } from "../extractor.js";
import { isNamed, keyOffset, propertyValue, stringOf } from "../syntax/nodes.js";

/** Records what `import.meta.glob("./rules/*.ts", { import: "default" })` loads. */
export function readGlobImport(x: Extractor, { callee, arguments: [pattern, options] }: t.CallExpression): void {
  if (callee.type !== "MemberExpression" || callee.object.type !== "MetaProperty") return;
  // A query, as in `?raw`, gives something other than the module.
  if (!isNamed(callee.property, GLOB_IMPORT.name) || propertyValue(options, "query") || propertyValue(options, "as"))
    return;
  const written = pattern?.type === "ArrayExpression" ? pattern.elements : [pattern];
  const patterns = written.flatMap((node) => stringOf(node) ?? []);
  const loads = { patterns, exported: stringOf(propertyValue(options, "import")) };
  const target = member(UNKNOWN, GLOB_IMPORT.name);
  x.facts.references.push({ kind: "reference", target, offset: keyOffset(callee.property), loads });
}

import type * as t from "@babel/types";
import picomatch from "picomatch";
import { GLOB_IMPORT, member, UNKNOWN } from "../../expression.js";
import { folderOf } from "../../toolkit/folders.js";
import type { Extractor } from "../extract/extractor.js";
import { joinPath } from "../modules/paths.js";
import { isRelative } from "../modules/specifiers.js";
import { isNamed, keyOffset, propertyValue, stringOf } from "../syntax/nodes.js";

// The matcher throws on a very long pattern.
const MAX_PATTERN = 1000;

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

/** @param placeOthers Where a pattern that starts with a slash or an alias leads. */
export function globbedFiles(
  patterns: readonly string[],
  from: string,
  sources: readonly string[],
  placeOthers: (pattern: string) => string[],
): string[] {
  // A folder such as `[id]` or `(shop)` is no pattern.
  const folder = folderOf(from).replace(/[()[\]{}*?!+@]/g, "\\$&");
  const placed = (pattern: string): string[] => {
    if (isRelative(pattern)) return [joinPath(folder, pattern)];
    return pattern.startsWith("**") ? [pattern] : placeOthers(pattern);
  };
  const usable = patterns.filter((pattern) => pattern.length <= MAX_PATTERN);
  const wanted = usable.filter((pattern) => !pattern.startsWith("!")).flatMap(placed);
  const unwanted = usable.filter((pattern) => pattern.startsWith("!")).flatMap((pattern) => placed(pattern.slice(1)));
  const matches = picomatch(wanted.filter(Boolean), { ignore: unwanted.filter(Boolean) });
  return sources.filter((path) => path !== from && matches(path));
}

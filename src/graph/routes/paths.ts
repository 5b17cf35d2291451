import type { PathText } from "../../languages/routing.js";
import { writtenPath } from "../../languages/toolkit/routing-facts.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Resolver } from "../resolve/resolver.js";
import { namedIn } from "../resolve/value.js";

// Constants are made of other constants, but not without end.
const MAX_CONSTANT_DEPTH = 6;

const PARAMETER = /^[:{<[$*]/;

export interface Path {
  text: string;
  partial: boolean;
}

export const NO_PATH: Path = { text: "", partial: false };

/** Puts the text of constants in place of their names. */
export function readPath(resolver: Resolver, path: PathText | undefined, file: SourceFile, depth = 0): Path {
  const parts = (path ?? []).map((part): Path => {
    if (typeof part === "string") return { text: part, partial: false };
    const found = part.value && depth < MAX_CONSTANT_DEPTH && resolver.evaluate(part.value, resolver.frameOf(file));
    const constant = found ? namedIn(found).find(({ entity }) => entity.definition.text)?.entity : undefined;
    if (!constant) return { text: writtenPath([part]), partial: true };
    return readPath(resolver, constant.definition.text, constant.file, depth + 1);
  });
  return { text: parts.map(({ text }) => text).join(""), partial: parts.some(({ partial }) => partial) };
}

/** With one slash before each segment, and none at the end. */
export function joinPaths(...paths: Path[]): Path {
  const segments = paths.flatMap(({ text }) => segmentsOf(text));
  return { text: `/${segments.join("/")}`, partial: paths.some(({ partial }) => partial) };
}

export function segmentsOf(path: string): string[] {
  return path.split("/").filter((segment) => segment !== "");
}

/** The same for two paths that differ only in how they name and write their parameters. */
export function pathShape(path: string): string {
  const shapes = segmentsOf(path).map((segment) => (PARAMETER.test(segment) ? "*" : segment));
  return `/${shapes.join("/")}`;
}

/** See `UseFact.only` for the patterns. */
export function fitsAny(
  resolver: Resolver,
  path: string,
  patterns: readonly PathText[] | undefined,
  file: SourceFile,
): boolean {
  return (patterns ?? []).some((pattern) => fitsPattern(path, readPath(resolver, pattern, file).text));
}

function fitsPattern(path: string, pattern: string): boolean {
  const segments = segmentsOf(path);
  // How many segments the pattern so far can have taken.
  let taken = [0];
  for (const wanted of segmentsOf(pattern)) {
    const [least] = taken;
    if (least === undefined) return false;
    taken =
      wanted === "**"
        ? Array.from({ length: segments.length - least + 1 }, (_, more) => least + more)
        : taken.filter((count) => fitsSegment(segments[count], wanted)).map((count) => count + 1);
  }
  return taken.includes(segments.length);
}

function fitsSegment(segment: string | undefined, wanted: string): boolean {
  if (segment === undefined) return false;
  // An unknown part of a pattern fits only the same unknown part.
  if (PARAMETER.test(wanted) && !wanted.startsWith("<")) return true;
  return wanted.endsWith("*") ? segment.startsWith(wanted.slice(0, -1)) : segment === wanted;
}

import type { Expr } from "../../languages/expression.js";
import type { PathText } from "../../languages/routing.js";
import { writtenPath } from "../../languages/toolkit/routes/routing-facts.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Resolver } from "../resolve/resolver.js";
import { namedIn } from "../resolve/value.js";

// Constants are made of other constants, which may double at each step.
const MAX_CONSTANTS = 32;

const PARAMETER = /^[:{<[$*]/;

export interface Path {
  text: string;
  partial: boolean;
}

export const NO_PATH: Path = { text: "", partial: false };

/** Puts the text of constants in place of their names. */
export function readPath(resolver: Resolver, path: PathText | undefined, file: SourceFile): Path {
  const read = { ...NO_PATH };
  let constantsLeft = MAX_CONSTANTS;
  const append = (parts: PathText, home: SourceFile): void => {
    for (const part of parts) {
      const constant =
        typeof part === "object" && part.value && constantsLeft-- > 0 && constantOf(resolver, part.value, home);
      if (constant) append(constant.text, constant.file);
      else read.text += writtenPath([part]);
      read.partial ||= !constant && typeof part === "object";
    }
  };
  append(path ?? [], file);
  return read;
}

function constantOf(
  resolver: Resolver,
  value: Expr,
  file: SourceFile,
): { text: PathText; file: SourceFile } | undefined {
  const frame = resolver.frameOf(file);
  for (const { entity } of namedIn(resolver.evaluate(value, frame))) {
    if (entity.definition.text) return { text: entity.definition.text, file: entity.file };
  }
  const owner = value.op === "member" ? resolver.read(value.of, frame) : undefined;
  const text = value.op === "member" && owner?.is === "record" ? owner.expr.paths?.get(value.name) : undefined;
  return text === undefined ? undefined : { text: [text], file };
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

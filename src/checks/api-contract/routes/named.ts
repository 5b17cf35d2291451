import { pathShape } from "../../../graph/routes/paths.js";
import type { Route } from "../../../graph/routes/route.js";
import type { RouteNameUse, RouteNaming } from "../../../languages/routing.js";
import { escapeRegExp } from "../../../model/text.js";
import { textOf } from "../../../source/entity.js";
import { looksLikeComment } from "../../../source/guessed-comments.js";
import type { SourceFile } from "../../../source/source-file.js";
import { holding } from "../search.js";
import { fixedSegmentsOf } from "./urls.js";

/** A line that asks for a route by a name that went with it. */
export interface NamedUse {
  file: SourceFile;
  line: number;
  /** The route stated that name, so it is no guess. */
  isStated: boolean;
}

/** @param served The routes at the head. One name serves all the methods of a path. */
export function usesByName(route: Route, served: readonly Route[], files: readonly SourceFile[]): NamedUse[] {
  const naming = namingOf(route);
  if (!naming) return [];
  const stated = new RegExp(String.raw`${naming.declares}([\w.-]+)`).exec(textOf(route.symbol))?.[1];
  const isPathServed = served.some(({ path }) => pathShape(path) === pathShape(route.path));
  const names = stated ? [stated] : isPathServed ? [] : conventionalNames(naming, route);
  const isStillGiven = (name: string): boolean =>
    isDeclared(naming, name, files) || served.some((other) => conventionalNames(naming, other).includes(name));
  return [...new Set(names)]
    .filter((name) => !isStillGiven(name))
    .flatMap(naming.uses)
    .flatMap((use) => firstLinesWith(use, files))
    .map((found) => ({ ...found, isStated: stated !== undefined }));
}

function namingOf({ symbol, file }: Route): RouteNaming | undefined {
  return symbol.file.frontend?.frameworks?.find(({ naming }) => naming?.files.test(file))?.naming;
}

function conventionalNames(naming: RouteNaming, { path, handler }: Route): string[] {
  return naming.byConvention({ path, fixedSegments: fixedSegmentsOf(path), handler: handler?.name });
}

function isDeclared(naming: RouteNaming, name: string, files: readonly SourceFile[]): boolean {
  const literal = escapeRegExp(name);
  const declares = new RegExp(String.raw`${naming.declares}${literal}(?![\w.-])`);
  const holders = holding(files, name.match(/\w+/g) ?? []);
  return holders.some(({ path, source }) => naming.files.test(path) && source.matches(declares));
}

/** One line of each file that has the use. */
function firstLinesWith(
  { words, pattern, namesake }: RouteNameUse,
  files: readonly SourceFile[],
): Pick<NamedUse, "file" | "line">[] {
  const holders = holding(files, words);
  if (namesake && holders.some(({ source }) => source.matches(namesake))) return [];
  return holders.flatMap((file) => {
    const index = file.source.text.split("\n").findIndex((line) => pattern.test(line) && !looksLikeComment(line));
    return index < 0 ? [] : { file, line: index + 1 };
  });
}

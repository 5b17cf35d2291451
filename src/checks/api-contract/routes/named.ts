import { singularize } from "inflection";
import { pathShape } from "../../../graph/routes/paths.js";
import type { Route } from "../../../graph/routes/route.js";
import { looksLikeComment } from "../../../source/guessed-comments.js";
import type { SourceFile } from "../../../source/source-file.js";
import { holding } from "../search.js";
import { fixedSegmentsOf } from "./urls.js";

/** How a framework names a route, so that code can ask for it without its URL. */
interface Naming {
  /** The files that declare its routes. */
  files: RegExp;
  /** What stands before the name where it is declared. */
  declares: string;
  /** The words that a use holds, and a pattern for it. */
  uses(name: string): { words: string[]; pattern: string }[];
  /** The names that it may give a route that states none. */
  byConvention(route: Route): string[];
}

const NAMINGS: readonly Naming[] = [
  {
    files: /\.rb$/,
    declares: String.raw`(?:\bas:|:as\s*=>)\s*[:"']`,
    uses: (name) =>
      [`${name}_path`, `${name}_url`].map((helper) => ({
        words: [helper],
        pattern: String.raw`(?<![\w@:.]|def )${helper}\b(?!:|\s*=[^=>])`,
      })),
    byConvention: railsNames,
  },
  {
    files: /\.php$/,
    declares: String.raw`(?:\bname\(|\bname:|'as'\s*=>)\s*["']`,
    uses: (name) => [
      {
        words: name.match(/\w+/g) ?? [],
        pattern: String.raw`(?<!request(?:\(\))?->)\b(?:route|to_route|signedRoute|generateUrl|redirectToRoute|path)\(\s*["']${dotted(name)}["']`,
      },
    ],
    byConvention: ({ path, handler }) =>
      handler
        ? [
            `${fixedSegmentsOf(path)
              .filter((it) => it !== handler.name)
              .join(".")}.${handler.name}`,
          ]
        : [],
  },
];

const dotted = (name: string): string => name.replace(/\W/g, "\\$&");

/** `edit_admin_post` for `/admin/posts/:id/edit`, and `post_comments` for `/posts/:post_id/comments`. */
function railsNames({ path }: Route): string[] {
  const segments = path.split("/").filter(Boolean);
  const words = segments.flatMap((segment, at) => {
    if (!/^[\w-]+$/.test(segment)) return [];
    return (segments[at + 1]?.startsWith(":") ? singularize(segment) : segment).replaceAll("-", "_");
  });
  const [action, owners] = [words.at(-1), words.slice(0, -1)];
  if (!action) return [];
  const ofOne = [...owners.slice(0, -1), ...owners.slice(-1).map((owner) => singularize(owner))];
  return [words.join("_"), [action, ...(action === "new" ? ofOne : owners)].join("_")];
}

/** A line that asks for a route by a name that went with it. */
export interface NamedUse {
  file: SourceFile;
  line: number;
  /** The route stated that name, so it is no guess. */
  isStated: boolean;
}

/** @param served The routes at the head. One name serves all the methods of a path. */
export function usesByName(route: Route, served: readonly Route[], files: readonly SourceFile[]): NamedUse[] {
  const naming = NAMINGS.find((known) => known.files.test(route.file));
  if (!naming) return [];
  const { file, definition } = route.symbol;
  const declaration = file.source.text.slice(definition.start, definition.end);
  const stated = new RegExp(String.raw`${naming.declares}([\w.-]+)`).exec(declaration)?.[1];
  const isPathServed = served.some(({ path }) => pathShape(path) === pathShape(route.path));
  const names = stated ? [stated] : isPathServed ? [] : naming.byConvention(route);
  const isStillGiven = (name: string): boolean => {
    const declares = new RegExp(String.raw`${naming.declares}${dotted(name)}(?![\w.-])`);
    const declaring = holding(files, name.match(/\w+/g) ?? []).filter(({ path }) => naming.files.test(path));
    return (
      declaring.some(({ source }) => source.matches(declares)) ||
      served.some((other) => naming.byConvention(other).includes(name))
    );
  };
  const uses = [...new Set(names)].filter((name) => !isStillGiven(name)).flatMap(naming.uses);
  return uses.flatMap(({ words, pattern }) => {
    const holders = holding(files, words);
    const [use, ownMethod] = [new RegExp(pattern), new RegExp(String.raw`\bdef ${words[0]}\b`)];
    if (holders.some(({ source }) => source.matches(ownMethod))) return [];
    return holders.flatMap((holder) => {
      const index = holder.source.text.split("\n").findIndex((line) => use.test(line) && !looksLikeComment(line));
      return index < 0 ? [] : { file: holder, line: index + 1, isStated: stated !== undefined };
    });
  });
}

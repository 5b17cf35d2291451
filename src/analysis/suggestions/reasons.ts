import { posix } from "node:path";
import { compareText, groupBy, remember } from "../../model/collections.js";
import { literalGlob } from "../../model/globs.js";
import { counted } from "../../model/text.js";

const FILES_THAT_MAKE_A_FOLDER = 3;

export interface SuggestedPattern {
  pattern: string;
  reason: string;
}

/** By record, then by file, folder or symbol: why it is thought to be governed. The first reason is kept. */
export class Reasons {
  private readonly byRecord = new Map<string, Map<string, string>>();

  of(record: string): Map<string, string> {
    return remember(this.byRecord, record, () => new Map<string, string>());
  }

  note(record: string, target: string, reason: string): void {
    remember(this.of(record), target, () => reason);
  }
}

/**
 * Globs for files, and for the folders among them, which end in a slash. Most of a folder's files stand for the folder.
 * @param siblings All the files that could be suggested, by folder.
 */
export function asPatterns(targets: Map<string, string>, siblings: Map<string, string[]>): SuggestedPattern[] {
  const folders = [...targets.keys()].filter((path) => path.endsWith("/"));
  const outermost = [...targets].filter(([path]) => !folders.some((above) => path !== above && path.startsWith(above)));
  const files = outermost.filter(([path]) => !path.endsWith("/"));
  return [
    ...outermost.flatMap(([path, reason]) => (path.endsWith("/") ? { pattern: `${literalGlob(path)}**`, reason } : [])),
    ...[...groupBy(files, ([path]) => posix.dirname(path))].flatMap(([folder, named]) =>
      patternsIn(folder, named, siblings.get(folder)?.length ?? 0),
    ),
  ].sort((a, b) => compareText(a.pattern, b.pattern));
}

function patternsIn(folder: string, named: [path: string, reason: string][], all: number): SuggestedPattern[] {
  if (folder === "." || named.length < FILES_THAT_MAKE_A_FOLDER || named.length <= all / 2) {
    return named.map(([path, reason]) => ({ pattern: literalGlob(path), reason }));
  }
  const [commonest] = [...groupBy(named, ([, reason]) => reason)].sort((a, b) => b[1].length - a[1].length);
  const reason = `${commonest?.[0]} (${named.length} of ${counted(all, "file")})`;
  return [{ pattern: `${literalGlob(folder)}/*`, reason }];
}

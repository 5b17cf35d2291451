import { posix } from "node:path";
import { loadFiles } from "../../graph/codebase.js";
import { languageOf } from "../../languages/registry.js";
import { commentLines } from "../../source/comments.js";
import type { FileKinds } from "../../source/file-kinds.js";
import type { SourceCache } from "../../source/source-cache.js";
import type { SourceFile } from "../../source/source-file.js";
import { Word } from "../../source/word-index.js";
import type { Change } from "../change.js";
import { type Break, rulesFor } from "./break-list.js";

/** Finds the source that still loads a deleted or moved file which is not source: JSON, a style sheet, a picture. */
export async function findLoadsOfDeletedFiles(
  change: Change,
  kinds: FileKinds,
  sources: SourceCache,
): Promise<Break[]> {
  const { head } = change;
  const gone = change.files.flatMap(({ path, previousPath, status }) => {
    const old = previousPath ?? path;
    if ((status !== "removed" && !previousPath) || languageOf(old) || head.files.has(old)) return [];
    const reason = previousPath ? `\`${old}\` moved to \`${path}\`` : `\`${old}\` is deleted`;
    return [{ old, reason, blame: path, word: new Word(posix.parse(old).name) }];
  });
  if (gone.length === 0) return [];
  const canLoad = (path: string): boolean =>
    rulesFor({ path }).loadedFiles !== undefined && kinds.isRead(path) && kinds.of(path) !== "ignored";
  const loaders = await loadFiles(sources, head, [...head.files.keys()].filter(canLoad));
  return loaders.flatMap((file) => {
    const named = gone.filter(({ word }) => file.source.words.has(word));
    const loads = named.length > 0 ? (rulesFor(file).loadedFiles?.(file.source.text) ?? []) : [];
    return loads.flatMap(({ specifier, offset }): Break[] => {
      const path = posix.join(posix.dirname(file.path), specifier);
      // `require("./data")` finds `data.json`, unless source has taken its place.
      const isReplaced = (): boolean => loaders.some((other) => other.path.startsWith(`${path}.`));
      const found = named.find(({ old }) => old === path || (old === `${path}.json` && !isReplaced()));
      return found && isCode(file, offset)
        ? [{ reason: found.reason, blame: found.blame, path: found.old, file, offset }]
        : [];
    });
  });
}

/** The text of an import may also stand in a comment or a string. A directive in a comment is itself the load. */
export function isCode({ source }: SourceFile, offset: number): boolean {
  const before = source.text.slice(source.text.lastIndexOf("\n", offset) + 1, offset);
  if (before === "") return true;
  const quotes = before.match(/["'`]/g)?.length ?? 0;
  const isInTemplate = (source.text.slice(0, offset).match(/(?<!\\)`/g)?.length ?? 0) % 2 === 1;
  return (
    quotes % 2 === 1 && !isInTemplate && !before.includes("//") && !commentLines(source).has(source.lineAt(offset))
  );
}

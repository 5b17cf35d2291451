import { posix } from "node:path";
import type { Snapshot } from "../../../git/snapshot.js";
import { extensionOf, languageOf } from "../../../languages/registry.js";
import { type BreakList, rulesFor } from "../break-list.js";
import { isCode } from "../deleted-files.js";

/** Finds the files that the change starts to load, and that the repository lacks: often one that was never added to git. */
export function findMissingFiles(breaks: BreakList, head: Snapshot): void {
  // `./user.service` is source without its extension, and a link may lead anywhere.
  const mayExist = (path: string): boolean =>
    head.files.has(path) ||
    path.startsWith("..") ||
    [...head.files.keys()].some((other) => other.startsWith(`${path}.`) || other.startsWith(`${path}/`)) ||
    [...(head.modes?.keys() ?? [])].some((link) => `${path}/`.startsWith(`${link}/`));
  for (const { before, after } of breaks.comparison.pairs) {
    const { loadedFiles, closed } = after ? rulesFor(after) : {};
    // Where imports go by a search path, the file may be anywhere.
    if (!after || !loadedFiles || !closed?.imports || breaks.comparison.head.kindOf(after.path) !== "source") continue;
    for (const { specifier, offset } of loadedFiles(after.source.text)) {
      const path = posix.join(posix.dirname(after.path), specifier);
      const namesOneAsset = extensionOf(path) !== "" && !languageOf(path) && !/[*?[:]/.test(specifier);
      const isOld = before?.path === after.path && before.source.text.includes(specifier);
      if (!namesOneAsset || isOld || mayExist(path) || breaks.has(after, offset) || !isCode(after, offset)) continue;
      const blame = breaks.blameFile(before, after);
      breaks.add({ reason: `there is no file \`${path}\``, blame, invented: true, path, file: after, offset });
    }
  }
}

import { loadFiles } from "../../graph/codebase.js";
import { isTemplateText } from "../../graph/mentions/text-files.js";
import type { SourceFile } from "../../source/source-file.js";
import { Word } from "../../source/word-index.js";
import { filesWithWord } from "../../source/word-search.js";
import type { CheckContext } from "../check.js";
import { isView } from "../input/views.js";

/** The production code and templates of one side, in every language. Read it only once something is known to be gone. */
export function productionFiles(
  { change, files, sources }: CheckContext,
  side: "head" | "mergeBase",
): Promise<SourceFile[]> {
  const isCode = (path: string): boolean => {
    const kind = files.kinds.of(path);
    if (kind === "other") return (isTemplateText(path) || isView(path)) && !/(?:^|\/)docs?\//.test(path);
    return kind === "source" || kind === "unsupported" || (kind === "generated" && files.kinds.isRead(path));
  };
  return loadFiles(sources, change[side], [...change[side].files.keys()].filter(isCode).sort());
}

/** The files that hold all of the words, found without decoding them. */
export function holding(files: readonly SourceFile[], words: readonly string[]): SourceFile[] {
  const [first, ...others] = words.map((word) => new Word(word));
  const candidates = first ? filesWithWord(files, first) : files;
  return candidates.filter(({ source }) => others.every((word) => source.words.has(word)));
}

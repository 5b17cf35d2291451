import type { Change } from "../diff/change.js";
import type { CodeDiff } from "../diff/diff-code.js";
import type { ClassifiedFile, ClassifiedFiles } from "../diff/files/classify-files.js";
import { oversizedNotices, unreadNotice } from "../graph/blind-spots.js";
import type { Notice } from "../model/report.js";
import { listNames } from "../model/text.js";
import { dependencyNotices } from "./dependencies.js";

/** Adds what could not be seen of the files. A file that could not be parsed gets no second notice. */
export async function fileNotices(
  change: Change,
  { all, inside, isInside }: ClassifiedFiles,
  { comparison }: CodeDiff,
  others: readonly Notice[],
): Promise<Notice[]> {
  const generated = new Set(all.filter(({ kind }) => kind === "generated").map(({ path }) => path));
  const unparsed = comparison.unparsed
    .map(({ file }) => file)
    .filter(({ path }) => isInside(path) && !generated.has(path));
  const isNews = ({ file }: Notice): boolean => !unparsed.some(({ path }) => path === file);
  const notCode = inside.filter(({ kind }) => kind === "other");
  return [
    ...unparsed.map(unreadNotice),
    ...unsupportedNotices(inside),
    ...[...oversizedNotices(comparison.head), ...others].filter(isNews),
    ...(await dependencyNotices(change, notCode)),
  ];
}

function unsupportedNotices(files: readonly ClassifiedFile[]): Notice[] {
  const paths = files.filter(({ kind }) => kind === "unsupported").map(({ path }) => path);
  if (paths.length === 0) return [];
  const message = `The language of ${listNames(paths)} is not supported, so callers are unknown.`;
  return [{ code: "unsupported-language", message }];
}

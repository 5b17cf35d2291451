import { NOT_TEXT } from "../model/bytes.js";
import type { Notice } from "../model/report.js";
import type { SourceFile } from "../source/source-file.js";
import type { Codebase } from "./codebase.js";

function because(file: SourceFile): string {
  const skipped = file.facts.unparsed?.[0];
  if (file.source.problem) return file.source.problem;
  return skipped
    ? `of a syntax error at line ${file.source.lineAt(skipped.start)}`
    : "a chain of calls or re-exports in it is too long";
}

export function unreadNotice(file: SourceFile): Notice {
  return {
    code: "not-parsed",
    message: `\`${file.path}\` could not be parsed because ${because(file)}.`,
    file: file.path,
  };
}

export function hiddenCallersNotice(file: SourceFile): Notice {
  const message = `\`${file.path}\` may hold callers, but could not be analysed because ${because(file)}.`;
  return { code: "caller-not-parsed", message, file: file.path };
}

/** A file that is too large or is not text cannot even be searched, so it may hold callers of anything. */
export function oversizedNotices(codebase: Codebase): Notice[] {
  const files = codebase.searches.flatMap(({ project }) => project.filesIn("production"));
  return files.flatMap(({ path, source }): Notice[] => {
    if (source.unread) {
      const message = `\`${path}\` is too large to search for callers. List it under \`ignore\` if it holds none.`;
      return [{ code: "too-large", message, file: path }];
    }
    const message = `\`${path}\` may hold callers, but could not be searched because ${NOT_TEXT}.`;
    return source.isOpaque ? [{ code: "caller-not-parsed", message, file: path }] : [];
  });
}

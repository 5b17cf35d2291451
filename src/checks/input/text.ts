import { NOT_TEXT } from "../../model/bytes.js";
import type { SourceFile } from "../../source/source-file.js";

/** A file that a check should read and cannot. The message follows "because". */
export class Unreadable extends Error {
  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

export const TOO_LARGE_TO_READ = "it is too large";

export function textOf({ source }: SourceFile): string {
  if (source.unread) throw new Unreadable(TOO_LARGE_TO_READ);
  if (source.isOpaque) throw new Unreadable(NOT_TEXT);
  return source.text;
}

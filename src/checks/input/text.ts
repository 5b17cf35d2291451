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

export function textOf({ source }: SourceFile): string {
  if (source.unread) throw new Unreadable("it is too large");
  if (source.isOpaque) throw new Unreadable(NOT_TEXT);
  return source.text;
}

import type { Frontend } from "../languages/frontend.js";
import type { Language } from "../languages/language.js";
import { SourceFile } from "./source-file.js";
import { SourceText } from "./source-text.js";

// A prelude has to parse, so it cannot spell a made-up member as facts do.
const MADE_UP = /^__([a-z]+)$/;

const preludes = new WeakSet<SourceFile>();

/** A language's built-in containers, as a file that no snapshot holds. */
export function preludeOf({ extensions }: Language, frontend: Frontend): SourceFile {
  const extract: Frontend["extract"] = (...input) => {
    const facts = frontend.extract(...input);
    for (const member of facts.definitions)
      if (member.parent !== undefined) member.name = member.name.replace(MADE_UP, "<$1>");
    return facts;
  };
  const path = `<prelude>${extensions[0]}`;
  const file = new SourceFile(path, new SourceText(Buffer.from(frontend.prelude), path, { ...frontend, extract }));
  preludes.add(file);
  return file;
}

export function isPrelude(file: SourceFile): boolean {
  return preludes.has(file);
}

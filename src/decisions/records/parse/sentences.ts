import { posix } from "node:path";
import { lineFinder } from "../../../model/text.js";
import type { NamedPath, Sentence } from "../record.js";
import type { Passage } from "./outline.js";

const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|etc|vs|cf))[.!?]\s+(?=[\p{Lu}`"(])|。/gu;
const PATH_LIKE = /[\w@.~/:#%+-]+/g;
const REPOSITORY_URL = /^https?:\/\/[^/]+\/.+?\/(?:blob|tree)\/[^/]+\/(.+)/;

export function sentencesOf(file: string, { text, line, links, role }: Passage): Sentence[] {
  const lineAt = lineFinder(text);
  const ends = [...text.matchAll(SENTENCE_END)].map((match) => match.index + match[0].length);
  let nextLink = 0;
  return [0, ...ends].flatMap((start, index) => {
    const end = ends[index] ?? text.length;
    const written = text.slice(start, end);
    const paths = pathsIn(file, written);
    for (let link = links[nextLink]; link && link.start < end; link = links[++nextLink])
      paths.push(...pathsIn(file, link.href));
    const sentence = written.replace(/\s+/g, " ").trim();
    return sentence ? [{ line: line + lineAt(start) - 1, text: sentence, role, paths }] : [];
  });
}

/** Words with a slash or a file ending. One that climbs from the record's folder is made to start at the root. */
export function pathsIn(file: string, text: string): NamedPath[] {
  return (text.match(PATH_LIKE) ?? []).flatMap((word) => {
    if (word.length > 400 || !/\/|\.[a-z]/.test(word)) return [];
    const remote = word.includes("://");
    const written = remote ? REPOSITORY_URL.exec(word)?.[1] : word;
    const path = written
      ?.split(/[#:]/, 1)[0]
      ?.replace(/\.+$/, "")
      .replace(/^\.?\//, "");
    if (!path) return [];
    return [{ path: path.startsWith("../") ? posix.join(posix.dirname(file), path) : path, remote }];
  });
}

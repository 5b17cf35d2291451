import { posix } from "node:path";
import type { DecisionRecord } from "../../decisions/decisions.js";
import type { Codebase } from "../../graph/codebase.js";
import { remember } from "../../model/collections.js";
import type { SourceFile } from "../../source/source-file.js";
import { codeNamesIn } from "../../store/symbol-names.js";

// A name in more files than this is mostly used there, not defined.
const FEW_FILES = 5;

const NAME =
  /(\b(?:class|interface|enum|record|struct|trait|type|function|def|func|fn|const|let|var) +(?:\([^()\n]{1,80}\) )?)?([\p{L}_$][\p{L}\p{N}_$]+)/gu;
const MAY_CITE = /\badrs?(?![a-z])|\bDECISION-|decisions\//i;

/** The files that may cite a record or define something that one names. Only these are worth parsing. */
export function filesWorthParsing(
  records: readonly DecisionRecord[],
  codebase: Codebase,
  paths: readonly string[],
): Set<SourceFile> {
  const texts = records.flatMap(({ title, sentences }) => [title, ...sentences.map(({ text }) => text)]);
  const names = new Set(texts.flatMap(codeNamesIn));
  const worth = new Set<SourceFile>();
  const filesByName = new Map<string, Set<SourceFile>>();
  for (const file of paths.flatMap((path) => codebase.file(path) ?? [])) {
    const { text } = file.source;
    if (MAY_CITE.test(text) || names.has(posix.parse(file.path).name)) worth.add(file);
    for (const [, keyword, name = ""] of text.matchAll(NAME)) {
      if (!names.has(name)) continue;
      if (keyword) worth.add(file);
      remember(filesByName, name, () => new Set<SourceFile>()).add(file);
    }
  }
  const ofRareNames = [...filesByName.values()].flatMap((files) => (files.size <= FEW_FILES ? [...files] : []));
  return new Set([...worth, ...ofRareNames]);
}

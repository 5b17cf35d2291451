import { posix } from "node:path";
import type { DecisionRecord } from "../../decisions/decisions.js";
import type { Codebase } from "../../graph/codebase.js";
import { compareText, remember } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import { codeNamesIn } from "../../store/symbol-names.js";

// A name in more files than this is mostly used there, not defined.
const FEW_FILES = 5;

// Local variables are indented. A Go method has its receiver before its name.
const DECLARES = String.raw`\b(?:class|interface|enum|record|struct|trait|type|function|def|func|fn) (?:\([^()\n]{1,80}\) )?|^(?:export )?(?:const|let|var) `;
const NAME = new RegExp(String.raw`(${DECLARES})?([\p{L}_$][\p{L}\p{N}_$]+)`, "gmu");
const MAY_CITE = /\badrs?(?![a-z])|\bDECISION-|decisions\//i;

/** The symbols outside tests that may cite a record or be named by one. Files that can hold none are not parsed. */
export function symbolsWorthLinking(
  records: readonly DecisionRecord[],
  codebase: Codebase,
  paths: readonly string[],
): Entity[] {
  const texts = records.flatMap(({ title, sentences }) => [title, ...sentences.map(({ text }) => text)]);
  const names = new Set(texts.flatMap(codeNamesIn));
  const files = paths.flatMap((path) => codebase.file(path) ?? []);
  const citing = new Set(files.filter(({ source }) => MAY_CITE.test(source.text)));
  return [...new Set([...citing, ...filesThatMayDefine(names, files)])]
    .sort((a, b) => compareText(a.path, b.path))
    .flatMap((file) => file.symbols.slice(1))
    .filter(({ file, name, isTest }) => !isTest && (citing.has(file) || names.has(name)));
}

function filesThatMayDefine(names: ReadonlySet<string>, files: readonly SourceFile[]): SourceFile[] {
  const declaring = files.filter(({ path }) => names.has(posix.parse(path).name));
  const filesByName = new Map<string, Set<SourceFile>>();
  for (const file of files) {
    for (const [, keyword, name = ""] of file.source.text.matchAll(NAME)) {
      if (!names.has(name)) continue;
      if (keyword) declaring.push(file);
      remember(filesByName, name, () => new Set<SourceFile>()).add(file);
    }
  }
  const ofRareNames = [...filesByName.values()].flatMap((holders) => (holders.size <= FEW_FILES ? [...holders] : []));
  return [...declaring, ...ofRareNames];
}

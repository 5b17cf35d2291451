import { posix } from "node:path";
import type { DecisionRecord, Decisions } from "../decisions/decisions.js";
import { isDataFile } from "../decisions/links/data-files.js";
import { PathMentions } from "../decisions/links/path-mentions.js";
import { prefixesOf } from "../decisions/links/scopes.js";
import { isInForce } from "../decisions/records/record.js";
import { versionOf } from "../diff/symbols/own-code.js";
import { readIntroductions } from "../git/log/introductions.js";
import type { Repository } from "../git/repository.js";
import type { Snapshot } from "../git/snapshot.js";
import type { Codebase } from "../graph/codebase.js";
import { groupBy } from "../model/collections.js";
import type { Logger } from "../model/logger.js";
import { fileSymbol } from "../model/symbol.js";
import { commentLines } from "../source/comments.js";
import type { Entity } from "../source/entity.js";
import { isScored } from "../source/file-kinds.js";
import { countDistinct } from "./definition-count.js";
import { symbolsWorthLinking } from "./suggestions/named-code.js";
import { asPatterns, Reasons, type SuggestedPattern } from "./suggestions/reasons.js";

export type { SuggestedPattern };

// A change that adds more records than this imports or moves them, and one with more files does many things.
const MAX_RECORDS_IN_CHANGE = 2;
const MAX_FILES_IN_CHANGE = 30;

export interface ScopeSuggestion {
  decision: string;
  title: string;
  paths: SuggestedPattern[];
  symbols: SuggestedPattern[];
}

interface Project {
  repository: Repository;
  tree: Snapshot;
  codebase: Codebase;
  decisions: Decisions;
}

/** Scopes for the records in force that declare none, from their links to the code and the changes that added them. */
export async function suggestScopes(project: Project, logger: Logger): Promise<ScopeSuggestion[]> {
  const { tree, codebase, decisions } = project;
  const open = decisions.records.filter(
    ({ status, scope }) => isInForce(status) && scope.paths.length + scope.symbols.length === 0,
  );
  if (open.length === 0) return [];
  const all = [...tree.files.keys()].sort();
  const sources = all.filter((path) => isScored(codebase.kindOf(path)));
  const data = all.filter((path) => isDataFile(path) && ["other", "unsupported"].includes(codebase.kindOf(path)));
  const governable = new Set([...sources, ...data]);

  logger.progress("Linking records to code");
  const files = new Reasons();
  for (const path of sources) addLinksOfFile(project, path, files);
  addNamedData(new PathMentions(open, tree), data, files);
  const symbols = linksOfSymbols(project, symbolsWorthLinking(open, codebase, sources));
  logger.progress("Reading history");
  await addIntroductions(project, open, governable, files);

  const siblings = groupBy(governable, (path) => posix.dirname(path));
  return open.flatMap(({ path: decision, title }) => {
    const named = files.of(decision);
    const paths = asPatterns(named, siblings);
    const outside = [...symbols.of(decision)].filter(([id]) => !named.has(id.slice(0, id.indexOf("#"))));
    const patterns = outside.map(([pattern, reason]) => ({ pattern, reason }));
    return paths.length + patterns.length > 0 ? [{ decision, title, paths, symbols: patterns }] : [];
  });
}

/** What holds for a file as a whole suggests its path. */
function addLinksOfFile({ codebase, decisions }: Project, path: string, files: Reasons): void {
  const file = codebase.file(path);
  const nameless = {
    symbol: { ...fileSymbol(path, 1), kind: "module" as const },
    text: file?.source.text ?? "",
    ownLines: [],
    commentLines: () => (file ? commentLines(file.source) : new Set<number>()),
  };
  for (const link of decisions.linksOf({ versions: [nameless], countDefinitions: () => 0 })) {
    files.note(link.path, path, `the record ${link.reason}`);
  }
}

/** A folder of migrations is suggested whole, since those that matter are still to be written. */
function addNamedData(mentions: PathMentions, data: readonly string[], files: Reasons): void {
  for (const folder of new Set(data.flatMap((path) => prefixesOf(path).slice(1, -1)))) {
    const naming = mentions.ofFolder(folder);
    if (naming.length === 0 || !mentions.holdsMostlyData(folder)) continue;
    for (const { record, reason } of naming) files.note(record.path, `${folder}/`, `the record ${reason}`);
  }
  for (const path of data) {
    for (const { record, reason } of mentions.ofFile(path)) files.note(record.path, path, `the record ${reason}`);
  }
}

/** A type stands for its members. */
function linksOfSymbols({ codebase, decisions }: Project, entities: readonly Entity[]): Reasons {
  const byName = groupBy(entities, ({ name }) => name);
  const symbols = new Reasons();
  for (const entity of entities) {
    const { file, parent, qualifiedName } = entity;
    const countDefinitions = (name: string): number =>
      countDistinct(
        codebase.searchFor(file),
        (byName.get(name) ?? []).filter((other) => other.file.language === file.language),
      );
    for (const { path, link, reason } of decisions.linksOf({ versions: [versionOf(entity)], countDefinitions })) {
      const isCovered = symbols.of(path).has(`${file.path}#${parent?.qualifiedName}`);
      if (link !== "related" && !isCovered) symbols.note(path, `${file.path}#${qualifiedName}`, `the record ${reason}`);
    }
  }
  return symbols;
}

async function addIntroductions(
  { repository, decisions }: Project,
  open: DecisionRecord[],
  governable: ReadonlySet<string>,
  files: Reasons,
): Promise<void> {
  const recordFiles = new Set(decisions.records.map(({ file }) => file));
  const paths = open.filter(({ source }) => source === "record").map(({ file }) => file);
  for (const [record, edits] of await readIntroductions(repository.git, paths)) {
    const added = edits.filter(({ path, before }) => before === undefined && recordFiles.has(path));
    const changed = edits.filter(({ path }) => governable.has(path));
    if (added.length > MAX_RECORDS_IN_CHANGE || changed.length > MAX_FILES_IN_CHANGE) continue;
    for (const { path } of changed) files.note(record, path, "changed when the record was added");
  }
}

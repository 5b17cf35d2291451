import { posix } from "node:path";
import type { DecisionRecord, Decisions } from "../decisions/decisions.js";
import { isInForce } from "../decisions/records/record.js";
import { readIntroductions } from "../git/log/introductions.js";
import type { Repository } from "../git/repository.js";
import type { Snapshot } from "../git/snapshot.js";
import type { Codebase } from "../graph/codebase.js";
import { compareText, groupBy, remember } from "../model/collections.js";
import { literalGlob } from "../model/globs.js";
import type { Logger } from "../model/logger.js";
import type { Subject } from "../model/subject.js";
import { fileSymbol } from "../model/symbol.js";
import { counted } from "../model/text.js";
import { commentLines } from "../source/comments.js";
import { subjectOf } from "./assessor.js";

// A change that adds more records than this imports or moves them, and one with more files does many things.
const MAX_RECORDS_IN_CHANGE = 2;
const MAX_FILES_IN_CHANGE = 30;
const FILES_THAT_MAKE_A_FOLDER = 3;

export interface SuggestedPattern {
  pattern: string;
  reason: string;
}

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

/** By record, then by file or symbol: why it is thought to be governed. */
type Reasons = Map<string, Map<string, string>>;

/** Scopes for the records in force that declare none, from their links to the code and the changes that added them. */
export async function suggestScopes(project: Project, logger: Logger): Promise<ScopeSuggestion[]> {
  const { tree, codebase, decisions } = project;
  const open = decisions.records.filter(
    ({ status, scope }) => isInForce(status) && scope.paths.length + scope.symbols.length === 0,
  );
  if (open.length === 0) return [];
  const sources = [...tree.files.keys()]
    .filter((path) => ["source", "unsupported"].includes(codebase.kindOf(path)))
    .sort();
  const files: Reasons = new Map();
  const symbols: Reasons = new Map();
  for (const [done, path] of sources.entries()) {
    logger.progress(`Linking records to code (${done} of ${sources.length} files)`);
    addLinks(project, path, files, symbols);
  }
  logger.progress("Reading history");
  await addIntroductions(project, open, new Set(sources), files);

  const folders = groupBy(sources, (path) => posix.dirname(path));
  return open.flatMap(({ path: decision, title }) => {
    const named = files.get(decision) ?? new Map<string, string>();
    const paths = asPatterns(named, folders);
    const outside = [...(symbols.get(decision) ?? [])].filter(([id]) => !named.has(id.slice(0, id.indexOf("#"))));
    const patterns = outside.map(([pattern, reason]) => ({ pattern, reason }));
    return paths.length + patterns.length > 0 ? [{ decision, title, paths, symbols: patterns }] : [];
  });
}

function note(reasons: Reasons, record: string, target: string, reason: string): void {
  remember(
    remember(reasons, record, () => new Map<string, string>()),
    target,
    () => reason,
  );
}

/** What holds for the file as a whole suggests its path, and what holds only for a symbol suggests that. */
function addLinks({ codebase, decisions }: Project, path: string, files: Reasons, symbols: Reasons): void {
  const file = codebase.file(path);
  const nameless = {
    symbol: { ...fileSymbol(path, 1), kind: "module" as const },
    text: file?.source.text ?? "",
    ownLines: [],
    commentLines: () => (file ? commentLines(file.source) : new Set<number>()),
  };
  const whole: Subject = { versions: [nameless], countDefinitions: () => 0 };
  const ofFile = new Map(decisions.linksOf(whole).map((link) => [link.path, link.reason]));
  for (const [record, reason] of ofFile) note(files, record, path, `the record ${reason}`);
  for (const entity of file?.symbols.slice(1) ?? []) {
    if (entity.isTest) continue;
    for (const { path: record, link, reason } of decisions.linksOf(subjectOf(codebase, [entity]))) {
      const isCovered = ofFile.has(record) || symbols.get(record)?.has(`${path}#${entity.parent?.qualifiedName}`);
      if (link !== "related" && !isCovered)
        note(symbols, record, `${path}#${entity.qualifiedName}`, `the record ${reason}`);
    }
  }
}

async function addIntroductions(
  { repository, decisions }: Project,
  open: DecisionRecord[],
  sources: Set<string>,
  files: Reasons,
): Promise<void> {
  const recordFiles = new Set(decisions.records.map(({ file }) => file));
  const paths = open.filter(({ source }) => source === "record").map(({ file }) => file);
  for (const [record, edits] of await readIntroductions(repository.git, paths)) {
    const added = edits.filter(({ path, before }) => before === undefined && recordFiles.has(path));
    const changed = edits.filter(({ path }) => sources.has(path));
    if (added.length > MAX_RECORDS_IN_CHANGE || changed.length > MAX_FILES_IN_CHANGE) continue;
    for (const { path } of changed) note(files, record, path, "changed when the record was added");
  }
}

/** Most of a folder's files stand for the folder. */
function asPatterns(files: Map<string, string>, folders: Map<string, string[]>): SuggestedPattern[] {
  return [...groupBy(files, ([path]) => posix.dirname(path))]
    .flatMap(([folder, named]) => {
      const all = folders.get(folder)?.length ?? 0;
      if (folder === "." || named.length < FILES_THAT_MAKE_A_FOLDER || named.length <= all / 2) {
        return named.map(([path, reason]) => ({ pattern: literalGlob(path), reason }));
      }
      const [commonest] = [...groupBy(named, ([, reason]) => reason)].sort((a, b) => b[1].length - a[1].length);
      return [
        {
          pattern: `${literalGlob(folder)}/*`,
          reason: `${commonest?.[0]} (${named.length} of ${counted(all, "file")})`,
        },
      ];
    })
    .sort((a, b) => compareText(a.pattern, b.pattern));
}

import { posix } from "node:path";
import type { Settings } from "../../config/settings.js";
import { type Snapshot, TOO_LARGE } from "../../git/snapshot.js";
import { isBinary, NOT_TEXT } from "../../model/bytes.js";
import { compareText } from "../../model/collections.js";
import { globMatcher } from "../../model/globs.js";
import { decodeText } from "../../model/text.js";
import { isNonRecord, MARKUP_ENDING, readFileName } from "./file-names.js";
import type { Problem } from "./record.js";

const RECORD_FOLDER =
  /(?:^|\/)(?:\.?adrs?|\.decisions|(?:docs?|documentation)\/(?:[^/]+\/)*decisions|(?:architecture|architectural|design)[-_ ]decisions?(?:[-_ ](?:records|log))?|decision[-_ ](?:records|log))\/|^decisions\//i;
// These may as well hold ordinary documentation.
const MIXED_FOLDER = /(?:^|\/)(?:architecture|decisions)\//i;
const GUARDIAN_FOLDER = /(?:^|\/)\.decispher\/(?!\.|.*\/\.)/i;
const RECORD_NAME = /(?:^|\/)adr[-_ ]?\d[^/]*$/i;
const IN_DOCUMENTS = /^((?:.*\/)?(?:docs?|documentation))\//i;
const FOREIGN_FOLDER =
  /(?:^|\/)(?:(?:[\w]+[-_])?tests?|__\w+__|(?:test[-_]?)?fixtures?|test[-_]?data|e2e|node_modules|vendor|third[-_]party|templates?)\//i;
const TOOL_FILE = /(?:^|\/)\.(?:adr-dir|log4brains\.ya?ml)$/i;

export interface RecordFile {
  path: string;
  /** False when only its contents can tell whether it is a record. */
  certain: boolean;
}

/** The files that may hold decisions, by path. Only the settings files of ADR tools are read. */
export async function findRecordFiles(
  snapshot: Snapshot,
  { paths, scopes }: Settings["decisions"],
): Promise<{ files: RecordFile[]; problems: Problem[] }> {
  const documents: string[] = [];
  const toolFiles: string[] = [];
  for (const path of snapshot.files.keys()) {
    if (MARKUP_ENDING.test(path)) documents.push(path);
    else if (!paths && TOOL_FILE.test(path) && !FOREIGN_FOLDER.test(path)) toolFiles.push(path);
  }
  const problems: Problem[] = [];
  const isConfigured = anyCaseMatcher(paths ?? (await toolFolders(snapshot, toolFiles, problems)));
  const named = new Set(
    [...(paths ?? []), ...scopes.map(({ decision }) => decision)].map((path) => path.toLowerCase()),
  );
  const isCompanion = companionTest(documents);
  const unconfigured = (path: string): RecordFile | undefined =>
    paths || isCompanion(path) ? undefined : byConvention(path);
  const files = documents.sort(compareText).flatMap((path): RecordFile[] => {
    if (named.has(path.toLowerCase())) return [{ path, certain: true }];
    const file = isConfigured(path) ? { path, certain: true } : unconfigured(path);
    return file && !isNonRecord(readFileName(path)) ? [file] : [];
  });
  for (const path of paths ?? []) {
    if (documents.some(anyCaseMatcher([path]))) continue;
    const message = `\`decisions.paths\` names \`${path}\`, which holds no Markdown, reStructuredText or AsciiDoc file.`;
    problems.push({ code: "decisions-path-empty", file: path, message });
  }
  return { files, problems };
}

function anyCaseMatcher(patterns: string[]): (path: string) => boolean {
  const matches = globMatcher(patterns.map((pattern) => pattern.toLowerCase()));
  return (path) => matches(path.toLowerCase());
}

/** With `docs/adr/0043-cents.md` at hand, `docs/planning/adr-043-checklist.md` is about that record and is none itself. */
function companionTest(documents: readonly string[]): (path: string) => boolean {
  const placeOf = (path: string): string[] => {
    const [home, { number }] = [IN_DOCUMENTS.exec(path)?.[1], readFileName(path)];
    return home && number !== undefined ? [`${home} ${number}`] : [];
  };
  const taken = new Set(documents.filter((path) => RECORD_FOLDER.test(path)).flatMap(placeOf));
  return (path) =>
    RECORD_NAME.test(path) &&
    !(RECORD_FOLDER.test(path) || MIXED_FOLDER.test(path)) &&
    placeOf(path).some((place) => taken.has(place));
}

function byConvention(path: string): RecordFile | undefined {
  const sure = RECORD_FOLDER.exec(path) ?? RECORD_NAME.exec(path);
  const match = sure ?? GUARDIAN_FOLDER.exec(path) ?? MIXED_FOLDER.exec(path);
  if (!match || FOREIGN_FOLDER.test(path.slice(0, match.index + 1))) return undefined;
  return { path, certain: sure !== null };
}

/** The folders that adr-tools and log4brains are set up to use. */
async function toolFolders(snapshot: Snapshot, toolFiles: string[], problems: Problem[]): Promise<string[]> {
  if (toolFiles.length === 0) return [];
  const folders: string[] = [];
  for (const [file, contents] of await snapshot.read(toolFiles)) {
    if (contents !== TOO_LARGE && isBinary(contents)) {
      problems.push({ code: "unreadable-record", file, message: `\`${file}\` was not read: ${NOT_TEXT}.` });
      continue;
    }
    const text = contents === TOO_LARGE ? "" : decodeText(contents);
    const named = /adr-dir$/i.test(file)
      ? [text.trim().split("\n")[0] ?? ""]
      : (await import("./log4brains.js")).log4brainsFolders(text);
    if (!named.some(Boolean))
      problems.push({ code: "unreadable-record", file, message: `\`${file}\` names no folder.` });
    for (const folder of named.filter(Boolean)) {
      folders.push(posix.join(posix.dirname(file), folder.trim().replaceAll("\\", "/")));
    }
  }
  return folders;
}

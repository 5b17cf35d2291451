import { posix } from "node:path";
import { pathsOf } from "../../git/changed-files.js";
import { licenceOf } from "../../graph/production/copies.js";
import { kindOfTemplate, templatesAmong } from "../../graph/templates.js";
import { UserError } from "../../model/errors.js";
import type { ChangedFile, FileKind } from "../../model/report.js";
import { type FileKinds, isScored } from "../../source/file-kinds.js";
import { hasGeneratedHeader } from "../../source/kinds/generated-header.js";
import { isDeveloperTooling, isTemplate } from "../../source/kinds/not-code.js";
import { altersTemplateCode } from "../../source/kinds/template-code.js";
import { usesTestFramework } from "../../source/kinds/test-code.js";
import type { SourceCache } from "../../source/source-cache.js";
import type { SourceFile } from "../../source/source-file.js";
import type { SourceText } from "../../source/source-text.js";
import type { Change } from "../change.js";
import { readFileDiffs } from "./file-diff.js";
import { kindsByUse } from "./kinds-by-use.js";

const PROBE_CHARACTERS = 8000;
const ASSERTS = /\b(?:assert|expect)/i;

type KindAt = (path: string) => FileKind;

/** A changed file with its kind and, when it is code that is read, its two sides. */
export interface ClassifiedFile extends ChangedFile {
  kind: FileKind;
  before?: SourceFile | undefined;
  after?: SourceFile | undefined;
}

export interface ClassifiedFiles {
  readonly all: readonly ClassifiedFile[];
  /** Those under the working directory, on either side. Only they are judged. */
  readonly inside: readonly ClassifiedFile[];
  isInside(path: string | undefined): boolean;
  /** The kind of any path, changed or not. */
  readonly kinds: FileKinds;
}

/** The base decides what kind a file is, so that neither a new header nor a new path can excuse it. */
export async function classifyFiles(
  change: Change,
  sources: SourceCache,
  workingDirectory?: string,
  isReadByCheck: (path: string, changed: readonly ChangedFile[]) => boolean = () => false,
): Promise<ClassifiedFiles> {
  const isInside = folderFilter(change, workingDirectory);
  const kinds = await kindsByUse(change, sources);
  const kindAt = await kindsWithTemplates(change, kinds);
  const all = change.files.map((file): ClassifiedFile => ({ ...file, kind: kindByPath(file, kindAt, change) }));
  const telling = all.filter((file) => contentsTell(file, kinds));
  for (const { file, before, after } of await readFileDiffs(change, telling, sources)) {
    file.kind = kindByContents({ ...file, before, after });
    const isLeftToCheck = [file.path, file.previousPath ?? file.path].every((path) =>
      isReadByCheck(path, change.files),
    );
    if (file.kind === "unsupported" && isLeftToCheck) file.kind = "other";
    if (isScored(file.kind) || file.kind === "generated") Object.assign(file, { before, after });
  }
  const inside = all.filter(({ path, previousPath }) => isInside(path) || isInside(previousPath));
  return { all, inside, isInside, kinds };
}

/** Whether a changed file is a template depends on its project as well as its path. */
async function kindsWithTemplates(change: Change, kinds: FileKinds): Promise<KindAt> {
  const paths = change.files.flatMap(pathsOf);
  const sides = await Promise.all([change.mergeBase, change.head].map((side) => templatesAmong(side, paths)));
  return (path) => (sides.some((templates) => templates.has(path)) ? kindOfTemplate(kinds.of(path)) : kinds.of(path));
}

function kindByPath({ path, previousPath = path }: ChangedFile, kindAt: KindAt, change: Change): FileKind {
  if (!change.mergeBase.files.has(previousPath) && !change.head.files.has(path)) return "other";
  const was = kindAt(previousPath);
  return isScored(was) ? was : kindAt(path);
}

function contentsTell({ kind, path }: ClassifiedFile, kinds: FileKinds): boolean {
  if (kind === "other") return (isTemplate(path) || posix.extname(path) === "") && !isDeveloperTooling(path);
  return isScored(kind) || (kind === "generated" && kinds.isRead(path)) || kinds.isWeakGuess(path);
}

function kindByContents({ kind, path, before, after }: ClassifiedFile): FileKind {
  const sides = [before, after].flatMap((side) => side?.source ?? []);
  const [oldest] = sides;
  if (!oldest) return kind;
  if (kind === "test" || kind === "vendored") {
    const fits = kind === "test" ? usesTestFramework(oldest.text) || ASSERTS.test(oldest.text) : licenceOf(oldest);
    return fits || oldest.isOpaque ? kind : "unsupported";
  }
  if (kind === "other") {
    const isCode = isTemplate(path)
      ? before && after && altersTemplateCode(path, before.source.text, after.source.text)
      : sides.some(({ text }) => text.startsWith("#!"));
    return isCode ? "unsupported" : kind;
  }
  if (kind === "unsupported" && sides.every(isAsset)) return "other";
  return hasGeneratedHeader(oldest.text) ? "generated" : kind;
}

/** Bytes of some format that no list names. UTF-16 without its mark is not text either, but has no control codes. */
function isAsset({ isOpaque, text }: SourceText): boolean {
  return isOpaque && (!text.includes("\0") || /[^\P{Cc}\0\s]/u.test(text.slice(0, PROBE_CHARACTERS)));
}

/** Tells whether a path is under the folder, which must exist on one side. */
function folderFilter(change: Change, folder = "."): (path: string | undefined) => boolean {
  const prefix = posix.join(".", folder.replaceAll("\\", "/"), "/");
  if (prefix === "./") return (path) => path !== undefined;
  const isInside = (path: string | undefined): boolean => path?.startsWith(prefix) ?? false;
  if (![change.head, change.mergeBase, change.base].some(({ files }) => [...files.keys()].some(isInside))) {
    throw new UserError(
      `The working directory "${folder}" holds no file of the repository. Give a folder's path from the repository's root.`,
    );
  }
  return isInside;
}

import type { ClassifiedFile } from "../../../../diff/files/classify-files.js";
import { loadFiles } from "../../../../graph/codebase.js";
import { folderOf, foldersAbove } from "../../../../languages/toolkit/folders.js";
import { sortedUnique } from "../../../../model/collections.js";
import type { SourceFile } from "../../../../source/source-file.js";
import type { CheckContext } from "../../../check.js";
import { isOwn, mayBeOpenApi } from "../../paths.js";

const STATES_VERSION = /^["']?(?:openapi|swagger)["']?[ \t]*:\s*["']?[23]\.\d|"(?:openapi|swagger)"\s*:\s*"[23]\.\d/m;
const LOOKS_LIKE_PART =
  /\$ref|\b(?:properties|responses|schema|enum|allOf|oneOf)["']?\s*:|\btype["']?\s*:\s*["']?(?:string|integer|number|array|object|boolean)\b/;
const REFERS_TO_FILE = /\$ref["']?\s*:\s*["']?[^\s"'#]/;
const NAMED_AS_DESCRIPTION = /(?:openapi|swagger)[^/]*$/i;
const NAMED_AS_API = /api|swagger|spec/i;

function isDescription({ path, source }: SourceFile): boolean {
  return source.unread || source.isOpaque ? NAMED_AS_DESCRIPTION.test(path) : source.matches(STATES_VERSION);
}

/** The paths of the OpenAPI descriptions that the change may touch, on either side. It parses nothing. */
export async function findDescriptions(context: CheckContext, changed: readonly ClassifiedFile[]): Promise<string[]> {
  const { change, diff, files, sources } = context;
  const diffs = await diff.read(
    changed.filter(({ path, previousPath = path }) => [path, previousPath].some(mayBeOpenApi)),
  );
  const versions = diffs.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  const edited = new Set(versions.filter(isDescription).map(({ path }) => path));
  const parts = versions.filter(({ path, source }) => !edited.has(path) && source.matches(LOOKS_LIKE_PART));
  if (parts.length === 0) return sortedUnique(edited);

  const folders = new Set(parts.flatMap(({ path }) => foldersAbove(folderOf(path))));
  const mayIncludePart = (path: string): boolean =>
    mayBeOpenApi(path) && (NAMED_AS_API.test(path) || folders.has(folderOf(path))) && isOwn(files.kinds.of(path));
  const candidates = await loadFiles(sources, change.head, [...change.head.files.keys()].filter(mayIncludePart));
  const including = candidates.filter((file) => isDescription(file) && file.source.matches(REFERS_TO_FILE));
  return sortedUnique([...edited, ...including.map(({ path }) => path)]);
}

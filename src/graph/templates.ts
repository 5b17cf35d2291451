import type { Snapshot } from "../git/snapshot.js";
import type { Language } from "../languages/language.js";
import { LANGUAGES } from "../languages/registry.js";
import { folderOf, foldersAbove } from "../languages/toolkit/folders.js";
import { remember } from "../model/collections.js";
import type { FileKind } from "../model/report.js";
import { decodeText } from "../model/text.js";

const dependentFolders = new WeakMap<Snapshot, Map<Language, Promise<Set<string>>>>();

/** The templates among these paths, each with the language that reads it. A manifest is read only if a path fits. */
export async function templatesAmong(
  snapshot: Snapshot,
  paths: readonly string[],
  languages: readonly Language[] = LANGUAGES,
): Promise<Map<string, Language>> {
  const has = (path: string): boolean => snapshot.files.has(path);
  const found = new Map<string, Language>();
  for (const language of languages) {
    const { templates } = language;
    for (const path of templates ? paths.filter((path) => templates.holds(path, has)) : []) {
      const isUsed = templates?.isEvident?.(path, has) || (await isInDependentProject(snapshot, language, path));
      if (isUsed && !found.has(path)) found.set(path, language);
    }
  }
  return found;
}

async function isInDependentProject(snapshot: Snapshot, language: Language, path: string): Promise<boolean> {
  const byLanguage = remember(dependentFolders, snapshot, () => new Map<Language, Promise<Set<string>>>());
  const folders = await remember(byLanguage, language, () => findDependentFolders(snapshot, language));
  return foldersAbove(folderOf(path)).some((folder) => folders.has(folder));
}

async function findDependentFolders(snapshot: Snapshot, { isManifest, templates }: Language): Promise<Set<string>> {
  const manifests = await snapshot.read([...snapshot.files.keys()].filter(isManifest));
  const dependents = [...manifests].filter(
    ([, bytes]) => Buffer.isBuffer(bytes) && templates?.dependency?.test(decodeText(bytes)),
  );
  return new Set(dependents.map(([path]) => folderOf(path)));
}

/** A template is source, unless its path makes it a test or the like. */
export function kindOfTemplate(byPath: FileKind): FileKind {
  return byPath === "other" || byPath === "unsupported" ? "source" : byPath;
}

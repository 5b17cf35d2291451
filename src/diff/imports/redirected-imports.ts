import { Codebase } from "../../graph/codebase.js";
import type { LanguageProject } from "../../graph/language-project.js";
import type { Language } from "../../languages/language.js";
import type { FileKinds } from "../../source/file-kinds.js";
import type { SourceCache } from "../../source/source-cache.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Change } from "../change.js";

/** An import that reads as it did, and no longer leads to the file that it did. */
export interface RedirectedImport {
  importer: SourceFile;
  specifier: string;
  from: string;
  /** Undefined when it leads to no file of the repository. */
  to: string | undefined;
}

/** Resolves every import of production code on both sides, so ask only when the settings for that have changed. */
export async function redirectedImports(
  change: Change,
  language: Language,
  kinds: FileKinds,
  sources: SourceCache,
): Promise<RedirectedImport[]> {
  const open = async (side: Change["head"]): Promise<LanguageProject | undefined> => {
    const tests = new Set(
      [...side.files.keys()].filter((path) => kinds.of(path) === "test" && !language.isManifest(path)),
    );
    return (await Codebase.open(side, sources, kinds, { languages: [language], without: tests })).searches[0]?.project;
  };
  const [head, base] = [await open(change.head), await open(change.mergeBase)];
  if (!head || !base) return [];
  return head.filesIn("production").flatMap((importer) => {
    const old = base.file(importer.path);
    const kept = old?.source.importSpecifiers.filter((written) => importer.source.importSpecifiers.includes(written));
    return [...new Set(kept)].flatMap((specifier) => {
      const [from, to] = [targetOf(base, specifier, old as SourceFile), targetOf(head, specifier, importer)];
      // A file that moved or went is the symbol diff's news.
      const isRedirected = from !== undefined && from !== to && change.head.files.has(from);
      return isRedirected ? [{ importer, specifier, from, to }] : [];
    });
  });
}

function targetOf(project: LanguageProject, specifier: string, importer: SourceFile): string | undefined {
  const target = project.resolveModule(specifier, importer);
  return typeof target === "string" ? undefined : target.files("")[0];
}

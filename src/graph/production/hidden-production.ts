import type { Snapshot } from "../../git/snapshot.js";
import type { Family } from "../../languages/language.js";
import { familyAt, languageOf } from "../../languages/registry.js";
import type { FileKinds } from "../../source/file-kinds.js";
import { usesTestFramework } from "../../source/kinds/test-code.js";
import type { SourceCache } from "../../source/source-cache.js";
import type { SourceFile } from "../../source/source-file.js";
import { LanguageProject } from "../language-project.js";
import { copyTest, hasForeignLicence } from "./copies.js";
import { filesBroughtIn, mayImportFrom, speaksForProduct } from "./importers.js";
import { usersByName } from "./users-by-name.js";

interface Ground {
  snapshot: Snapshot;
  kinds: FileKinds;
  family: Family;
  sources: SourceCache;
  load(paths: readonly string[]): Promise<SourceFile[]>;
}

type Opener = (loaded: readonly SourceFile[]) => LanguageProject;

/**
 * The files of one family that production code uses or a framework serves, although their paths say test, vendored
 * or built. It follows imports outwards from production code, so tests that nothing leads to are never read.
 */
export async function hiddenProduction(ground: Ground): Promise<string[]> {
  const { snapshot, kinds, family, load } = ground;
  const own = [...snapshot.files.keys()].filter((path) => familyAt(path) === family).sort();
  const isCopy = copyTest(snapshot);
  const guessed = own.filter((path) => kinds.isGuess(path) && !isCopy(path));
  if (guessed.length === 0) return [];
  const product = await load(own.filter((path) => kinds.of(path) === "source"));
  const open = await opener(ground, product, guessed);
  const project = open([]);
  const verdicts = new Map(guessed.map((path) => [path, languageOf(path)?.production?.ships?.(path, project)]));
  const suspects = new Set(guessed.filter((path) => verdicts.get(path) !== false));
  if (suspects.size === 0) return [];

  const isOwnCode = ({ path, source }: SourceFile): boolean =>
    !usesTestFramework(source.text) && !(kinds.of(path) !== "test" && hasForeignLicence(source, product));
  const undecided = [...suspects].filter((path) => verdicts.get(path) === undefined);
  const users = await usersByName(undecided, load, open);
  const imported = product.filter(mayImportFrom(suspects, project)).flatMap((file) => {
    const paths = filesBroughtIn(file, project).filter((path) => suspects.has(path));
    return paths.length > 0 && speaksForProduct(file) ? paths : [];
  });
  const isProduct = (file: SourceFile): boolean => kinds.of(file.path) === "source" && speaksForProduct(file);
  const usedBy = (counts: (file: SourceFile) => boolean): string[] =>
    [...users].filter(([path, isUsedBy]) => suspects.has(path) && isUsedBy(counts)).map(([path]) => path);
  let reached = [...guessed.filter((path) => verdicts.get(path)), ...imported, ...usedBy(isProduct)];
  const found: string[] = [];
  while (reached.length > 0) {
    const files = (await load(reached.filter((path) => suspects.delete(path)))).filter(isOwnCode);
    if (files.length === 0) break;
    for (const { path } of files) found.push(path);
    const wider = open(files);
    reached = [...files.flatMap((file) => filesBroughtIn(file, wider)), ...usedBy((u) => files.includes(u))];
  }
  return found;
}

/** Makes projects of the product and some of the guessed files. Of the rest they know only the paths. */
async function opener(ground: Ground, product: readonly SourceFile[], guessed: readonly string[]): Promise<Opener> {
  const { snapshot, kinds, family, sources, load } = ground;
  const present = [...product, ...guessed.map((path) => ({ language: languageOf(path) }))];
  const languages = await sources.languagesIn(family, present);
  const isManifest = (path: string): boolean => family.some((language) => language.isManifest(path));
  const manifestPaths = [...snapshot.files.keys()].filter((path) => isManifest(path) && kinds.isRead(path));
  const manifests = await load(manifestPaths.sort());
  return (loaded) => {
    const paths = new Set(loaded.map(({ path }) => path));
    return new LanguageProject(languages, {
      sources: [...product, ...loaded],
      unread: guessed.filter((path) => !paths.has(path)),
      templates: [],
      manifests,
      foreignFiles: [],
      has: (path) => snapshot.files.has(path),
      kindOf: (path) => (paths.has(path) ? "source" : kinds.isGuess(path) ? "test" : kinds.of(path)),
    });
  };
}

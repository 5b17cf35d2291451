import { remember } from "../../model/collections.js";
import type { SourceFile } from "../../source/source-file.js";
import type { LanguageProject } from "../language-project.js";

/** Who imports whom, from a scan of the text. Only for languages that have `scanImports`. */
export class ImportGraph {
  private readonly imports = new Map<SourceFile, SourceFile[]>();
  private readonly importers = new Map<SourceFile, Set<SourceFile>>();
  /** Files all of whose imports, at any distance, have been scanned. */
  private readonly closed = new Set<SourceFile>();
  private readonly reaching = new Map<SourceFile, Set<SourceFile>>();

  constructor(private readonly project: LanguageProject) {}

  importersOf(file: SourceFile, among: readonly SourceFile[]): SourceFile[] {
    return among.filter((importer) => this.importsOf(importer).includes(file));
  }

  /** Those of the candidates from which a chain of imports leads to one of the goals. A template may reach any. */
  keepReaching(candidates: readonly SourceFile[], goals: readonly SourceFile[]): SourceFile[] {
    const unsure = candidates.filter(
      (file) => !file.templateOf && !goals.includes(file) && !this.importsOf(file).some((f) => goals.includes(f)),
    );
    this.scanFrom(unsure);
    const reaching = unsure.length > 0 ? goals.map((goal) => this.reachingOf(goal)) : [];
    const ruledOut = new Set(unsure.filter((file) => !reaching.some((files) => files.has(file))));
    return candidates.filter((file) => !ruledOut.has(file));
  }

  private scanFrom(starts: readonly SourceFile[]): void {
    const pending = [...starts];
    for (let file = pending.pop(); file; file = pending.pop()) {
      if (this.closed.has(file)) continue;
      this.closed.add(file);
      for (const imported of this.importsOf(file)) pending.push(imported);
    }
  }

  private reachingOf(goal: SourceFile): Set<SourceFile> {
    return remember(this.reaching, goal, () => {
      const found = new Set([goal]);
      for (const file of found) for (const importer of this.importers.get(file) ?? []) found.add(importer);
      return found;
    });
  }

  private importsOf(file: SourceFile): SourceFile[] {
    return remember(this.imports, file, () => {
      const written = file.source.importSpecifiers.flatMap((specifier) => {
        const target = this.project.resolveModule(specifier, file);
        return typeof target === "string" ? [] : target.files("");
      });
      const paths = [...written, ...this.project.offers.autoImportedBy(file)];
      const imported = paths.flatMap((path) => this.project.file(path) ?? []);
      for (const target of imported) remember(this.importers, target, () => new Set()).add(file);
      this.reaching.clear();
      return imported;
    });
  }
}

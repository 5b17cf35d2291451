import type { Framework, RoutingFact } from "../../languages/routing.js";
import { remember } from "../../model/collections.js";
import type { SourceFile } from "../../source/source-file.js";
import type { LanguageProject } from "../language-project.js";

/** Finds the files that say something about routes by their text and paths, so that no others are parsed. */
export class RoutingFiles {
  private readonly all: readonly Framework[];
  private readonly switchedOn = new Map<Framework, boolean>();
  private readonly facts = new Map<SourceFile, readonly RoutingFact[]>();
  private readonly lists = new Map<"declaring" | "wiring", SourceFile[]>();

  constructor(private readonly project: LanguageProject) {
    this.all = project.frontend.frameworks ?? [];
  }

  /** The production files that may declare a route. */
  get declaring(): readonly SourceFile[] {
    return remember(this.lists, "declaring", () => this.matching((it) => [it.declares, it.conventions?.paths]));
  }

  /** The production files that may mount, or add middleware to, a router of another file. */
  get wiring(): readonly SourceFile[] {
    return remember(this.lists, "wiring", () => this.matching((it) => [it.wires, it.conventions?.wiringPaths]));
  }

  factsOf(file: SourceFile): readonly RoutingFact[] {
    return remember(this.facts, file, () => {
      const conventional = this.all.flatMap((framework) => {
        const { conventions } = framework;
        const applies = conventions?.paths.test(file.path) && this.isOn(framework);
        return (applies && conventions?.factsOf(file.path, this.project)) || [];
      });
      return [...(file.facts.routing ?? []), ...conventional];
    });
  }

  /** The names of the methods that a framework calls on middleware which is a class. */
  get middlewareMethods(): string[] {
    return this.all.flatMap((framework) => framework.middlewareMethods ?? []);
  }

  private matching(
    patternsOf: (framework: Framework) => [text?: RegExp | undefined, path?: RegExp | undefined],
  ): SourceFile[] {
    const patterns = this.all.filter((framework) => this.isOn(framework)).map(patternsOf);
    return this.project
      .filesIn("production")
      .filter((file) => patterns.some(([text, path]) => path?.test(file.path) || (text && file.source.matches(text))));
  }

  private isOn(framework: Framework): boolean {
    const { project } = this;
    const isMentioned = (word: string): boolean =>
      project.manifests.some((path) => project.mentions(path, word)) ||
      project.filesMentioning(word, "production").length > 0;
    return remember(this.switchedOn, framework, () => framework.packages.some(isMentioned));
  }
}

import type { Framework, RoutingFact } from "../../languages/routing.js";
import { remember } from "../../model/collections.js";
import type { SourceFile } from "../../source/source-file.js";
import type { SourceText } from "../../source/source-text.js";
import type { LanguageProject } from "../language-project.js";

type PathKey = "paths" | "wiringPaths";

// The base and the head share nearly all of their files, and each of them is scanned.
const answers = new WeakMap<RegExp, WeakMap<SourceText, boolean>>();

function matches(source: SourceText, pattern: RegExp): boolean {
  const known = remember(answers, pattern, () => new WeakMap<SourceText, boolean>());
  return remember(known, source, () => source.matches(pattern));
}

/** Finds the files that say something about routes by their text and paths, so that no others are parsed. */
export class RoutingFiles {
  private readonly all: readonly Framework[];
  private readonly switchedOn = new Map<Framework, boolean>();
  private readonly facts = new Map<SourceFile, readonly RoutingFact[]>();
  private readonly lists = new Map<"declaring" | "wiring" | "placed", SourceFile[]>();

  constructor(private readonly project: LanguageProject) {
    this.all = [...new Set(project.frontends.flatMap(({ frameworks = [] }) => frameworks))];
  }

  /** The production files that may declare a route. */
  get declaring(): readonly SourceFile[] {
    return remember(this.lists, "declaring", () => this.matching("declares", "paths"));
  }

  /** The production files that may mount, or add middleware to, a router of another file. */
  get wiring(): readonly SourceFile[] {
    return remember(this.lists, "wiring", () => this.matching("wires", "wiringPaths"));
  }

  /** The production files that a framework's conventions give a meaning. */
  get placed(): readonly SourceFile[] {
    return remember(this.lists, "placed", () => this.matching(undefined, "paths"));
  }

  /** Whether its place alone makes it bear on the routes of other files. */
  wiresByPlace(file: SourceFile): boolean {
    return this.all.some((framework) => this.places(framework, file, "wiringPaths"));
  }

  /** Whether routes may reach its handlers without naming them. */
  servesUnnamed({ path }: SourceFile): boolean {
    return this.all.some((framework) => framework.servesUnnamed?.test(path) && this.isOn(framework));
  }

  factsOf(file: SourceFile): readonly RoutingFact[] {
    return remember(this.facts, file, () => {
      const placing = this.all.filter((framework) => this.places(framework, file, "paths"));
      const conventional = placing.flatMap(({ conventions }) => conventions?.factsOf(file.path, this.project) ?? []);
      return [...(file.facts.routing ?? []), ...conventional];
    });
  }

  /** The names of the methods that a framework calls on middleware which is a class. */
  get middlewareMethods(): string[] {
    return this.all.flatMap((framework) => framework.middlewareMethods ?? []);
  }

  isViewMethod(name: string): boolean {
    return this.all.some((framework) => framework.viewMethods?.test(name) && this.isOn(framework));
  }

  private matching(text: "declares" | "wires" | undefined, paths: PathKey): SourceFile[] {
    const patterns = this.all.flatMap((framework) =>
      text && framework[text] && this.isOn(framework) ? framework[text] : [],
    );
    return this.project
      .filesIn("production")
      .filter(
        (file) =>
          this.all.some((it) => this.places(it, file, paths)) || patterns.some((it) => matches(file.source, it)),
      );
  }

  private places(framework: Framework, { path }: SourceFile, key: PathKey): boolean {
    const { conventions } = framework;
    if (!conventions?.[key]?.test(path)) return false;
    return conventions.claims?.(path, this.project) ?? this.isOn(framework);
  }

  private isOn(framework: Framework): boolean {
    const { project } = this;
    const isMentioned = (word: string): boolean =>
      project.manifests.some((path) => project.mentions(path, word)) ||
      project.filesMentioning(word, "production").length > 0;
    return remember(this.switchedOn, framework, () => framework.packages.some(isMentioned));
  }
}

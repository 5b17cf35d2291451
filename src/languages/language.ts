import type { BreakRules } from "./break-rules.js";
import type { Frontend } from "./frontend.js";
import type { Modules, Project } from "./modules.js";

/** What is known of a language before any of its code is loaded. */
export interface Language {
  name: string;
  /** Lower case, with the dot. */
  extensions: readonly string[];
  /** Longer endings under which the same text means something else, such as `.d.ts`. */
  dialects?: readonly string[];
  /** Languages that give the same name here call each other, and share one project. */
  family?: string;
  /** Extensions of unsupported languages that call this one directly, as Scala calls Java. */
  calledFrom?: readonly string[];
  /** By the language's own conventions. Folders such as `test/` count in every language. */
  isTest(path: string): boolean;
  /** How a file whose path says test or vendored turns out to be production code. */
  production?: ProductionRules;
  /** Files that its module resolution reads, such as `go.mod`. */
  isManifest(path: string): boolean;
  /** The part of a manifest that decides where imports lead, as text to compare. Its frontend has `scanImports`. */
  resolutionSettings?(manifest: string): Promise<string>;
  build?: BuildFiles;
  templates?: TemplateFiles;
  breakRules?: BreakRules;
  load(): Promise<Frontend>;
}

/** Languages that call each other. Most are a family of one. */
export type Family = readonly Language[];

/** The files of its build tools, by patterns for their paths. */
export interface BuildFiles {
  /** Source that only the build runs. */
  scripts?: RegExp;
  /** Besides those that end as settings do in any language, such as `.toml`. */
  settings?: RegExp;
  /** Any edit to one changes the dependencies. A `.lock` file counts in every language. */
  dependencyLists?: RegExp;
  /** Files that hold much else, so that only what `lines` matches declares dependencies. It is global. */
  dependencies?: readonly { files: RegExp; lines: RegExp }[];
}

/** Files of another kind that a framework runs as part of the program, such as views or SQL mappers. */
export interface TemplateFiles {
  /** Whether it is one, in a project that uses the framework. */
  holds(path: string, has: (path: string) => boolean): boolean;
  /** Matches the manifest of such a project. Its folder is the project. */
  dependency?: RegExp;
  /** Whether paths alone show that the file is in such a project. */
  isEvident?(path: string, has: (path: string) => boolean): boolean;
}

/**
 * Besides these, what production code imports is production code wherever there is a `scanImports`. The project that
 * they get holds the text of production code and manifests only, and its `isTest` is true of vendored paths too.
 */
export interface ProductionRules {
  /** Matches a folder whose files the build or a framework all takes in, so that no name below it means anything. */
  roots?: RegExp;
  /** Whether the build or a framework takes the file into the product. Undefined when only its use can tell. */
  ships?(path: string, project: Project): boolean | undefined;
  /** The files that a production file brings into the product, found without parsing. */
  bringsIn?(from: string, project: Project, modules: Modules): readonly string[];
  /**
   * For languages in which a file can be used without an import that names it: the words that all its users hold.
   * Its definitions are then searched for in those files.
   */
  wordsOfUsers?(path: string, text: string): string[];
}

import type { Settings } from "../config/settings.js";
import type { Language } from "../languages/language.js";
import { LANGUAGES, languageOf } from "../languages/registry.js";
import { remember } from "../model/collections.js";
import { globMatcher } from "../model/globs.js";
import type { FileKind } from "../model/report.js";
import { isNotCode } from "./kinds/not-code.js";

const INSTALLED =
  /(?:^|\/)(?:node_modules|bower_components|site-packages|\.?venv|\.yarn)\/|\/(?:static|assets|public|js)\/vendor\/|(?:^|\/)vendor\/\w+\.\w+\//;

// These may as well be a feature about suppliers, or the team's own adapters. Deep in the source, `vendor` usually is.
const VENDOR_FOLDER = /(?:^|\/)third[_-]party\/|^(?:[^/]+\/)?vendor\//;

// `build` and `out` are left out: as often as not they hold source, such as a build command.
const BUNDLE = /(?:^|\/)(?:\.next|\.nuxt|\.svelte-kit)\/|[.-]min\.[cm]?js$|\.bundle\.[cm]?js$/;
// Among the files that are served as they are, a `build` folder or a hash in the name is a bundler's.
const BUILD_OUTPUT =
  /(?:^|\/)(?:dist\/|(?:public|static|wwwroot)\/(?:(?:build|packs)\/|.*\.[\da-f]{8,}\.(?:chunk\.)?m?js$))/;
const BUILT_SCRIPT = /^(?!(?:.*\/)?src\/dist\/).*\.(?:[cm]?js|d\.[cm]?ts)$/;

const GENERATED_PATH =
  /(?:^|\/)__generated__\/|\.(?:generated|gen|pb|pb\.gw|g|designer)\.\w+$|_pb2(?:_grpc)?\.pyi?$|_pb\.[jt]s$/i;

const TEST_FOLDER = /(?:^|\/)(?:tests?|__tests__|__mocks__|__fixtures__|testdata|e2e)\/|^testing\//i;

const TEST_FOLDER_IN_ANY_LANGUAGE = /(?:^|\/)(?:spec|src\/\w+Test)\//;
const TEST_NAME_IN_ANY_LANGUAGE = /(?:[._-](?:test|spec)|[a-z](?:Tests?|Spec))\.\w+$/;
const TEST_LANGUAGE = /\.(?:bats|feature|robot)$/;

const AMONG_SOURCE = /^(?:src|lib|app|Sources)\/|^[^/]+\/src\//;
const PLAINLY_TESTS = /^(?:tests?|spec|e2e)\/|(?:^|\/)(?:src\/(?:test|\w+Test)|testdata|fixtures|__\w+__)\//i;

const PRODUCT_ROOTS = LANGUAGES.flatMap(({ production }) => production?.roots ?? []);
const PRODUCT_ROOT = new RegExp(PRODUCT_ROOTS.map(({ source }) => source).join("|"));

/** What has been found out about production code from the files' contents. */
export interface ProductionUse {
  /** Production code, although their paths say otherwise. */
  readonly paths: ReadonlySet<string>;
  /** The languages that were looked into. */
  readonly languages: ReadonlySet<Language>;
}

/** Sorts files by their paths, and by what is known of their use. */
export class FileKinds {
  private readonly known = new Map<string, FileKind>();
  private readonly ignored: (path: string) => boolean;
  private readonly tests: (path: string) => boolean;

  constructor(
    private readonly settings: Pick<Settings, "ignore" | "tests">,
    readonly use: ProductionUse = { paths: new Set(), languages: new Set() },
  ) {
    this.ignored = globMatcher(settings.ignore);
    this.tests = globMatcher(settings.tests);
  }

  of(path: string): FileKind {
    return remember(this.known, path, () => this.classify(path));
  }

  /** Other projects' code and copies of this one's are never read. Generated source is, since it really calls. */
  isRead(path: string): boolean {
    const kind = this.of(path);
    if (kind !== "vendored" && kind !== "generated" && kind !== "ignored") return true;
    return this.use.paths.has(path) || !copyKind(path);
  }

  /** Whether only a customary name keeps it from being production code. What the settings say is no guess. */
  isGuess(path: string): boolean {
    const kind = this.of(path);
    if (kind === "test") return !this.tests(path);
    if (kind === "vendored") return !INSTALLED.test(path) && !BUNDLE.test(path);
    return kind === "generated" && !this.isRead(path) && !BUNDLE.test(path) && !BUILT_SCRIPT.test(path);
  }

  /**
   * Whether it is source in a language that is not read, and its path is weak evidence: `OrderSpec.scala`,
   * `lib/e2e/seal.ex`. Its users cannot be found, so its own text has to tell.
   */
  isWeakGuess(path: string): boolean {
    if (!this.isGuess(path) || languageOf(path) || isNotCode(path) || TEST_LANGUAGE.test(path)) return false;
    const inTestFolder = TEST_FOLDER.test(path) || TEST_FOLDER_IN_ANY_LANGUAGE.test(path);
    return (this.of(path) === "test" && !inTestFolder) || (AMONG_SOURCE.test(path) && !PLAINLY_TESTS.test(path));
  }

  with(paths: readonly string[], languages: readonly Language[]): FileKinds {
    return new FileKinds(this.settings, {
      paths: new Set([...this.use.paths, ...paths]),
      languages: new Set([...this.use.languages, ...languages]),
    });
  }

  private classify(path: string): FileKind {
    if (this.ignored(path)) return "ignored";
    const telling = this.use.paths.has(path) ? "" : tellingPart(path);
    const copy = copyKind(telling);
    if (copy) return copy;
    if (this.tests(path) || TEST_FOLDER.test(telling)) return "test";
    const language = languageOf(path);
    if (language?.isTest(telling)) return "test";
    if (language) return GENERATED_PATH.test(path) ? "generated" : "source";
    if (isNotCode(path)) return "other";
    if (TEST_LANGUAGE.test(path)) return "test";
    return TEST_FOLDER_IN_ANY_LANGUAGE.test(telling) || TEST_NAME_IN_ANY_LANGUAGE.test(telling)
      ? "test"
      : "unsupported";
  }
}

/** The part of a path whose names can make it a test or a copy. */
function tellingPart(path: string): string {
  const root = PRODUCT_ROOT.exec(path);
  return root ? path.slice(0, root.index + 1) : path;
}

function copyKind(path: string): FileKind | undefined {
  if (INSTALLED.test(path) || VENDOR_FOLDER.test(path)) return "vendored";
  return BUNDLE.test(path) || BUILD_OUTPUT.test(path) ? "generated" : undefined;
}

/** Whether a change to such a file gets all three factors. */
export function isScored(kind: FileKind): boolean {
  return kind === "source" || kind === "unsupported";
}

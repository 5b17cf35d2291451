import { looksLikeComment } from "../../source/guessed-comments.js";
import { usesTestFramework } from "../../source/kinds/test-code.js";
import type { SourceFile } from "../../source/source-file.js";
import type { LanguageProject } from "../language-project.js";

// What makes a path a guess. An import that leads there from production code spells it out, or goes through an alias.
const TELLING_WORD = /test|spec|e2e|vendor|third|mocks|fixtures|stories|cypress|\.cy|dist|benches/gi;

const ALIAS = /"([^"*\s]{2,100})\*?"\s*:\s*\[?\s*"([^"\s]{1,200})"/g;

// A workspace package is imported by its name. Each costs a search, and fixtures may hold hundreds.
const PACKAGE_NAME = /"name"\s*:\s*"([^"]{4,200})"/;
const MAX_PACKAGES = 10;

// A line with a keyword, or one entry of a list.
const MAY_IMPORT =
  /\b(?:import|from|require|include|mod|\w+_APPS)\b|^\s*(?:[\w.]+ )?["'`]?[\w./@~#$-]+["'`]?,?\s*(?:$|\/\/|#)/;

// These use tests without being the product: a runner's configuration, a seed script, shared helpers.
const TOOLING_FOLDER = /(?:^|\/)(?:\.[^/]+|_?examples?|samples?|scripts?|tools?|hack|docs?|perf|playground)\//;
const SUPPORT_FOLDER =
  /(?:^|[/._-])(?:test(?:ing|s|kit|[-_.]?(?:util|helper|support|setup)s?)?|mocks?|fixtures?|bench\w*|fuzz\w*)\//i;
// Inside the source, `tools` or `docs` is a feature.
const SOURCE_ROOT = /(?:^|\/)(?:src|app|lib|internal|pkg)\//;
const TOOLING_NAME =
  /(?:^|\/)(?:[^/]*\.(?:setup|conf|bench)\.\w+|(?:playwright|cypress|jest|vite|vitest|webpack|rollup|wdio)[^/]*\.config\.\w+|(?:run|setup)[-_]?[tT]ests?\.\w+|test(?:ing|[-_]?(?:[uU]til|[hH]elper|[sS]etup)s?)\.\w+|(?:noxfile|gulpfile)\.\w+)$/;

export const TESTS_OF_WHOLE_REPOSITORY = /^(?:tests?|testing)\//i;

/** Whether its use of another file shows that file to be production code. */
export function speaksForProduct({ path, source }: SourceFile): boolean {
  const outerPath = path.slice(0, (SOURCE_ROOT.exec(path)?.index ?? path.length) + 1);
  const isTooling = TOOLING_FOLDER.test(outerPath) || SUPPORT_FOLDER.test(path) || TOOLING_NAME.test(path);
  return !isTooling && !usesTestFramework(source.text);
}

/** Rules out, without decoding them, the files that import none of these paths. */
export function mayImportFrom(paths: Iterable<string>, project: LanguageProject): (file: SourceFile) => boolean {
  const words = [...new Set([...paths].flatMap((path) => path.match(TELLING_WORD) ?? []))];
  const aliases = project.manifests
    .flatMap((manifest) => [...project.text(manifest).matchAll(ALIAS)])
    .filter(([, , target = ""]) => target.includes("/") && words.some((word) => target.includes(word)))
    .map(([, alias]) => alias as string);
  const packages = project.manifests
    .filter((manifest) => project.isTest(manifest))
    .flatMap((manifest) => PACKAGE_NAME.exec(project.text(manifest))?.[1] ?? [])
    .slice(0, MAX_PACKAGES);
  const fragments = [...new Set([...words, ...aliases, ...packages])];
  return ({ source }) =>
    fragments.some((fragment) => {
      for (const line of source.linesHolding(fragment))
        if (MAY_IMPORT.test(line) && !looksLikeComment(line)) return true;
      return false;
    });
}

/** What the file imports outside comments, and what else its language says that it brings in. */
export function filesBroughtIn({ path, source, language, frontend }: SourceFile, project: LanguageProject): string[] {
  const { modules } = project;
  const broughtIn = language?.production?.bringsIn?.(path, project, modules) ?? [];
  if (!frontend?.scanImports) return [...broughtIn];
  const lines = source.text.split("\n").filter((line) => !looksLikeComment(line));
  const importedBy = (code: string): string[] =>
    (frontend.scanImports?.(code) ?? []).flatMap((specifier) => {
      // A specifier in angle brackets is the frontend's own, such as that of pytest's fixtures.
      const target = specifier.startsWith("<") ? "outside" : modules.resolve(specifier, path);
      return typeof target === "string" ? [] : target.files("");
    });
  const code = lines.join("\n");
  // An application loads the repository's tests on demand to mock its services, and never in production.
  const onDemand = code.includes("import(")
    ? importedBy(code).filter((imported) => !TESTS_OF_WHOLE_REPOSITORY.test(imported))
    : [];
  const always = importedBy(code.replaceAll("import(", "("));
  return [...always, ...onDemand, ...broughtIn];
}

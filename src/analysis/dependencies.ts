import type { Change } from "../diff/change.js";
import type { Snapshot } from "../git/snapshot.js";
import type { ChangedFile, Notice } from "../model/report.js";
import { decodeText, listNames } from "../model/text.js";

const LOCK_FILE =
  /(?:^|\/)(?:[\w.-]+\.lockb?|package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|packages\.lock\.json|go\.(?:mod|sum)|requirements[\w.-]*\.txt|libs\.versions\.toml|Directory\.Packages\.props)$/;

/** Manifests hold much else, so only these lines of them count. */
const DEPENDENCY_LINES: readonly [file: RegExp, lines: RegExp][] = [
  [/(?:^|\/)package\.json$/, /"\w*[dD]ependencies"\s*:\s*\{[^}]*/g],
  [
    /(?:^|\/)(?:Cargo|pyproject)\.toml$/,
    /^\[.*dependenc.*\n(?:[^[\n].*\n|\n)*|^dependencies\s*=\s*\[(?:.*[^\]\n]\n)*.*/gm,
  ],
  [/(?:^|\/)pom\.xml$/, /<dependency>[^<]*(?:<(?!\/?dependency>)[^<]*)*/g],
  [/(?:^|\/)build\.gradle(?:\.kts)?$/, /^[ \t]*(?:\w*[iI]mplementation|api|compileOnly|runtimeOnly)\b.*/gm],
  [/\.csproj$/, /<PackageReference\b.*/g],
];

/** Says so when the change touches dependencies, whose code is not read. */
export async function dependencyNotices(change: Change, files: readonly ChangedFile[]): Promise<Notice[]> {
  const paths = files.map(({ path }) => path);
  const manifests = paths.filter((path) => DEPENDENCY_LINES.some(([file]) => file.test(path)));
  const [before, after] = await Promise.all([declared(change.mergeBase, manifests), declared(change.head, manifests)]);
  const changed = paths.filter((path) => LOCK_FILE.test(path) || (before.get(path) ?? "") !== (after.get(path) ?? ""));
  if (changed.length === 0) return [];
  return [
    {
      code: "dependencies-changed",
      check: "dependency",
      message: `Dependencies changed in ${listNames(changed)}, and their code is not analysed.`,
    },
  ];
}

async function declared(snapshot: Snapshot, paths: readonly string[]): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  for (const [path, contents] of await snapshot.read(paths)) {
    const lines = DEPENDENCY_LINES.find(([file]) => file.test(path))?.[1];
    const text = typeof contents === "string" || !lines ? "" : decodeText(contents).match(lines)?.join("");
    found.set(path, text?.replace(/\s+/g, "") ?? "");
  }
  return found;
}

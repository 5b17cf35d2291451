import { posix } from "node:path";
import type { Snapshot } from "../../git/snapshot.js";
import { groupBy } from "../../model/collections.js";
import { listNames } from "../../model/text.js";
import { constraintPatterns } from "../constraints/patterns.js";
import { endingsOf } from "../links/path-mentions.js";
import { pathFinder } from "../links/scopes.js";
import { type DecisionRecord, isInForce, type Problem } from "../records/record.js";

// `docs/adr/NNNN-title.md` and `src/.../a.ts` stand for many files.
const PLACEHOLDER = /\.{3}|(?<![a-z])(?:n{3,}|x{3,}|y{4})(?![a-z])/i;

/** What has drifted between the records and the files of a snapshot. */
export function upkeepProblems(records: readonly DecisionRecord[], snapshot: Snapshot): Problem[] {
  const paths = [...snapshot.files.keys()];
  const inForce = records.filter(({ status }) => isInForce(status));
  return [...duplicateNumbers(records), ...emptyScopes(inForce, paths), ...deadPaths(inForce, paths)];
}

function duplicateNumbers(records: readonly DecisionRecord[]): Problem[] {
  const numbered = records.filter(({ number }) => number !== undefined);
  const groups = groupBy(numbered, ({ file, number }) => `${posix.dirname(file)}/${number}`);
  return [...groups.values()].flatMap(([first, ...others]) =>
    others.map(({ file, number }) => ({
      code: "duplicate-number",
      file,
      message: `It has the same number as \`${first?.file}\`, so a citation of ${number} is ambiguous.`,
    })),
  );
}

function emptyScopes(records: readonly DecisionRecord[], paths: string[]): Problem[] {
  const matchesAny = pathFinder(paths);
  return records.flatMap((record) =>
    record.scope.paths.filter((pattern) => !matchesAny(pattern)).map((pattern) => emptyScope(record, pattern, "file")),
  );
}

export function emptyScope({ file, path }: DecisionRecord, pattern: string, kind: "file" | "symbol"): Problem {
  const whose = path === file ? "Its scope" : `The scope of \`${path.slice(file.length + 1)}\``;
  return { code: "empty-scope", file, message: `${whose} has \`${pattern}\`, which matches no ${kind}.` };
}

export function emptyConstraint(record: DecisionRecord, unmatched: readonly string[]): Problem[] {
  const own = constraintPatterns(record).filter((pattern) => unmatched.includes(pattern));
  const message = `A constraint of \`${record.path}\` names ${listNames(own)}, which no file or symbol matches.`;
  return own.length > 0 ? [{ code: "empty-constraint", file: record.file, message }] : [];
}

/** Only a file under one of the repository's top folders is surely meant to be there. */
function deadPaths(records: readonly DecisionRecord[], paths: string[]): Problem[] {
  const topFolders = new Set(paths.flatMap((path) => (path.includes("/") ? path.split("/", 1) : [])));
  const endings = new Set(paths.flatMap(endingsOf));
  const isDead = (path: string): boolean =>
    /\/[^/]+\.[a-z]{1,6}$/.test(path) &&
    topFolders.has(path.split("/", 1)[0] ?? "") &&
    !endings.has(path) &&
    !PLACEHOLDER.test(path);
  return records.flatMap(({ file, sentences }) => {
    const named = sentences.flatMap(({ role, line, paths }) =>
      role === "aside"
        ? []
        : paths.filter(({ path, remote }) => !remote && isDead(path)).map(({ path }) => ({ path, line })),
    );
    return [...groupBy(named, ({ path }) => path)].map(([path, [first]]) => ({
      code: "dead-path",
      file,
      line: first?.line,
      message: `It names \`${path}\`, which does not exist.`,
    }));
  });
}

import type { Codebase } from "../../graph/codebase.js";
import { folderOf } from "../../languages/toolkit/folders.js";
import { groupBy, sortedUnique } from "../../model/collections.js";
import { capitalised, counted, listNames } from "../../model/text.js";
import type { CheckContext } from "../check.js";
import { TOO_LARGE_TO_READ } from "../input/text.js";
import { fileLocation } from "../locations.js";
import { type Declarations, type Dependency, readDeclarations } from "./declarations.js";
import type { Ecosystem, Pinned } from "./ecosystem.js";
import { type DependencyEdit, dependencyEdits, isUnder, relocked } from "./edits.js";
import { headCode, type Importer, importersOf, routesReached } from "./importers.js";
import type { EcosystemFiles } from "./registry.js";
import type { DependencyDraft } from "./rules.js";
import { shortVersion, stepBetween } from "./versions.js";

const IMPORTERS_SHOWN = 10;
const ROUTES_SHOWN = 2;

const RULE_FOR_STEP = { major: "major-upgrade", unstable: "unstable-upgrade", down: "downgrade" } as const;

/** One package that changes without a finding of its own. */
interface Routine {
  verb: "adds" | "removes" | "updates";
  name: string;
  file: string;
}

interface Judge {
  ecosystem: Ecosystem;
  head: Declarations;
  /** What the changed lock files list, before and after. */
  locked: Pinned[];
  context: CheckContext;
  /** Read on first use. Undefined for a language that Faultline does not read. */
  code(): Promise<Codebase | undefined>;
}

export async function reviewDependencies(
  touched: readonly EcosystemFiles[],
  context: CheckContext,
): Promise<DependencyDraft[]> {
  const reviews = await Promise.all(touched.map((files) => reviewEcosystem(files, context)));
  return [
    ...reviews.flatMap(({ drafts }) => drafts),
    ...inOneLine(
      reviews.flatMap(({ routine }) => routine),
      context,
    ),
  ];
}

async function reviewEcosystem(
  files: EcosystemFiles,
  context: CheckContext,
): Promise<{ drafts: DependencyDraft[]; routine: Routine[] }> {
  const { change } = context;
  const { ecosystem } = await files.load();
  const changed = context.files.inside.map(({ path }) => path);
  const locks = changed.filter((path) => files.lock?.test(path));
  const base = await readDeclarations(change.mergeBase, files, ecosystem, locks, context);
  const head = await readDeclarations(change.head, files, ecosystem, locks, context);
  let codebase: Promise<Codebase> | undefined;
  const code = async (): Promise<Codebase | undefined> => {
    codebase ??= ecosystem.imports && headCode(ecosystem.imports.language, context);
    return codebase;
  };
  const locked = [...base.locks.values(), ...head.locks.values()].flatMap((packages) => [...packages.values()].flat());
  const judge = { ecosystem, head, locked, context, code };

  const drafts = unreadable(new Map([...base.unreadable, ...head.unreadable]), changed, locks, context);
  const routine: Routine[] = [];
  const edits = dependencyEdits(base, head, change.files).filter(({ before, after }) =>
    context.files.isInside((after ?? before)?.file),
  );
  // In a monorepo, one step is often taken in many manifests.
  for (const alike of groupBy(edits, ({ before, after }) =>
    [(after ?? before)?.id, before?.version, after?.version].join(" "),
  ).values()) {
    const [{ before, after }] = alike as [DependencyEdit];
    const draft = await (after ? judgeStep(alike, judge) : judgeRemoval(alike, judge));
    const { name, file } = (after ?? before) as Dependency;
    if (draft) drafts.push(draft);
    else routine.push({ verb: before ? (after ? "updates" : "removes") : "adds", name, file });
  }
  // What only a lock file names is news when nothing else changed.
  if (edits.length === 0)
    routine.push(...relocked(base, head).map((entry): Routine => ({ verb: "updates", ...entry })));
  return { drafts, routine };
}

function unreadable(
  errors: Declarations["unreadable"],
  changed: readonly string[],
  locks: readonly string[],
  { change }: CheckContext,
): DependencyDraft[] {
  return [...errors]
    .filter(([path]) => changed.includes(path))
    .map(([path, { message, line }]) => ({
      rule: "unreadable",
      about: path,
      // A large lock file is ordinary, and the manifests still say what is asked for.
      ...(locks.includes(path) && message === TOO_LARGE_TO_READ && { level: "low" }),
      message: `Which dependencies \`${path}\` changes is unknown, because ${message}.`,
      ...fileLocation(path, change),
      line,
    }));
}

async function importersUnder(
  declared: readonly Dependency[],
  { ecosystem, locked, code }: Judge,
): Promise<Importer[]> {
  const [codebase, [first]] = [await code(), declared];
  const rule = first && ecosystem.imports?.ruleFor(first.name, locked);
  // A folder of requirements or a catalog serves the project above it.
  const isServed = (path: string): boolean =>
    declared.some(({ file }) => isUnder(path, file.replace(/(?<=^|\/)(?:requirements|gradle)\//, "")));
  return codebase && rule ? importersOf(rule, codebase, isServed) : [];
}

function evidenceOf(importers: readonly Importer[]): DependencyDraft["evidence"] {
  return importers.slice(0, IMPORTERS_SHOWN).map(({ file, line }) => ({ file: file.path, line, text: "Imports it." }));
}

async function judgeStep(alike: readonly DependencyEdit[], judge: Judge): Promise<DependencyDraft | undefined> {
  const shipped = alike.flatMap(({ after }) => (after?.production ? [after] : []));
  const [{ before }, after] = [alike[0] as DependencyEdit, shipped[0]];
  if (!after) return undefined;
  const step =
    before && !judge.ecosystem.isRolling?.(after.name) ? stepBetween(before.version, after.version) : "small";
  const isRedirected = after.source !== undefined && after.source !== before?.source;
  if (!isRedirected && step === "small") return undefined;
  const importers = await importersUnder(shipped, judge);
  const codebase = importers.length > 0 && (await judge.code());
  const routes = codebase ? await routesReached(importers, codebase, judge.context.change.policy.settings.depth) : [];
  const what = isRedirected
    ? `now comes from \`${after.source}\``
    : `${shortVersion(before?.version ?? "")} → ${shortVersion(after.version)}`;
  const imported = importers.length > 0 ? `, imported by ${counted(importers.length, "file")}` : "";
  const reached = routes.length > 0 ? ` and reached from ${listNames(routes, ROUTES_SHOWN)}` : "";
  return {
    rule: isRedirected || step === "small" ? "outside-registry" : RULE_FOR_STEP[step],
    about: `${after.file} ${after.id}`,
    message: `\`${after.name}\` ${what}${imported}${reached}.`,
    file: after.file,
    line: after.line,
    evidence: evidenceOf(importers),
    causes: shipped.map(({ file }) => file),
  };
}

async function judgeRemoval(alike: readonly DependencyEdit[], judge: Judge): Promise<DependencyDraft | undefined> {
  const { ecosystem, head, locked, context } = judge;
  const removed = alike.flatMap(({ before }) =>
    before?.production && context.change.head.files.has(before.file) ? [before] : [],
  );
  const [first] = removed;
  if (!first || !ecosystem.imports) return undefined;
  const { ruleFor, transitive } = ecosystem.imports;
  const { word } = ruleFor(first.name, locked);
  const suppliers = head.dependencies.filter(
    ({ id, name }) => id === first.id || ruleFor(name, locked).word === word || name === `@types/${word}`,
  );
  const isSupplied = ({ path }: { path: string }): boolean =>
    suppliers.some(({ file }) => isUnder(path, file) || folderOf(file) === folderOf(first.file));
  const importers = (await importersUnder(removed, judge)).filter(
    ({ file, optional }) => !optional && !isSupplied(file),
  );
  const importer = importers.find(({ isGuess }) => !isGuess) ?? importers[0];
  if (!importer) return undefined;
  const isStillLocked = [...head.locks].some(
    ([lock, packages]) => isUnder(first.file, lock) && (packages.has(first.id) || head.unreadable.has(lock)),
  );
  const mayBeBrought =
    importer.isGuess ||
    isStillLocked ||
    suppliers.length > 0 ||
    (transitive && head.dependencies.some(({ production }) => production));
  const others = importers.length > 1 ? ` and ${counted(importers.length - 1, "more file")}` : "";
  const more = importer.isGuess ? `${others} may still use` : `${others} still import${others ? "" : "s"}`;
  const doubt = mayBeBrought ? " It may be missing unless another package brings it along." : "";
  return {
    rule: mayBeBrought ? "may-be-missing" : "still-imported",
    about: `${first.file} ${first.id}`,
    message: `Removes \`${first.name}\`, which \`${importer.file.path}:${importer.line}\`${more}.${doubt}`,
    remedy: "Keep it until the last import is gone.",
    file: first.file,
    line: first.line,
    at: "mergeBase",
    evidence: evidenceOf(importers),
  };
}

function inOneLine(routine: readonly Routine[], { change }: CheckContext): DependencyDraft[] {
  if (!routine[0]) return [];
  const clauses = [...groupBy(routine, ({ verb }) => verb)].map(
    ([verb, some]) => `${verb} ${listNames(sortedUnique(some.map(({ name }) => name)))}`,
  );
  const message = `${capitalised(clauses.sort().join("; "))}.`;
  return [
    {
      rule: "routine",
      about: "packages",
      message,
      ...fileLocation(routine[0].file, change),
      causes: routine.map(({ file }) => file),
    },
  ];
}

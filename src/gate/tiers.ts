import type { Settings } from "../config/settings.js";
import { compareText, remember, sortedUnique } from "../model/collections.js";
import type { Level } from "../model/level.js";
import type { ChangedSymbol, Report } from "../model/report.js";
import type { Approvers } from "../model/verdict.js";
import { nameKey } from "./reviews.js";

/** Who may approve one part of a change, in order of preference. Anyone with write access comes after the last. */
export type Tiers = readonly Approvers[];

/** What a change asks for, before anything is known about people. */
export interface Requirement {
  count: number;
  /** Each needs `count` approvals: one for each set of owners that findings name, and one for all that has none. */
  parts: Tiers[];
  /** Present when the decisions need a review: their owners, and who may approve at `high`. */
  adrReview?: { owners: Approvers; highTiers: Tiers };
  /** The `nameKey` of everyone whom the configuration lists, at any level. */
  configured: ReadonlySet<string>;
}

/** The owners of a path in the base branch's CODEOWNERS. */
export type OwnersOf = (path: string) => readonly string[];

/** CODEOWNERS, or why it was not read. */
export type CodeOwners = OwnersOf | { unread: string };

/** A changed file that sets the level. */
interface Cause {
  path: string;
  /** Where the code was before it moved. */
  former: string | undefined;
}

/** What sets the level and has the same owners, or none. */
interface Part {
  owners: Approvers;
  causes: Cause[];
}

export function requirementOf(report: Report, rules: Settings["approvals"], codeOwners: CodeOwners): Requirement {
  const linkedOwners = tier("decision-owners", linkedDecisionOwners(report));
  const tiersAt = (level: Level, causes: readonly Cause[]): Approvers[] => {
    const listed = level === "low" ? [] : rules[level].from;
    if (level !== "critical") return [tier("configuration", listed), codeOwnerTier(causes, codeOwners)];
    const first = listed.length > 0 ? tier("configuration", [...listed, ...linkedOwners.names]) : linkedOwners;
    // Falling straight to the code owners would let more people approve at `critical` than at `high`.
    return [first, ...tiersAt("high", causes)];
  };
  const parts = partsOf(report);
  const everyCause = parts.flatMap(({ causes }) => causes);
  const reviewers = tier("decision-owners", [...linkedOwners.names, ...violatedDecisionOwners(report)]);
  const everyListed = [rules.medium, rules.high, rules.critical].flatMap((rule) => rule.from);
  return {
    count: report.level === "low" ? 0 : rules[report.level].count,
    parts: parts.map(({ owners, causes }) => [owners, ...tiersAt(report.level, causes)]),
    adrReview: report.adrReviewNeeded ? { owners: reviewers, highTiers: tiersAt("high", everyCause) } : undefined,
    configured: new Set(tier("configuration", everyListed).names.map(nameKey)),
  };
}

/** Never empty, so that no level goes without approvers. */
function partsOf({ level, findings, symbols, files }: Report): Part[] {
  const formerPaths = new Map(files.map((file) => [file.path, file.previousPath]));
  const changedPaths = new Set(files.flatMap((file) => [file.path, file.previousPath ?? file.path]));
  const cause = (path: string, former = formerPaths.get(path)): Cause => ({ path, former });
  const found = findings
    .filter((finding) => finding.level === level)
    .map(({ owners, causes }) => ({ owners: ownerTier(owners), causes: causes.map((path) => cause(path)) }));
  const scored = symbols
    .filter((symbol) => symbol.level === level && symbol.change !== "cosmetic")
    .map((symbol) => ({ owners: ownerTier([]), causes: [cause(symbol.file, formerFile(symbol, changedPaths))] }));
  const parts = new Map<string, Part>();
  for (const { owners, causes } of [...found, ...scored]) {
    const part = remember(parts, owners.names.map(nameKey).sort().join(), (): Part => ({ owners, causes: [] }));
    for (const each of causes) part.causes.push(each);
  }
  return parts.size > 0 ? [...parts.values()] : [{ owners: ownerTier([]), causes: [] }];
}

function ownerTier(names: readonly string[]): Approvers {
  return tier("finding-owners", names);
}

function tier(source: Approvers["source"], names: readonly string[], files: string[] = []): Approvers {
  const bare = names.map((name) => name.replace(/^@/, ""));
  const distinct = new Map(bare.map((name) => [nameKey(name), name]));
  return { source, names: [...distinct.values()].sort(compareText), files };
}

function linkedDecisionOwners(report: Report): string[] {
  const links = report.symbols.filter((symbol) => symbol.change !== "cosmetic").flatMap((symbol) => symbol.decisions);
  return [...links.filter((link) => link.scored), ...report.records].flatMap((decision) => decision.owners);
}

function violatedDecisionOwners({ findings }: Report): string[] {
  return findings.filter(({ check }) => check === "decision-violated").flatMap(({ owners }) => owners);
}

function codeOwnerTier(causes: readonly Cause[], ownersOf: CodeOwners): Approvers {
  if ("unread" in ownersOf) return { ...tier("code-owners", []), ...ownersOf };
  // Moving code does not take it away from its owners.
  const paths = causes.map(({ path, former }) => (former !== undefined && ownersOf(former).length > 0 ? former : path));
  const owned = sortedUnique(paths).filter((path) => ownersOf(path).length > 0);
  return tier("code-owners", owned.flatMap(ownersOf), owned);
}

/** An id is `path#name`, and either half may hold a `#` of its own. */
function formerFile({ previousId = "" }: ChangedSymbol, changedPaths: ReadonlySet<string>): string | undefined {
  for (let at = previousId.indexOf("#"); at >= 0; at = previousId.indexOf("#", at + 1)) {
    if (changedPaths.has(previousId.slice(0, at))) return previousId.slice(0, at);
  }
  return undefined;
}

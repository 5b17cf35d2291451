import type { Settings } from "../config/settings.js";
import { compareText, sortedUnique } from "../model/collections.js";
import type { Level } from "../model/level.js";
import type { ChangedSymbol, Report } from "../model/report.js";
import type { Approvers } from "../model/verdict.js";
import { nameKey } from "./reviews.js";

/** What a change asks for, before anything is known about people. Each list of tiers is in order of preference. */
export interface Requirement {
  count: number;
  /** Who may approve the change. Anyone with write access comes after the last tier. */
  tiers: Approvers[];
  /** Present when the decisions need a review: their owners, and who may approve at `high`. */
  adrReview?: { owners: Approvers; highTiers: Approvers[] };
  /** The `nameKey` of everyone whom the configuration lists, at any level. */
  configured: ReadonlySet<string>;
}

/** The owners of a path in the base branch's CODEOWNERS. */
export type OwnersOf = (path: string) => readonly string[];

export function requirementOf(report: Report, rules: Settings["approvals"], ownersOf: OwnersOf): Requirement {
  const owners = tier("decision-owners", decisionOwners(report));
  const codeOwners = codeOwnerTier(report, ownersOf);
  const tiersAt = (level: Level): Approvers[] => {
    const listed = level === "low" ? [] : rules[level].from;
    if (level !== "critical") return [tier("configuration", listed), codeOwners];
    // Falling straight to the code owners would let more people approve at `critical` than at `high`.
    return [listed.length > 0 ? tier("configuration", [...listed, ...owners.names]) : owners, ...tiersAt("high")];
  };
  const everyListed = [rules.medium, rules.high, rules.critical].flatMap((rule) => rule.from);
  return {
    count: report.level === "low" ? 0 : rules[report.level].count,
    tiers: [tier("finding-owners", findingOwners(report)), ...tiersAt(report.level)],
    adrReview: report.adrReviewNeeded ? { owners, highTiers: tiersAt("high") } : undefined,
    configured: new Set(tier("configuration", everyListed).names.map(nameKey)),
  };
}

function tier(source: Approvers["source"], names: readonly string[], files: string[] = []): Approvers {
  const bare = names.map((name) => name.replace(/^@/, ""));
  const distinct = new Map(bare.map((name) => [nameKey(name), name]));
  return { source, names: [...distinct.values()].sort(compareText), files };
}

function findingOwners({ findings, level }: Report): string[] {
  return findings.filter((finding) => finding.level === level).flatMap(({ owners }) => owners);
}

function decisionOwners(report: Report): string[] {
  const links = report.symbols.filter((symbol) => symbol.change !== "cosmetic").flatMap((symbol) => symbol.decisions);
  return [...links.filter((link) => link.scored), ...report.records].flatMap((decision) => decision.owners);
}

function codeOwnerTier(report: Report, ownersOf: OwnersOf): Approvers {
  const formerPaths = new Map(report.files.map((file) => [file.path, file.previousPath]));
  const changedPaths = new Set(report.files.flatMap((file) => [file.path, file.previousPath ?? file.path]));
  const causes = [
    ...report.symbols
      .filter((symbol) => symbol.level === report.level && symbol.change !== "cosmetic")
      .map((symbol) => ({ path: symbol.file, former: formerFile(symbol, changedPaths) })),
    ...report.findings
      .filter((finding) => finding.level === report.level)
      .flatMap((finding) => finding.causes.map((path) => ({ path, former: undefined }))),
  ];
  // Moving code does not take it away from its owners.
  const paths = causes.map(({ path, former = formerPaths.get(path) }) =>
    former !== undefined && ownersOf(former).length > 0 ? former : path,
  );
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

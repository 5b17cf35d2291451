import { hiddenCallersNotice } from "../graph/blind-spots.js";
import type { FixHistory } from "../history/fix-history.js";
import { compareText } from "../model/collections.js";
import type { Logger } from "../model/logger.js";
import type { ChangedSymbol, ChangeKind, Notice } from "../model/report.js";
import type { Assessor } from "./assessor.js";
import type { BlastRadius } from "./blast-radius.js";
import type { Candidate } from "./candidate.js";

const NO_POINTS = { score: 0, level: "low", points: { blastRadius: 0, decisions: 0, history: 0 } } as const;

const BY_INTEREST: readonly ChangeKind[] = ["modified", "removed", "added", "renamed", "moved", "cosmetic"];

/** Gives each changed symbol its three factors, and sorts them riskiest first. */
export async function scoreCandidates(
  candidates: readonly Candidate[],
  assessor: Assessor,
  history: Pick<FixHistory, "fixesOf">,
  logger: Logger,
): Promise<{ symbols: ChangedSymbol[]; notices: Notice[] }> {
  const withPast = candidates.flatMap(({ change, previous, subject }) =>
    previous && subject && change !== "cosmetic" ? [previous] : [],
  );
  const [past, radii] = await Promise.all([history.fixesOf(withPast), measureAll(candidates, logger)]);
  const symbols = candidates.map((candidate, position): ChangedSymbol => {
    const { symbol, previous, subject, unknown, harmless, measure: _measure, ...changed } = candidate;
    const blastRadius = radii[position] as BlastRadius;
    // Linking compares the two versions, which a reformatted file would pay for and never show.
    const linked = harmless && changed.change === "cosmetic" ? undefined : subject;
    const assessed = assessor.assess({ symbol, previous, subject: linked, blastRadius, unknown }, past);
    const scored = { ...symbol, ...changed, ...assessed, ...(harmless && NO_POINTS) };
    return changed.change === "cosmetic" ? { ...scored, decisions: [], history: [], unknown: [] } : scored;
  });
  const blind = new Set(radii.flatMap((radius) => radius.blind));
  return { symbols: symbols.sort(riskiestFirst), notices: [...[...blind].map(hiddenCallersNotice), ...past.notices] };
}

async function measureAll(candidates: readonly Candidate[], logger: Logger): Promise<BlastRadius[]> {
  const radii = candidates.map((candidate, done) => {
    logger.progress(`Finding callers (symbol ${done + 1} of ${candidates.length})`);
    return candidate.measure();
  });
  logger.progress("Reading history");
  return radii;
}

export function riskiestFirst(a: ChangedSymbol, b: ChangedSymbol): number {
  return (
    b.score - a.score ||
    b.brokenCallers.length - a.brokenCallers.length ||
    BY_INTEREST.indexOf(a.change) - BY_INTEREST.indexOf(b.change) ||
    b.callers.length - a.callers.length ||
    compareText(a.id, b.id)
  );
}

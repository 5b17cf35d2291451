import type { Settings } from "../../config/settings.js";
import type { Decisions } from "../../decisions/decisions.js";
import type { OwnersOf } from "../../gate/tiers.js";
import type { Repository } from "../../git/repository.js";
import type { Snapshot } from "../../git/snapshot.js";
import { Codebase } from "../../graph/codebase.js";
import type { Logger } from "../../model/logger.js";
import type { Boundary, Calibration, Ownership, SuggestedRule } from "../../model/setup.js";
import { FileKinds, isScored } from "../../source/file-kinds.js";
import { SourceCache } from "../../source/source-cache.js";
import { type ScopeSuggestion, suggestScopes } from "../scope-suggestions.js";
import { findBoundary } from "./boundary.js";
import { calibrate } from "./calibration.js";
import { ownershipOf } from "./ownership.js";
import { suggestRules } from "./rule-suggestions.js";

// The rest of the minute is for starting up, and for the change that is being replayed when the time is up.
const MILLISECONDS_TO_SURVEY = 40_000;

export interface SurveyRequest {
  tree: Snapshot;
  settings: Settings;
  decisions: Decisions;
  ownersOf: OwnersOf;
  /** A configuration is there already, so nothing is suggested for one. */
  isConfigured: boolean;
  wantsBoundary: boolean;
  /** A clock, in milliseconds. */
  now: () => number;
  logger: Logger;
}

/** What `init` learns about a repository. */
export interface Survey {
  calibration: Calibration;
  ownership: Ownership;
  rules: SuggestedRule[];
  scopes: ScopeSuggestion[];
  /** Absent when it was not wanted, or the code keeps none. */
  boundary: Boundary | undefined;
}

/** The replay comes last, and gets the time that reading the code has left. */
export async function surveyRepository(repository: Repository, request: SurveyRequest): Promise<Survey> {
  const { tree, settings, ownersOf, isConfigured, now, logger } = request;
  const deadline = now() + MILLISECONDS_TO_SURVEY;
  const kinds = new FileKinds(settings);
  const paths = [...tree.files.keys()].sort();
  const sources = paths.filter((path) => isScored(kinds.of(path)));
  const inCode = await surveyCode(repository, kinds, request);
  const calibration = await calibrate(repository, {
    settings,
    isConfigured,
    sourceFiles: sources.length,
    isOutOfTime: () => now() >= deadline,
    logger,
  });
  return {
    ...inCode,
    calibration,
    ownership: ownershipOf(paths, ownersOf),
    rules: isConfigured ? [] : suggestRules(sources, calibration.changes),
  };
}

async function surveyCode(
  repository: Repository,
  kinds: FileKinds,
  { tree, decisions, isConfigured, wantsBoundary, logger }: SurveyRequest,
): Promise<Pick<Survey, "scopes" | "boundary">> {
  const wantsScopes = !isConfigured && decisions.records.length > 0;
  if (!wantsScopes && !wantsBoundary) return { scopes: [], boundary: undefined };
  logger.progress("Reading the code");
  const codebase = await Codebase.open(tree, new SourceCache(), kinds, {});
  return {
    scopes: wantsScopes ? await suggestScopes({ repository, tree, codebase, decisions }, logger) : [],
    boundary: wantsBoundary ? findBoundary(codebase) : undefined,
  };
}

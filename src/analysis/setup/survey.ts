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

export interface SurveyRequest {
  tree: Snapshot;
  settings: Settings;
  decisions: Decisions;
  ownersOf: OwnersOf;
  /** A configuration is there already, so nothing is suggested for one. */
  isConfigured: boolean;
  wantsBoundary: boolean;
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

export async function surveyRepository(repository: Repository, request: SurveyRequest): Promise<Survey> {
  const { tree, settings, decisions, ownersOf, isConfigured, wantsBoundary, logger } = request;
  const kinds = new FileKinds(settings);
  const paths = [...tree.files.keys()].sort();
  const sources = paths.filter((path) => isScored(kinds.of(path)));
  const calibration = await calibrate(repository, { settings, isConfigured, sourceFiles: sources.length, logger });

  logger.progress("Reading the code");
  const wantsScopes = !isConfigured && decisions.records.length > 0;
  const selection = wantsScopes || wantsBoundary ? {} : { languages: [] };
  const codebase = await Codebase.open(tree, new SourceCache(), kinds, selection);
  return {
    calibration,
    ownership: ownershipOf(paths, ownersOf),
    rules: isConfigured ? [] : suggestRules(sources, calibration.changes),
    scopes: wantsScopes ? await suggestScopes({ repository, tree, codebase, decisions }, logger) : [],
    boundary: wantsBoundary ? findBoundary(codebase) : undefined,
  };
}

import type { Footprint } from "./footprint.js";
import { containing, openingWith, SYMPTOM } from "./phrases.js";

/** A change whose title does not say whether it is a fix. */
export interface UnclearChange extends Footprint {
  /** Without its labels. */
  title: string;
  body: string;
  /** Its branch is named as a fix, most of its commits are fixes, or its description opens with one. */
  callsItselfFix: boolean;
  /** It says "Fixes #12". Features close issues too, but more often with another verb. */
  fixesIssue: boolean;
  onMaintenanceBranch: boolean;
}

const MAX_FILES_OF_SMALL_CHANGE = 3;

const BUILDS =
  openingWith(`add implement introduce support allow enable create expose export provide new extend expand show warn print log
  define customize`);
const NOVELTY = containing("support(?!ed) options? optional new configur\\w+ customiz\\w+ API ability feat(?:ure)?");
const HOUSEKEEPING =
  containing(`docs? document\\w* comments? messages? msg logging logs? coverage tests? clean_?ups? deprecat\\w+ dependenc(?:y|ies) deps
  requirements unused unneeded unnecessary redundant obsolete minor tweaks? refactor\\w* simpl\\w+
  readability linte?r?s? annotations? hints? versions? v?\\d+\\.\\d+ release private internal stricter validat\\w+ benchmarks?`);
const SPEED = containing("optimi[sz]\\w+ perf(?:ormance)? faster speed\\S* allocat(?:es|ed|ions?) overhead");

const FORBIDS = /^(?:don'?t|do not|never|make sure)\b|\b(?:should(?:n'?t)?|must|does not|doesn't)\b/i;
// A verb that also names something a user does, such as "reset", "cancel" or "close", does not belong here.
const REMEDIES =
  openingWith(`avoid stop handle ensure preserve respect honor honour escape unescape catch guard keep skip ignore re-?add
  reintroduce tolerate refuse sanitize sanitise normalize normalise canonicalize propagate flush cap clamp relax discard trim
  strip retain throw raise only always`);
const EDGE_CASE =
  containing(`missing(?!_types) null nil none undefined NaN empty invalid malformed bad negative zero duplicated? trailing leading
  overflow case[-_](?:in)?sensitiv\\w+ concurren\\w+ thread-?safe\\w* stale leak\\w* bounds EOF non-\\w+ failed twice
  backwards?_(?:\\w+_)?compat\\w*`);
const CONDITION = containing(
  "when(?:ever)? if unless before after during even while until on_(?:Windows|macOS|Linux|error|failure)",
);
const PAST_FAILURE =
  containing(`(?:would|could|used_to)_(?:\\w+ly_)?(?:fail|throw|raise|hang|leak|cause|be|return|not) threw broke broken silently
  fail(?:ed|s_(?:with|when|to)) hangs? leak(?:s|ed)? corrupt\\w* unexpected\\w* spurious\\w* (?:was|were)(?:n't|_not|_never|_being) (?:did|could)(?:n't|_not)
  (?:caus(?:e[sd]|ing)|le(?:d|ads?|ading)_to|result(?:ed|s|ing)_in) previous_fix (?:this|the)_(?:fix|problem|issue) no_longer_work\\w* previously_worked`);

/** A change that names no other work is a fix when it was filed as one, or when it is small and reads like one. */
export function seemsFix(change: UnclearChange): boolean {
  const { title } = change;
  if (NOVELTY.test(title) || SPEED.test(title) || HOUSEKEEPING.test(title)) return false;
  if (isPatchNote(change)) return true;
  if (BUILDS.test(title)) return false;
  return change.callsItselfFix || (isSmall(change) && (change.fixesIssue || readsLikeRepair(change)));
}

/** What is worth a changelog entry on a maintenance branch is a fix, unless it is packaging. */
function isPatchNote({ onMaintenanceBranch, hasChangelog, hasBuildFiles }: UnclearChange): boolean {
  return onMaintenanceBranch && hasChangelog && !hasBuildFiles;
}

/** A feature tends to bring a file, a page of documentation or a dependency. */
function isSmall({ codeFiles, addsOrRemovesCode, hasDocs, hasBuildFiles }: UnclearChange): boolean {
  return codeFiles <= MAX_FILES_OF_SMALL_CHANGE && !addsOrRemovesCode && !hasDocs && !hasBuildFiles;
}

/** One sign is not enough: "Handle webhooks" opens as a remedy does, and "Empty state for the inbox" names an edge case. */
function readsLikeRepair({ title, body }: UnclearChange): boolean {
  if (SPEED.test(body)) return false;
  const signs = [
    REMEDIES.test(title),
    EDGE_CASE.test(title),
    CONDITION.test(title),
    SYMPTOM.test(body) || PAST_FAILURE.test(body),
  ];
  return FORBIDS.test(title) || signs.filter(Boolean).length >= 2;
}

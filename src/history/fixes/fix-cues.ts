import { sumOf } from "../../model/collections.js";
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

const FORBIDS =
  /^(?:don'?t|do not|never|no longer|make sure)\b|\b(?:should(?:n'?t)?|must|(?:does not|doesn't)|no longer(?! needed| used))\b/i;
const REMEDIES =
  openingWith(`avoid stop handle ensure preserve restore respect honor honour escape catch guard keep reject reset skip
  ignore re-?add reintroduce protect tolerate refuse sanitize sanitise normalize normalise canonicalize propagate close flush cancel
  clear free check cap limit bound clamp relax wait isolate discard trim strip quote encode decode synchronize lock initialize
  initialise retain resolve solve recover invalidate accept rewind unescape dedupe deduplicate detect throw raise fail`);
const RESTRICTS = /^(?:only|always)\b|\bonly (?:once|if|when)\b/i;
const BUILDS =
  openingWith(`add implement introduce support allow enable create expose export provide new extend expand show warn print log
  define customize`);
const GAP = containing("missing(?!_types) forgotten backwards?_(?:\\w+_)?compat\\w*");
const CONDITION = containing(
  "when(?:ever)? if unless before after during even while until twice already on_(?:Windows|macOS|Linux|error|failure)",
);
const EDGE_CASE =
  containing(`null nil none undefined NaN empty invalid malformed bad negative zero duplicated? trailing leading overflow
  case[-_](?:in)?sensitiv\\w+ escap(?:e[sd]?|ing) cancel\\w* concurren\\w+ thread-?safe\\w* atomic\\w* stale leak\\w* spec(?:ification)? bounds EOF
  non-\\w+ defensive\\w* robust\\w* reliab\\w+ proper appropriately`);
const HOUSEKEEPING =
  containing(`docs? document\\w* comments? messages? msg logging logs? coverage tests? clean_?ups? deprecat\\w+ dependenc(?:y|ies) deps
  requirements unused unneeded unnecessary redundant obsolete minor tweaks? refactor\\w* simpl\\w+
  readability linte?r?s? annotations? hints? versions? v?\\d+\\.\\d+ release private internal stricter validat\\w+ benchmarks?`);
const SPEED = containing("optimi[sz]\\w+ perf(?:ormance)? faster speed\\S* allocat(?:es|ed|ions?) overhead");
const NOVELTY = containing("support(?!ed) options? optional new configur\\w+ customiz\\w+ API ability feature");
const PAST_FAILURE =
  containing(`(?:would|could|used_to)_(?:\\w+ly_)?(?:fail|throw|raise|hang|leak|cause|be|return|not) threw broke broken silently
  fail(?:ed|s_(?:with|when|to)) hangs? leak(?:s|ed)? corrupt\\w* unexpected\\w* spurious\\w* (?:was|were)(?:n't|_not|_never|_being) (?:did|could)(?:n't|_not)
  (?:caus(?:e[sd]|ing)|le(?:d|ads?|ading)_to|result(?:ed|s|ing)_in) previous_fix (?:this|the)_(?:fix|problem|issue) no_longer_work\\w* previously_worked`);
const CONTRAST = containing(
  "previously otherwise even_(?:if|when|though) but should(?:n't)? avoids? prevents? ensures? restores? correct(?:ly)?",
);

/**
 * The weights began as those of a logistic regression on model-labelled commits, doubled and rounded. They were
 * then set so that "Fixes #12" settles a plain title and not one that adds something. `bench/fixes.js` measures them.
 */
const CUES: readonly [weight: number, holds: (change: UnclearChange) => boolean][] = [
  [5, ({ title }) => FORBIDS.test(title)],
  [5, ({ title }) => GAP.test(title)],
  [3, ({ title }) => REMEDIES.test(title) || RESTRICTS.test(title)],
  [3, ({ title }) => EDGE_CASE.test(title)],
  [2, ({ title }) => CONDITION.test(title)],
  [-2, ({ title }) => BUILDS.test(title)],
  [-2, ({ title }) => NOVELTY.test(title)],
  [-2, ({ title }) => HOUSEKEEPING.test(title)],
  [-4, ({ title }) => SPEED.test(title)],
  [-2, ({ body }) => SPEED.test(body)],
  [3, ({ body }) => SYMPTOM.test(body) || PAST_FAILURE.test(body)],
  [1, ({ body }) => CONTRAST.test(body)],
  [4, ({ callsItselfFix }) => callsItselfFix],
  [3, ({ title, fixesIssue }) => fixesIssue && !BUILDS.test(title)],
  [1, ({ fixesIssue }) => fixesIssue],
  [1, ({ hasTests }) => hasTests],
  [1, ({ hasTests, hasChangelog }) => hasTests && hasChangelog],
  [-2, ({ codeFiles }) => codeFiles > 3],
  [-2, ({ addsOrRemovesCode }) => addsOrRemovesCode],
  [-2, ({ hasDocs }) => hasDocs],
  [-2, ({ hasBuildFiles }) => hasBuildFiles],
];

// Most hints are not enough alone: "Reset password page" opens as a remedy does.
const ENOUGH = 4;

/** Weighs the hints in a change's wording and files, of which few settle it alone. */
export function seemsFix(change: UnclearChange): boolean {
  return isPatchNote(change) || sumOf(CUES, ([weight, holds]) => (holds(change) ? weight : 0)) >= ENOUGH;
}

/** What is worth a changelog entry on a maintenance branch is a fix, unless it is packaging or says that it is new. */
function isPatchNote({ onMaintenanceBranch, hasChangelog, hasBuildFiles, title }: UnclearChange): boolean {
  return onMaintenanceBranch && hasChangelog && !hasBuildFiles && !NOVELTY.test(title);
}

import { blamedPath } from "../diff/breaks/find-breaks.js";
import { findMergeBreaks, type MergeBreak } from "../diff/breaks/merge/merge-breaks.js";
import type { Change } from "../diff/change.js";
import { commitBehind, fetchVersions } from "../git/log/line-commit.js";
import { linesAt } from "../languages/toolkit/guards.js";
import { groupBy, remember, sortedUnique } from "../model/collections.js";
import type { Evidence } from "../model/finding.js";
import { counted } from "../model/text.js";
import { type Draft, defineCheck } from "./check.js";

type RuleId = "would-break" | "may-break";

const SHORT_HASH = 9;

export const brokenOnMerge = defineCheck<RuleId>({
  id: "broken-on-merge",
  rules: {
    "would-break": {
      level: "high",
      title: "the merge would break",
      description: "A reference works on its own branch, and is certain to fail once the two are merged.",
      summarise: (findings) => `${counted(findings.length, "reference")} would break on merging.`,
    },
    "may-break": {
      level: "medium",
      title: "the merge may break",
      description: "The same, but the name may come from somewhere unseen, or is used under a guard.",
      summarise: (findings) => `${counted(findings.length, "reference")} may break on merging.`,
    },
  },
  concerns: ({ change }) => change.base.commit !== change.mergeBase.commit,
  async run({ change, diff, files }) {
    const breaks = (await findMergeBreaks(change, diff)).filter((found) => files.isInside(ownFile(found)));
    if (breaks.length === 0) return [];
    const paths = sortedUnique(breaks.map((found) => baseEdit(found).path));
    await fetchVersions(change.repository.git, change.mergeBase.commit, change.base.commit, paths);
    const commits = new Map<string, Promise<string>>();
    const drafts: Draft<RuleId>[] = [];
    for (const [found] of groupBy(breaks, ({ side, path, line }) => `${side} ${path}:${line}`).values()) {
      if (!found) continue;
      const { path, text } = baseEdit(found);
      drafts.push(draftOf(found, await remember(commits, `${path} ${text}`, () => baseCommit(change, path, text))));
    }
    return drafts;
  },
});

/** The file of the change that takes part. */
function ownFile(found: MergeBreak): string {
  return found.side === "head" ? found.path : blamedPath(found);
}

/** The line that the base branch added or took away. */
function baseEdit({ side, path, file, offset, blame }: MergeBreak): { path: string; text: string } {
  if (side === "base") return { path, text: linesAt({ text: file.source.text, offset }).line.trim() };
  const symbol = typeof blame === "string" ? undefined : (blame.before ?? blame.after);
  if (!symbol) return { path: String(blame), text: "" };
  const { text } = symbol.file.source;
  const named = text.indexOf(symbol.name, symbol.definition.start);
  return { path: symbol.file.path, text: named < 0 ? "" : linesAt({ text, offset: named }).line.trim() };
}

async function baseCommit({ repository, mergeBase, base }: Change, path: string, text: string): Promise<string> {
  const commit = await commitBehind(repository.git, mergeBase.commit, base.commit, path, text);
  return (commit ?? base.commit).slice(0, SHORT_HASH);
}

function draftOf(found: MergeBreak, commit: string): Draft<RuleId> {
  const { side, path, line, reason, doubt } = found;
  const verb = doubt ? "may fail" : "fails";
  const message =
    side === "base"
      ? `The base branch gained this line in \`${commit}\`, and it ${verb} once merged: ${reason}`
      : `This line ${verb} once merged, because of \`${commit}\` on the base branch: ${reason}`;
  return {
    rule: doubt ? "may-break" : "would-break",
    about: `${reason} in ${path}`,
    message: doubt ? `${message}, but ${doubt}.` : `${message}.`,
    remedy: "Merge or rebase on the base branch, and update the line.",
    file: path,
    line,
    ...(side === "base" && { at: "base" }),
    evidence: [causeOf(found, commit)],
    causes: [ownFile(found)],
  };
}

/** What the other branch changes, as the branch with the failing line still has it. */
function causeOf(found: MergeBreak, commit: string): Evidence {
  const { side, blame, lost } = found;
  const text =
    side === "base" ? "This change removes or alters it." : `The base branch removes or alters it in \`${commit}\`.`;
  const symbol = lost ?? (typeof blame === "string" ? undefined : blame.before);
  if (!symbol) return { file: blamedPath(found), text };
  return { file: symbol.file.path, line: symbol.symbol.startLine, ...(side === "base" && { at: "base" }), text };
}

import type { ClassifiedFile } from "../../diff/files/classify-files.js";
import type { FileDiff } from "../../diff/files/file-diff.js";
import { type CheckContext, defineCheck } from "../check.js";
import { type DeploymentKind, deploymentKindOf, looksLikeManifest, namedKindOf } from "./kinds.js";
import { RULES } from "./rules.js";

export const deployment = defineCheck({
  id: "deployment",
  rules: RULES,
  reads: (path) => namedKindOf(path) !== undefined,
  concerns: (context) => context.files.inside.some((file) => kindOf(file, context)),
  async run(context) {
    const read = await context.diff.read(context.files.inside.filter((file) => kindOf(file, context)));
    const edits = read
      .map((diff) => ({ diff, kind: kindOf(diff.file, context) as DeploymentKind }))
      .filter(({ diff, kind }) => kind !== "yaml" || isManifest(diff));
    return edits.length === 0 ? [] : (await import("./review.js")).reviewDeployment(edits, context);
  },
});

function kindOf(
  { path, previousPath = path, kind }: ClassifiedFile,
  { change }: CheckContext,
): DeploymentKind | undefined {
  if (kind === "test" || kind === "vendored" || kind === "ignored") return undefined;
  return deploymentKindOf(previousPath, change.mergeBase) ?? deploymentKindOf(path, change.head);
}

function isManifest({ before, after }: FileDiff): boolean {
  return [before, after].some((side) => side && looksLikeManifest(side.source.text));
}

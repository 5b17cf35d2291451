import type { WithdrawnExport } from "../diff/breaks/published-exports.js";
import { listRoutes } from "../graph/routes/routes.js";
import { groupBy, sortedUnique } from "../model/collections.js";
import { listNames } from "../model/text.js";
import { type CheckContext, defineCheck } from "./check.js";
import { deploymentKindOf } from "./deployment/kinds.js";
import { fileLocation } from "./locations.js";

export const exportWithdrawn = defineCheck({
  id: "export-withdrawn",
  rules: {
    removed: {
      level: "medium",
      title: "a published export is withdrawn",
      description:
        "A published package stops exporting a name that its users can import. Low for an application: a package with routes and a Dockerfile.",
    },
  },
  concerns: ({ diff }) => diff.withdrawn.length > 0,
  run(context) {
    const { diff, files, change } = context;
    const withdrawn = diff.withdrawn.filter(({ file }) => files.isInside(file));
    return [...groupBy(withdrawn, ({ packageName }) => packageName)].map(([packageName, exports]) => ({
      rule: "removed",
      about: packageName,
      ...(isApplication(packageName, context) && { level: "low" }),
      message: `The published package \`${packageName}\` no longer exports ${listNames(sortedUnique(exports.map(({ name }) => name)))}.`,
      remedy: "Keep the old name as a deprecated alias, or release this as a breaking change.",
      ...fileLocation((exports[0] as WithdrawnExport).file, change),
      causes: exports.map(({ file }) => file),
    }));
  },
});

/** An application is often built as a package, and nobody imports it. */
function isApplication(packageName: string, { change: { head }, diff }: CheckContext): boolean {
  if (![...head.files.keys()].some((path) => deploymentKindOf(path, head) === "dockerfile")) return false;
  const code = diff.comparison.base;
  return listRoutes(code).some(
    ({ symbol: { file } }) => code.searchFor(file).project.modules.published?.(file.path)?.name === packageName,
  );
}

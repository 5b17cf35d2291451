import type { WithdrawnExport } from "../diff/breaks/published-exports.js";
import { groupBy, sortedUnique } from "../model/collections.js";
import { listNames } from "../model/text.js";
import { defineCheck } from "./check.js";
import { fileLocation } from "./locations.js";

export const exportWithdrawn = defineCheck({
  id: "export-withdrawn",
  rules: {
    removed: {
      level: "medium",
      title: "a published export is withdrawn",
      description: "A published package stops exporting a name that its users can import.",
    },
  },
  concerns: ({ diff }) => diff.withdrawn.length > 0,
  run({ diff, files, change }) {
    const withdrawn = diff.withdrawn.filter(({ file }) => files.isInside(file));
    return [...groupBy(withdrawn, ({ packageName }) => packageName)].map(([packageName, exports]) => ({
      rule: "removed",
      about: packageName,
      message: `The published package \`${packageName}\` no longer exports ${listNames(sortedUnique(exports.map(({ name }) => name)))}.`,
      remedy: "Keep the old name as a deprecated alias, or release this as a breaking change.",
      ...fileLocation((exports[0] as WithdrawnExport).file, change),
      causes: exports.map(({ file }) => file),
    }));
  },
});

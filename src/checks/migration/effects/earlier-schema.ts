import type { CheckContext } from "../../check.js";
import { keyOf } from "../operations.js";
import { inRunningOrder } from "../order/graph.js";
import type { Revision } from "../order/pairing.js";
import { schemaOf } from "../paths.js";
import { migrationFiles, readAll } from "../snapshot-files.js";
import type { Step } from "./net-effects.js";
import { Schema } from "./schema.js";

// The steps whose effect depends on what was there.
const LOOKS_BACK = /^(?:redefine-column|rename-\w+|drop-\w+|store-table)$/;

/** What the earlier migrations say of the tables that these steps need to know. The steps are of one schema. */
export async function earlierSchema(
  steps: readonly Step[],
  revisions: readonly Revision[],
  context: CheckContext,
): Promise<Schema> {
  const schema = new Schema();
  const needsHistory = (step: Step): boolean =>
    LOOKS_BACK.test(step.kind) || (step.kind === "create-table" && step.ifMissing === true);
  const tables = steps.flatMap((step) => ("table" in step && needsHistory(step) ? keyOf(step.table) : []));
  if (tables.length === 0) return schema;
  const series = schemaOf((steps[0] as Step).file);
  const changed = new Set(revisions.map(({ after }) => after.file));
  const files = await migrationFiles(
    context,
    context.change.head,
    (path) => schemaOf(path) === series && !changed.has(path),
  );
  const relevant = files.filter(({ source }) => {
    const text = source.text.toLowerCase();
    return tables.some((table) => text.includes(table));
  });
  const kept = revisions
    .filter(({ after }) => schemaOf(after.file) === series)
    .map(({ after, kept }) => ({ ...after, operations: kept }));
  for (const { operations } of inRunningOrder([...(await readAll(relevant)), ...kept])) {
    for (const operation of operations) schema.apply(operation);
  }
  return schema;
}

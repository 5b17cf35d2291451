import type { ClassifiedFile } from "../../diff/files/classify-files.js";
import { groupBy } from "../../model/collections.js";
import type { CheckContext } from "../check.js";
import { missingMigrations } from "./drift/missing.js";
import { earlierSchema } from "./effects/earlier-schema.js";
import { judgeEffects } from "./effects/judge.js";
import { netEffects, type Step } from "./effects/net-effects.js";
import type { Migration } from "./operations.js";
import { conflicts } from "./order/conflicts.js";
import { inRunningOrder } from "./order/graph.js";
import { mergedMigrationEdits } from "./order/merged.js";
import { type Pairing, pairMigrations, type Revision } from "./order/pairing.js";
import { schemaOf } from "./paths.js";
import type { MigrationDraft } from "./rules.js";

export async function reviewMigrations(
  context: CheckContext,
  migrationFiles: readonly ClassifiedFile[],
  schemaFiles: readonly ClassifiedFile[],
): Promise<MigrationDraft[]> {
  const pairing = await pairMigrations(await context.diff.read(migrationFiles));
  const added = pairing.revisions.flatMap(({ before, after }) => (before ? [] : after));
  if (pairing.revisions.length === 0 && pairing.deleted.length === 0) return missingMigrations(context, schemaFiles);
  return [
    ...(await judgeEffects(await effectsOf(pairing, context), context)),
    ...(await mergedMigrationEdits(pairing, context)),
    ...(await conflicts(added, context)),
  ];
}

/** What the new operations do to each schema, taken together. */
async function effectsOf({ revisions }: Pairing, context: CheckContext): Promise<Step[]> {
  // A squash repeats what has run.
  const judged = revisions.filter(({ after, added }) => !after.replaces?.length && added.length > 0);
  const effects: Step[] = [];
  for (const ofSchema of groupBy(judged, ({ after }) => schemaOf(after.file)).values()) {
    const byMigration = new Map<Migration, Revision>(ofSchema.map((revision) => [revision.after, revision]));
    const ordered = inRunningOrder([...byMigration.keys()]).map((after) => byMigration.get(after) as Revision);
    const steps = ordered.flatMap(stepsOf);
    effects.push(...netEffects(steps, await earlierSchema(steps, revisions, context)));
  }
  return effects;
}

/** An edited migration still creates its own tables, so what it newly does to them harms nothing. */
function stepsOf({ after, added, inserted }: Revision): Step[] {
  const isNew = new Set(added);
  const edits = new Set(after.runs === "once" || after.runs === "list" ? inserted : []);
  return after.operations.flatMap((operation) => {
    if (isNew.has(operation)) return { ...operation, file: after.file, isEdit: edits.has(operation) };
    const createsOwnTable = operation.kind === "create-table" && after.runs !== "list";
    return createsOwnTable ? { ...operation, file: after.file, isOld: true } : [];
  });
}

import type { ClassifiedFile } from "../../../diff/files/classify-files.js";
import { groupBy, sortedUnique } from "../../../model/collections.js";
import { listNames } from "../../../model/text.js";
import type { SourceFile } from "../../../source/source-file.js";
import type { CheckContext } from "../../check.js";
import type { MigrationDraft } from "../rules.js";
import { migrationPaths } from "../snapshot-files.js";
import { type Declaration, READERS } from "./declared.js";
import { type SchemaFormat, schemaFormatOf } from "./schema-files.js";

type Placed = Declaration & { file: string };

/** For a change without migrations: what it changes in the schema that the project declares. */
export async function missingMigrations(
  context: CheckContext,
  files: readonly ClassifiedFile[],
): Promise<MigrationDraft[]> {
  const drafts: MigrationDraft[] = [];
  for (const [format, group] of groupBy(files, ({ path }) => schemaFormatOf(path) as SchemaFormat)) {
    const { migrations, read } = READERS[format];
    // A dump that is new or gone says nothing of the database.
    const judged = group.filter(({ status }) => !/^(?:sql|rails|efCore)$/.test(format) || status === "modified");
    const diffs = await context.diff.read(judged);
    const declaredIn = async (side: SourceFile | undefined): Promise<Placed[]> =>
      side ? (await read(side.source)).map((declaration) => ({ ...declaration, file: side.path })) : [];
    // The files are pooled, so that a model that moves between them is no change.
    const before = (await Promise.all(diffs.map((diff) => declaredIn(diff.before)))).flat();
    const after = (await Promise.all(diffs.map((diff) => declaredIn(diff.after)))).flat();
    const [fresh, lost] = [notIn(after, before), notIn(before, after)];
    const [first] = [...fresh, ...lost];
    if (!first || migrationPaths(context, context.change.head, (path) => migrations.test(path)).length === 0) continue;
    const names = listNames(sortedUnique([...fresh, ...lost].map(({ name }) => name)));
    drafts.push({
      rule: "missing",
      about: format,
      message: `The declared schema changes in ${names} with no migration, so the database may not match it.`,
      remedy: "Generate the migration, and commit it with this change.",
      file: first.file,
      line: first.line,
      ...(fresh.length === 0 && { at: "mergeBase" }),
      causes: [...fresh, ...lost].map(({ file }) => file),
    });
  }
  return drafts;
}

function notIn(declarations: readonly Placed[], others: readonly Placed[]): Placed[] {
  const keyOf = ({ name, definition }: Placed): string => `${name} ${definition}`;
  const known = new Set(others.map(keyOf));
  return declarations.filter((declaration) => !known.has(keyOf(declaration)));
}

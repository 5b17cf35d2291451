import { groupBy } from "../../../model/collections.js";
import type { Evidence } from "../../../model/finding.js";
import { counted, listNames } from "../../../model/text.js";
import type { CheckContext } from "../../check.js";
import { keyOf, type Migration, type Operation } from "../operations.js";
import { folderOf, formatOf, nameOf, schemaOf } from "../paths.js";
import type { MigrationDraft } from "../rules.js";
import { migrationFiles, readAll } from "../snapshot-files.js";
import { isUnread, type Pairing, type Revision } from "./pairing.js";

const SQUASH = /squash|baseline|consolidat|flatten|rollup|^B\d/i;
// Rails and Laravel load a new database from these, and let old migrations go.
const SCHEMA_DUMP = /(?:^|\/)(?:db\/(?:schema\.rb|structure\.sql)|database\/schema\/[^/]+)$/;

/** What the change does to migrations that the base branch has, and that have therefore run somewhere. */
export async function mergedMigrationEdits(pairing: Pairing, context: CheckContext): Promise<MigrationDraft[]> {
  const { revisions } = pairing;
  const deleted = pairing.deleted.filter(({ runs }) => runs === "once" || runs === "list");
  const drafts: MigrationDraft[] = [];
  const squashes = new Set<Revision>();
  for (const group of groupBy(deleted, ({ file }) => schemaOf(file)).values()) {
    const successors = revisions.filter((revision) => takesOver(revision, group));
    for (const successor of successors) squashes.add(successor);
    const lost = successors.length > 0 || isPruned(group, context) ? [] : await notReplaced(group, context);
    drafts.push(lost.length > 0 ? deletion(lost) : squashing(group));
  }
  const edited = revisions.filter((revision) => !squashes.has(revision));
  return [...drafts, ...edited.flatMap((revision) => edit(revision) ?? [])];
}

/** What a list of operations brings into being: its tables, and its columns as `table.column`. */
function createdBy(operations: readonly Operation[]): string[] {
  return operations.flatMap((operation) => {
    if (operation.kind === "add-column") return keyOf(`${operation.table}.${operation.column.name}`);
    if (operation.kind !== "create-table") return [];
    const { table, columns = [] } = operation;
    return [table, ...columns.map(({ name }) => `${table}.${name}`)].map(keyOf);
  });
}

/** Whether it is a squash of them: it says so, or it creates what several of them did. */
function takesOver({ before, after, added }: Revision, deleted: readonly Migration[]): boolean {
  if (!before && SQUASH.test(nameOf(after.file)) && !after.replaces?.length) return true;
  const created = new Set(createdBy(added));
  const absorbed = deleted.filter(({ operations }) => createdBy(operations).some((name) => created.has(name)));
  const createsTables = added.some(({ kind }) => kind === "create-table");
  const merged = deleted.length + Number(before !== undefined);
  return merged > 1 && absorbed.length >= (createsTables ? 1 : deleted.length);
}

function isPruned(deleted: readonly Migration[], { change }: CheckContext): boolean {
  const areOfDumpingTool = deleted.length > 1 && deleted.every(({ file }) => /\.(?:rb|php)$/.test(file));
  return areOfDumpingTool && [...change.head.files.keys()].some((path) => SCHEMA_DUMP.test(path));
}

/** Django deletes the squashed migrations in a later change, which may also take `replaces` away. */
async function notReplaced(deleted: readonly Migration[], context: CheckContext): Promise<Migration[]> {
  const { head, mergeBase } = context.change;
  const folders = new Set(deleted.flatMap(({ file, parents }) => (parents ? folderOf(file) : [])));
  const sides = [head, mergeBase].map((side) => migrationFiles(context, side, (path) => folders.has(folderOf(path))));
  const files = (await Promise.all(sides)).flat().filter(({ source }) => source.text.includes("replaces"));
  const replaced = new Set((await readAll(files)).flatMap(({ replaces = [] }) => replaces));
  return deleted.filter(({ id }) => !replaced.has(id));
}

const labelOf = ({ file, line, id }: Migration): string => (line === undefined ? nameOf(file) : id);

function deletion(deleted: readonly Migration[]): MigrationDraft {
  const [{ file, line = 1 }] = deleted as [Migration];
  const [noun, them] = deleted.length > 1 ? ["migrations", "them"] : ["migration", "it"];
  return {
    rule: "deleted",
    about: schemaOf(file),
    message: `Deletes the merged ${noun} ${listNames(deleted.map(labelOf))}. Databases that ran ${them} will differ from new ones.`,
    remedy: `Keep ${them}, and undo the effect in a new migration.`,
    file,
    line,
    at: "mergeBase",
    causes: deleted.map((migration) => migration.file),
  };
}

function squashing(deleted: readonly Migration[]): MigrationDraft {
  const [{ file }] = deleted as [Migration];
  const message = `Squashes ${counted(deleted.length, "migration")}.`;
  return { rule: "summary", about: `squash ${schemaOf(file)}`, message, file, at: "mergeBase" };
}

const EVIDENCE_SHOWN = 3;

function edit({ before, after, inserted, removed }: Revision): MigrationDraft | undefined {
  if (!before || before.runs === "repeatable" || after.runs === "repeatable") return undefined;
  const place = { rule: "edited", about: `${after.file} ${after.id}`, file: after.file } as const;
  if (before.id !== after.id && before.runs === "once" && !isUnread(before) && !isUnread(after)) {
    return {
      ...place,
      line: after.line ?? 1,
      title: "a merged migration is renamed",
      message: `Renames the merged migration \`${before.id}\` to \`${after.id}\`, so databases that ran it will run it again.`,
      remedy: "Keep its name.",
    };
  }
  const differences = [...inserted, ...removed].filter(({ kind }) => before.runs !== "unknown" || kind !== "other");
  if (differences.length === 0 || differences.every(({ kind }) => kind === "unreadable")) return undefined;
  const isOfKnownTool = before.runs === "once" || (before.runs === "list" && removed.length > 0);
  // Code that moves data can be rewritten to the same effect.
  const movesData = (found: Operation): boolean =>
    found.kind === "change-rows" || (found.kind === "other" && !found.summary);
  const isDataCode = (found: Operation): boolean =>
    found.kind === "run-code" || (movesData(found) && formatOf(after.file) === "code");
  const isCertain = isOfKnownTool && differences.some((difference) => !isDataCode(difference));
  const subject = before.runs === "list" ? "a merged migration" : `the merged migration \`${labelOf(after)}\``;
  const wasHere = ({ line }: Operation): Evidence => ({
    file: before.file,
    line,
    at: "mergeBase",
    text: "What it did before.",
  });
  return {
    ...place,
    ...(inserted[0] ? { line: inserted[0].line } : { file: before.file, line: removed[0]?.line ?? 1, at: "mergeBase" }),
    ...(!isCertain && { level: "medium" }),
    message: `${isCertain ? "Changes" : "May change"} what ${subject} does. Databases that ran it will not get the edit.`,
    remedy: "Restore it, and make the change in a new migration.",
    evidence: inserted[0] ? removed.slice(0, EVIDENCE_SHOWN).map(wasHere) : [],
  };
}

import { posix } from "node:path";
import type { FileDiff } from "../../../diff/files/file-diff.js";
import { tally } from "../../../model/collections.js";
import type { Migration, Operation } from "../operations.js";
import { databaseOf, schemaOf } from "../paths.js";
import { readMigrations } from "../read-migrations.js";

/** A migration in a changed file, with what it was at the merge base. */
export interface Revision {
  before: Migration | undefined;
  after: Migration;
  added: Operation[];
  /** Those of `added` that stand within a merged migration. New statements at the end of a list do not. */
  inserted: Operation[];
  kept: Operation[];
  removed: Operation[];
}

export interface Pairing {
  revisions: Revision[];
  deleted: Migration[];
}

export const isUnread = ({ operations }: Migration): boolean =>
  operations.length > 0 && operations.every(({ kind }) => kind === "unreadable");

/** Pairs migrations as their tools do, by id. Git takes any two short migrations for a renamed file. */
export async function pairMigrations(diffs: readonly FileDiff[]): Promise<Pairing> {
  const olds = new Set<Migration>();
  const news: { after: Migration; oldPath: string | undefined }[] = [];
  for (const diff of diffs) {
    const [before, after] = [await readMigrations(diff.before), await readMigrations(diff.after)];
    // The change sets of a changelog that can no longer be read are not known to be gone.
    const areHidden = after.some(isUnread) && after.length === 1 && before.some(({ line }) => line !== undefined);
    for (const migration of areHidden ? [] : before) olds.add(migration);
    news.push(...after.map((migration) => ({ after: migration, oldPath: diff.before?.path })));
  }
  const partners = new Map<Migration, Migration>();
  const pairBy = (fits: (before: Migration, after: Migration, oldPath: string | undefined) => boolean): void => {
    for (const { after, oldPath } of news.filter(({ after }) => !partners.has(after))) {
      const before = [...olds].find((old) => fits(old, after, oldPath));
      if (before && olds.delete(before)) partners.set(after, before);
    }
  };
  pairBy((before, after, oldPath) => before.file === oldPath && before.id === after.id);
  pairBy((before, after) => before.id === after.id && isSameSeries(before, after));
  pairBy((before, after) => before.file === after.file && before.line === undefined);
  pairBy((before, after, oldPath) => before.file === oldPath && before.runs !== "once" && after.runs === before.runs);
  pairBy((before, after) => isSameSeries(before, after) && doTheSame(before, after));
  return { revisions: news.map(({ after }) => revisionOf(partners.get(after), after)), deleted: [...olds] };
}

function isSameSeries({ file: a }: Migration, { file: b }: Migration): boolean {
  return schemaOf(a) === schemaOf(b) || (posix.basename(a) === posix.basename(b) && databaseOf(a) === databaseOf(b));
}

function doTheSame(a: Migration, b: Migration): boolean {
  const wordings = ({ operations }: Migration): string => operations.map(({ wording }) => wording).join("\n");
  return a.operations.length > 0 && wordings(a) === wordings(b);
}

function revisionOf(before: Migration | undefined, after: Migration): Revision {
  const [was, is] = [before?.operations ?? [], after.operations];
  const added = new Set(without(is, was));
  const kept = is.filter((found) => !added.has(found));
  const merged = before?.runs === "once" ? is : is.slice(0, is.indexOf(kept.at(-1) as Operation) + 1);
  const inserted = merged.filter((found) => added.has(found));
  return { before, after, added: [...added], inserted, kept, removed: without(was, is) };
}

function without(operations: readonly Operation[], others: readonly Operation[]): Operation[] {
  const left = tally(others.map(({ wording }) => wording));
  return operations.filter(({ wording }) => {
    const count = left.get(wording) ?? 0;
    left.set(wording, count - 1);
    return count <= 0;
  });
}

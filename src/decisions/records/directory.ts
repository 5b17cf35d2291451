import { posix } from "node:path";
import { remember } from "../../model/collections.js";
import { MARKUP_ENDING, readFileName } from "./file-names.js";
import type { DecisionRecord } from "./record.js";

/** Finds records by the names that people give them: a path, a link, a file name, a slug, a number or an id. */
export class RecordDirectory {
  private readonly byPath = new Map<string, DecisionRecord[]>();
  private readonly byName = new Map<string, DecisionRecord[]>();
  private readonly byNumber = new Map<number, DecisionRecord[]>();

  constructor(records: readonly DecisionRecord[]) {
    for (const record of records) {
      remember(this.byPath, record.path.toLowerCase(), () => []).push(record);
      if (record.source === "knowledge") continue;
      for (const name of new Set([record.id.toLowerCase(), readFileName(record.id).slug])) {
        if (name !== "") remember(this.byName, name, () => []).push(record);
      }
      if (record.number !== undefined) remember(this.byNumber, record.number, () => []).push(record);
    }
  }

  /** What `target` means in the file `from`. More than one record comes back when it is ambiguous. */
  find(target: string, from: string): DecisionRecord[] {
    const written = target.trim().toLowerCase();
    const path = written
      .replace(/[#?].*/, (suffix) => (written.startsWith("adr") && /^#\d/.test(suffix) ? suffix.slice(1) : ""))
      .replaceAll("%20", " ");
    const exact =
      this.byPath.get(written) ??
      this.byPath.get(posix.join(posix.dirname(from).toLowerCase(), path)) ??
      this.byPath.get(path.replace(/^\.?\//, ""));
    if (exact) return exact;
    const { stem, number, slug } = readFileName(path.replace(/\/$|\.html$/, ""));
    const named = this.byName.get(stem) ?? [];
    // Another repository's record may have the same number, but hardly the same title.
    if (path.includes("://"))
      return nearest(
        named.filter(({ file }) => slug !== "" || path.endsWith(file.toLowerCase())),
        from,
      );
    if (named.length > 0 || number === undefined) return nearest(named, from);
    // The record's title may have changed since, but then its folder still fits.
    const folder = posix.dirname(path);
    // "02-parser.md" may be a chapter of anything.
    if (folder === "." && MARKUP_ENDING.test(path) && !/^(?:adr|0\d\d)/.test(stem)) return [];
    const inFolder = ({ file }: DecisionRecord): boolean =>
      folder === "." ||
      !MARKUP_ENDING.test(path) ||
      posix
        .dirname(file)
        .toLowerCase()
        .endsWith(folder.replace(/^[./]+/, ""));
    return nearest((this.byNumber.get(number) ?? []).filter(inFolder), from);
  }
}

/** Each package may count from one, so a number means the record that shares the most folders with `from`. */
function nearest(records: DecisionRecord[], from: string): DecisionRecord[] {
  if (records.length < 2) return records;
  const folders = from.split("/").slice(0, -1);
  const closeness = ({ file }: DecisionRecord): number => {
    const own = file.split("/").slice(0, -1);
    const shared = own.findIndex((folder, index) => folder !== folders[index]);
    if (shared < 0) return own.length + 1;
    // A record under another package's folder is further off than one at the repository's root.
    const home = own.findIndex((folder) => /^(docs?|\.?adrs?|\.?decisions|architecture.*)$/i.test(folder));
    return home > shared ? shared - folders.length - 1 : shared;
  };
  const best = records.reduce((top, record) => Math.max(top, closeness(record)), Number.NEGATIVE_INFINITY);
  return records.filter((record) => closeness(record) === best);
}

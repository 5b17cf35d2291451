// Production code uses real vendored code too. A licence of its own tells it from the team's.
import type { Snapshot } from "../../git/snapshot.js";
import { folderOf, foldersAbove } from "../../languages/toolkit/folders.js";
import type { SourceFile } from "../../source/source-file.js";
import type { SourceText } from "../../source/source-text.js";

const IN_VENDOR_FOLDER = /(?:^|\/)(?:vendor|third[_-]party)\//;
const OF_ANOTHER_PROJECT =
  /(?:^|[/.])(?:(?:UN)?LICEN[CS]E[^/]*|COPYING[^/]*|modules\.txt|vendor\.txt|go\.mod|\.cargo-checksum\.json|README\.chromium)$/i;

const HEADER_CHARACTERS = 1000;
const LICENCE_LINE = /^\W.*(?:copyright|\(c\)|©|@license|\blicensed?\b).*|^\/\*!.*/im;
const FILES_COMPARED = 50;

/** Tells whether a path lies in a vendor folder, beside or below another project's licence or a list of modules. */
export function copyTest({ files }: Snapshot): (path: string) => boolean {
  const marks = [...files.keys()].filter((path) => IN_VENDOR_FOLDER.test(path) && OF_ANOTHER_PROJECT.test(path));
  const folders = new Set(marks.map(folderOf));
  return (path) => folders.size > 0 && foldersAbove(folderOf(path)).some((folder) => folders.has(folder));
}

/** The first line of its header that speaks of copyright or a licence, without years and punctuation. */
export function licenceOf({ text }: SourceText): string | undefined {
  return LICENCE_LINE.exec(text.slice(0, HEADER_CHARACTERS))?.[0].replace(/[\W\d]/g, "");
}

/** Whether it opens with a copyright line or a licence that the product's files do not have. */
export function hasForeignLicence(source: SourceText, product: readonly SourceFile[]): boolean {
  const licence = licenceOf(source);
  return licence !== undefined && !product.slice(0, FILES_COMPARED).some((own) => licenceOf(own.source) === licence);
}

import { posix } from "node:path";

export const MARKUP_ENDING = /\.(md|markdown|mdx|rst|adoc|asciidoc)$/i;

const NUMBERED = /^(?:adr[-_ ]?)?(\d+)(?:[-_. ]+(.*))?$/;
const DATED = /^(?:adr[-_ ]?)?(\d{4})-?(0[1-9]|1[0-2])-?([0-3]\d)(?:[-_. ]+(.*))?$/;
const FOLDER_PAGE = /^(readme|_?index)$/;
const OTHER_PAGE =
  /^_?(readme|index|toc|summary|contents|sidebar|process|contributing|changelog|license|agents|claude)$/;

/** What a record's file name says. */
export interface FileName {
  /** Without the ending. A record that has a folder of its own goes by the folder's name. */
  stem: string;
  number?: number;
  date?: string;
  /** The lower-case stem without its number or date. */
  slug: string;
}

export function readFileName(path: string): FileName {
  const own = posix.basename(path).replace(MARKUP_ENDING, "").trim();
  const folder = posix.basename(posix.dirname(path));
  const inOwnFolder = FOLDER_PAGE.test(own.toLowerCase()) && /^(adr[-_ ]?\d|\d+[-_ ]\D)/i.test(folder);
  const stem = inOwnFolder ? folder : own;
  const lower = stem.toLowerCase();
  const dated = DATED.exec(lower);
  if (dated) return { stem, date: dated.slice(1, 4).join("-"), slug: dated[4] ?? "" };
  const numbered = NUMBERED.exec(lower);
  return numbered ? { stem, number: Number(numbered[1]), slug: numbered[2] ?? "" } : { stem, slug: lower };
}

/** READMEs, indexes, templates and hidden files. The whole name counts: `0140-rebuild-search-index` is a decision. */
export function isNonRecord({ number, date, slug }: FileName): boolean {
  if (
    /^[_.]?((m?adr|decision|record|short|long|full|[xn]{3,4})[-_. ])*template([-_. ](bare|minimal|short|full))*$/.test(
      slug,
    )
  )
    return true;
  if (number || date) return false;
  return (
    slug.startsWith(".") ||
    OTHER_PAGE.test(slug.replace(/\.[a-z]{2}(-[a-z]{2})?$/, "")) ||
    /^(adr-)?[xn]{3,4}\b|^template\b|\btemplate$/.test(slug)
  );
}

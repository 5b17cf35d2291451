import { languageOf } from "../../../languages/registry.js";
import { compareText } from "../../../model/collections.js";
import type { Evidence } from "../../../model/finding.js";
import { decodeText } from "../../../model/text.js";
import { looksLikeComment } from "../../../source/guessed-comments.js";
import type { CheckContext } from "../../check.js";
import { formatOf, isInMigrationFolder } from "../paths.js";
import { isCompound, modelSpellingsOf, spellingsOf } from "./spellings.js";

interface Name {
  table: string;
  column?: string;
}

const HOLDS_QUERIES = /\.(?:sql|prisma)$|mapper[^/]*\.xml$|\.(?:hbm|orm)\.xml$/i;
const SCHEMA_DUMP = /(?:^|\/)(?:schema|structure|latest)\.(?:sql|rb)$|ModelSnapshot\.cs$|\.designer\.cs$/i;
const MAX_LINE_LENGTH = 2000;
// How far from its table a query may name a column.
const QUERY_REACH = 25;
const MAX_EXCERPT = 100;

/** Finds the first line in each file at the head that still names a table or column. It reads the files once. */
export function mentionFinder(context: CheckContext): (name: Name) => Promise<Evidence[]> {
  let texts: Promise<[string, string][]> | undefined;
  return async (name) => {
    // A name that is worked out when the migration runs cannot be searched for.
    if (/[{%?]/.test(`${name.table}${name.column ?? ""}`) || !spellingsOf(name.column ?? name.table)) return [];
    texts ??= readCode(context);
    const { mayHold, lineIn } =
      name.column === undefined ? tableSearch(name.table) : columnSearch(name.table, name.column);
    return (await texts).flatMap(([file, text]) => {
      if (!mayHold.every((pattern) => pattern.test(text))) return [];
      const lines = text
        .split("\n")
        .map((line) => (line.length > MAX_LINE_LENGTH || looksLikeComment(line) ? " " : line));
      const index = lineIn(lines);
      const excerpt = lines[index]?.trim().replaceAll("`", "'").slice(0, MAX_EXCERPT);
      return index < 0 ? [] : { file, line: index + 1, text: `\`${excerpt}\`` };
    });
  };
}

async function readCode({ change, files }: CheckContext): Promise<[string, string][]> {
  const isSearched = (path: string): boolean => {
    const kind = files.kinds.of(path);
    const isCode = kind === "source" || kind === "unsupported" || (kind === "other" && HOLDS_QUERIES.test(path));
    return (
      isCode &&
      !formatOf(path) &&
      !SCHEMA_DUMP.test(path) &&
      !(path.endsWith(".sql") && (isInMigrationFolder(path) || /down\.sql$/.test(path)))
    );
  };
  const codeFirst = (a: string, b: string): number =>
    Number(!languageOf(a)) - Number(!languageOf(b)) || compareText(a, b);
  const paths = [...change.head.files.keys()].filter(isSearched).sort(codeFirst);
  const contents = await change.head.read(paths);
  return paths.flatMap((path): [string, string][] => {
    const bytes = contents.get(path);
    return Buffer.isBuffer(bytes) ? [[path, decodeText(bytes)]] : [];
  });
}

interface Search {
  /** A file that lacks one of these is passed over. */
  mayHold: RegExp[];
  /** The index of the line, or -1. */
  lineIn(lines: readonly string[]): number;
}

const QUOTE = String.raw`\\?["'\x60[\]]?`;

/** How queries, query builders and mappings name a table, and how its model is declared and asked. */
function tablePatterns(table: string): { query: RegExp; model: RegExp } {
  const [exact, model] = [spellingsOf(table), modelSpellingsOf(table)];
  const inSql = String.raw`\b(?:from|join|into|update|table)\s+(?:${QUOTE}\w+${QUOTE}\.)?${QUOTE}${exact}\b(?![./-])(?!["']\s*;?\s*$(?<=\bfrom\s+["']\w+["']\s*;?\s*))(?!\s+import\b)`;
  const inBuilder = String.raw`(?:\b(?:knex|trx|db|from|into|join|selectFrom|insertInto|updateTable|deleteFrom|Entity|@map)|table(?:_?name)?_*)\s*[(=:]\s*(?:name\s*[=:]\s*)?["'\x60]${exact}["'\x60]`;
  const inOrm = String.raw`\b${model}\.(?:objects|query|where|find\w+|upsert|(?:create|update|delete)Many)\b|\b(?:query|select|DbSet|Repository)[(<]${model}[)>]`;
  const declared = String.raw`\b(?:class|model|struct|type|record)\s+${model}(?:Model|Entity|Record|Row)?\b(?!\s*[,}=])`;
  return { query: new RegExp(`${inSql}|${inBuilder}|${inOrm}`, "i"), model: new RegExp(declared, "i") };
}

function tableSearch(table: string): Search {
  const { query, model } = tablePatterns(table);
  const isMapped = (line: string): boolean =>
    model.test(line) && /^model\s|\b(?:Model|Base|\w+Record)\s*[){]?:?\s*$/.test(line);
  return {
    mayHold: [new RegExp(modelSpellingsOf(table), "i")],
    lineIn: (lines) => lines.findIndex((line, index) => query.test(withKeywordAbove(lines, index)) || isMapped(line)),
  };
}

/** Formatted SQL may put `FROM` on a line of its own. */
function withKeywordAbove(lines: readonly string[], index: number): string {
  const keyword = /\b(?:FROM|JOIN|INTO|UPDATE)\s*$/.exec(lines[index - 1] ?? "")?.[0] ?? "";
  return `${keyword} ${lines[index]}`;
}

/** A column counts after its table's name and a dot, in a query on its table, or in its table's model. */
function columnSearch(table: string, column: string): Search {
  const { query, model } = tablePatterns(table);
  const [owner, spelled] = [modelSpellingsOf(table), spellingsOf(column)];
  const named = new RegExp(String.raw`(?<![\w-])${spelled}(?![^\W_]|_[^_]|-)`, "i");
  const qualified = new RegExp(String.raw`\b${owner}${QUOTE}(?:\??\.|->)${QUOTE}${spelled}\b(?!\()`, "i");
  // A plain word such as `name` must be spelled exactly, or it is as likely to be another table's or a variable.
  const inQuery = isCompound(column) ? named : new RegExp(named.source);
  const isMember = new RegExp(String.raw`^\s*(?:[\w<>[\]?,.]+\s+)*${spelled}\b(?!\s*\()|["']${spelled}["']`, "i");
  return {
    mayHold: [named, new RegExp(owner, "i")],
    lineIn(lines) {
      const hits = lines.flatMap((line, index) => {
        if (model.test(line))
          return blockAt(lines, index).filter(
            (at) => isMember.test(lines[at] as string) && named.test(lines[at] as string),
          );
        if (query.test(withKeywordAbove(lines, index)))
          return statementAt(lines, index).filter((at) => inQuery.test(lines[at] as string));
        return [];
      });
      return hits[0] ?? lines.findIndex((line) => qualified.test(line));
    },
  };
}

const range = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, offset) => first + offset);

/** The lines that stand directly in the declaration that starts at `index`. */
function blockAt(lines: readonly string[], index: number): number[] {
  const indentOf = (at: number): number => (lines[at] as string).search(/[^\s{]/);
  const end = lines.findIndex((_, at) => at > index && indentOf(at) >= 0 && indentOf(at) <= indentOf(index));
  const body = range(index + 1, (end < 0 ? lines.length : end) - 1).filter((at) => indentOf(at) >= 0);
  return body.filter((at) => indentOf(at) === indentOf(body[0] as number));
}

/** The lines around `index` up to where a statement, a block or a string of several lines seems to end. */
function statementAt(lines: readonly string[], index: number): number[] {
  const ends = (at: number): boolean =>
    /^$|(?:[;:]|["'`]\)+|"""|`)\s*$|^\s*[})]+\s*$|\)\s*\{\s*$/.test(lines[at] ?? "");
  let [first, last] = [index, index];
  while (index - first < QUERY_REACH && !ends(first - 1)) first--;
  while (last - index < QUERY_REACH && !ends(last) && last + 1 < lines.length) last++;
  return range(first, last);
}

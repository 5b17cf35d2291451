import { modelSpellingsOf, spellingsOf } from "./spellings.js";

/** A search of code by its text, since queries are strings and the languages are many. */
export interface Search {
  /** A file that lacks one of these is passed over. */
  mayHold: RegExp[];
  /** The index of the line, or -1. */
  lineIn(lines: readonly string[]): number;
}

// How far from its table a query may name a column.
const QUERY_REACH = 25;

const QUOTE = String.raw`\\?["'\x60[\]]?`;
const IMPORT = /^\s*(?:import\s|from\s+\S+\s+import\s|(?:export\s.*|\})\s*from\s+["'])/;

const anyCase = (pattern: string): RegExp => new RegExp(pattern, "i");

/** How queries, query builders and mappings name a table, and how its model is declared. */
function tablePatterns(table: string) {
  const [exact, model] = [spellingsOf(table), modelSpellingsOf(table)];
  const inSql = String.raw`\b(?:from|join|into|update|table)\s+(?:${QUOTE}\w+${QUOTE}\.)?${QUOTE}${exact}\b(?![./-])`;
  const builder = String.raw`\b(?:knex|trx|db|from|into|join|selectFrom|insertInto|deleteFrom|Entity)|@map|table(?:_?name)?_*`;
  const inBuilder = String.raw`(?:${builder})\s*[(=:]\s*(?:name\s*[=:]\s*)?["'\x60]${exact}["'\x60]`;
  const onModel = String.raw`\b${model}(?:\.|::)(?:objects|query|where\w*|find\w*|pluck|order|upsert|(?:create|update|delete)Many)\b`;
  const ofModel = String.raw`\b(?:query|select|DbSet|Repository)[(<]${model}[)>]`;
  const query = anyCase([inSql, inBuilder, onModel, ofModel].join("|"));
  return {
    isQuery: (lines: readonly string[], index: number): boolean =>
      query.test(withKeywordAbove(lines, index)) && !IMPORT.test(lines[index] as string),
    model: anyCase(
      String.raw`\b(?:class|model|struct|type|record)\s+${model}(?:Model|Entity|Record|Row)?\b(?!\s*[,}=])`,
    ),
    alias: anyCase(String.raw`\b${exact}${QUOTE}\s+(?:as\s+)?${QUOTE}(\w+)`),
  };
}

/** Formatted SQL may put `FROM` on a line of its own. */
function withKeywordAbove(lines: readonly string[], index: number): string {
  const keyword = /\b(?:FROM|JOIN|INTO|UPDATE)\s*$/.exec(lines[index - 1] ?? "")?.[0] ?? "";
  return `${keyword} ${lines[index]}`;
}

const IS_MAPPED = /^model\s|\b(?:Model|Base|\w+Record)\s*[){]?:?\s*$|\bextends (?:Model|Pivot|Authenticatable)\b/;
// Active Record and Eloquent take a model's columns from the database, so its class uses them without declaring them.
const HAS_IMPLICIT_COLUMNS = /\s<\s*[\w:]*(?:Record|Base)\s*$|\bextends (?:Model|Pivot|Authenticatable)\b/;

export function tableSearch(table: string): Search {
  const { isQuery, model } = tablePatterns(table);
  return {
    mayHold: [anyCase(modelSpellingsOf(table))],
    lineIn: (lines) =>
      lines.findIndex((line, index) => isQuery(lines, index) || (model.test(line) && IS_MAPPED.test(line))),
  };
}

/** A column counts in its table's model, in a query on its table, or after its table's name and a dot. */
export function columnSearch(table: string, column: string): Search {
  const { isQuery, model, alias } = tablePatterns(table);
  const [owner, spelled] = [modelSpellingsOf(table), spellingsOf(column)];
  // Django's lookups add to the name: `email__iexact`.
  const whole = String.raw`${spelled}(?![^\W_]|_[^_]|-)`;
  const after = (qualifier: string): string => String.raw`\b(?:${qualifier})${QUOTE}(?:\??\.|->)${QUOTE}${whole}(?!\()`;
  const alone = String.raw`(?<![\w:-]|(?:\.|\bas\s+)${QUOTE})${whole}(?!\()`;
  const declared = String.raw`^\s*(?:[\w<>[\]?,.]+\s+)*${spelled}\b(?!\s*\()|(?:column|map|db:).*["']${spelled}["']`;
  const [member, qualified] = [anyCase(declared), anyCase(after(owner))];
  const inQueryAt = (lines: readonly string[], index: number): number | undefined => {
    const named = anyCase(`${alone}|${after(alias.exec(lines[index] as string)?.[1] ?? owner)}`);
    return statementAt(lines, index).find((at) => named.test(lines[at] as string));
  };
  return {
    mayHold: [anyCase(spelled), anyCase(owner)],
    lineIn(lines) {
      const hits = lines.flatMap((line, index) => {
        if (model.test(line) && HAS_IMPLICIT_COLUMNS.test(line)) return useInModel(lines, index, spelled) ?? [];
        if (model.test(line)) return blockAt(lines, index).find((at) => member.test(lines[at] as string)) ?? [];
        return isQuery(lines, index) ? (inQueryAt(lines, index) ?? []) : [];
      });
      return hits[0] ?? lines.findIndex((line) => qualified.test(line));
    },
  };
}

/** The first line of a model's class that uses the column. A method or accessor of that name has taken its place. */
function useInModel(lines: readonly string[], index: number, column: string): number | undefined {
  const body = bodyAt(lines, index);
  const replacement = anyCase(
    String.raw`\b(?:def |function (?:get)?|(?:attr_\w+|attribute|delegate|store_accessor)\b.*:)${column}(?:Attribute)?\b`,
  );
  if (body.some((at) => replacement.test(lines[at] as string))) return undefined;
  const use = anyCase(
    String.raw`(?:(?<!:):|\bself\.|\$this->)${column}\b(?!\()|["']${column}["']|(?<![\w.$@>])${column}(?::\s|[.?])`,
  );
  return body.find((at) => use.test(lines[at] as string) && !/\bignored_columns\b/.test(lines[at] as string));
}

const range = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, offset) => first + offset);

const indentOf = (line: string | undefined): number => line?.search(/[^\s{]/) ?? -1;

/** The lines within the declaration that starts at `index`. */
function bodyAt(lines: readonly string[], index: number): number[] {
  const end = lines.findIndex(
    (line, at) => at > index && indentOf(line) >= 0 && indentOf(line) <= indentOf(lines[index]),
  );
  return range(index + 1, (end < 0 ? lines.length : end) - 1).filter((at) => indentOf(lines[at]) >= 0);
}

/** Those that stand directly in it. */
function blockAt(lines: readonly string[], index: number): number[] {
  const body = bodyAt(lines, index);
  return body.filter((at) => indentOf(lines[at]) === indentOf(lines[body[0] as number]));
}

/** The lines around `index` up to where a statement, a block or a string of several lines seems to end. */
function statementAt(lines: readonly string[], index: number): number[] {
  const ends = (at: number): boolean =>
    /^$|(?:[;:]|["'`]\)+|"""|`)\s*$|^\s*(?:[})]+|end)\s*$|\)\s*\{\s*$/.test(lines[at] ?? "");
  let [first, last] = [index, index];
  while (index - first < QUERY_REACH && !ends(first - 1)) first--;
  while (last - index < QUERY_REACH && !ends(last) && last + 1 < lines.length) last++;
  return range(first, last);
}

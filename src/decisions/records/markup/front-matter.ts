import { isMap, isScalar, isSeq, parseDocument, Scalar } from "yaml";
import { lineFinder } from "../../../model/text.js";

export interface FrontMatterEntry {
  key: string;
  line: number;
  values: string[];
}

export interface FrontMatter {
  /** Nested keys stand beside the others: `scope: { paths }` gives `paths`. */
  entries: FrontMatterEntry[];
  /** The text with the front matter blanked, so that lines keep their numbers. */
  body: string;
  /** The front matter as written, with the lines that it has in the file. */
  source: string;
}

const FRONT_MATTER = /(?<!.)(\s*---[ \t]*\n)(.*?)^(?:---|\.\.\.)[ \t]*$/ms;

export function splitFrontMatter(text: string): FrontMatter {
  const [whole, opening = "", yaml = ""] = FRONT_MATTER.exec(text) ?? [];
  if (whole === undefined) return { entries: [], body: text, source: "" };
  const source = opening.replace("---", "") + yaml;
  return {
    entries: readYaml(source) ?? readLoosely(source),
    body: whole.replace(/[^\n]+/g, "") + text.slice(whole.length),
    source,
  };
}

/** Walks the syntax tree and follows no alias, so that none can multiply. */
function readYaml(source: string): FrontMatterEntry[] | undefined {
  const document = parseDocument(source, { schema: "failsafe", prettyErrors: false, uniqueKeys: false });
  if (document.errors.length > 0 || !isMap(document.contents)) return undefined;
  const lineAt = lineFinder(source);
  const entries: FrontMatterEntry[] = [];
  const pairs = [...document.contents.items];
  for (const { key, value } of pairs) {
    if (!isScalar(key)) continue;
    const line = lineAt(key.range[0]);
    if (isMap(value) && value.items.some((pair) => pair.value)) for (const pair of value.items) pairs.push(pair);
    else {
      const items = isSeq(value) ? value.items : value ? [value] : [];
      // `{accepted}` and `**accepted**` are a map and an alias to YAML, and plain text to their author.
      const values = items.map((item) =>
        item instanceof Scalar ? String(item.value) : source.slice(item.range?.[0], item.range?.[1]),
      );
      entries.push({ key: String(key.value), line, values });
    }
  }
  return entries;
}

/** Site generators accept front matter that is not valid YAML, such as a title with a colon or a bare `@login`. */
function readLoosely(source: string): FrontMatterEntry[] {
  const entries: FrontMatterEntry[] = [];
  const unquoted = (value: string): string => value.trim().replace(/^(["'])(.*)\1$/, "$2");
  for (const [index, raw] of source.split("\n").entries()) {
    const line = raw.trim().replace(/ #( .*)?$/, "");
    const [, key, value = ""] = /^([\p{L}_][\p{L}\w -]*):(.*)$/u.exec(line) ?? [];
    if (line.startsWith("- ")) entries.at(-1)?.values.push(unquoted(line.slice(2)));
    else if (key !== undefined) {
      const items = /^\[([^[\]]*)\]$/.exec(value.trim())?.[1]?.split(/,(?![^{},]*(?:,[^{},]*){0,8}\})/) ?? [value];
      entries.push({ key, line: index + 1, values: items.map(unquoted).filter(Boolean) });
    }
  }
  return entries;
}

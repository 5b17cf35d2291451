import { languageOf } from "../../../languages/registry.js";
import { compareText } from "../../../model/collections.js";
import type { Evidence } from "../../../model/finding.js";
import { decodeText } from "../../../model/text.js";
import { looksLikeComment } from "../../../source/guessed-comments.js";
import type { CheckContext } from "../../check.js";
import { isView } from "../../input/views.js";
import { formatOf, isInMigrationFolder } from "../paths.js";
import { columnSearch, tableSearch } from "./searches.js";
import { spellingsOf } from "./spellings.js";

interface Name {
  table: string;
  column?: string;
}

const HOLDS_QUERIES = /\.(?:sql|prisma)$|mapper[^/]*\.xml$|\.(?:hbm|orm)\.xml$/i;
const SCHEMA_DUMP = /(?:^|\/)(?:schema|structure|latest)\.(?:sql|rb)$|ModelSnapshot\.cs$|\.designer\.cs$/i;
const MAX_LINE_LENGTH = 2000;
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
    const isCode =
      kind === "source" || kind === "unsupported" || (kind === "other" && (HOLDS_QUERIES.test(path) || isView(path)));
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

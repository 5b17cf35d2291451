import {
  type Alias,
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseAllDocuments,
} from "yaml";
import { remember } from "../../model/collections.js";
import { Unreadable } from "./text.js";

// Far more than any file that people write, and reached in under a second by aliases that multiply or go in a circle.
const MAX_VALUES = 500_000;
const MAX_DEPTH = 100;

/** A YAML or JSON value with its line. Aliases and merge keys are resolved, and every scalar is its text. */
export interface Data {
  /** That of its key, when it has one. */
  line: number;
  /** Empty unless it is a scalar. */
  text: string;
  items: readonly Data[];
  fields: ReadonlyMap<string, Data>;
}

const NO_FIELDS: Data["fields"] = new Map();

/** One value for each document in the text. */
export function readYaml(text: string): Data[] {
  const lines = new LineCounter();
  const documents = parseAllDocuments(text, {
    lineCounter: lines,
    schema: "failsafe",
    uniqueKeys: false,
    prettyErrors: false,
  });
  const lineAt = (offset: number): number => lines.linePos(offset).line;
  let allowance = MAX_VALUES;

  const read = (document: Document, written: unknown, key: unknown, depth: number): Data => {
    const line = lineAt([key, written].find(isNode)?.range?.[0] ?? 0);
    if (--allowance < 0 || depth > MAX_DEPTH) throw new Unreadable("its aliases expand without end", line);
    const node = isAlias(written) ? resolved(written, document) : written;
    if (isAlias(written) && !node) throw new Unreadable(`the alias \`*${written.source}\` names no anchor`, line);
    const inner = (value: unknown, at?: unknown): Data => read(document, value, at, depth + 1);
    if (isSeq(node)) return { line, text: "", items: node.items.map((item) => inner(item)), fields: NO_FIELDS };
    if (!isMap(node))
      return { line, text: isScalar(node) ? String(node.value ?? "") : "", items: [], fields: NO_FIELDS };
    const fields = new Map(node.items.map((pair) => [String(pair.key), inner(pair.value, pair.key)]));
    return { line, text: "", items: [], fields: withMergedKeys(fields) };
  };

  return documents.map((document) => {
    const [error] = document.errors;
    if (error) throw new Unreadable(`it is not valid YAML: ${error.message}`, lineAt(error.pos[0]));
    return read(document, document.contents, undefined, 0);
  });
}

const targets = new WeakMap<object, unknown>();

/** The library searches the whole document each time that it is asked. */
function resolved(alias: Alias, document: Document): unknown {
  return remember(targets, alias, () => alias.resolve(document));
}

function withMergedKeys(fields: Map<string, Data>): Map<string, Data> {
  const merged = fields.get("<<");
  if (!merged) return fields;
  fields.delete("<<");
  const inherited = [...merged.items.toReversed(), merged].flatMap((source) => [...source.fields]);
  return new Map([...inherited, ...fields]);
}

/** The value at a path of keys. */
export function at(data: Data | undefined, ...keys: string[]): Data | undefined {
  return keys.reduce((found, key) => found?.fields.get(key), data);
}

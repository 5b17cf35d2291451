import { type Document, isMap, isNode, isSeq, LineCounter, parseDocument, visit, type YAMLError } from "yaml";
import type { core } from "zod/mini";
import { messageOf } from "../model/errors.js";
import type { CheckInfo } from "../model/finding.js";
import { settingsSchema } from "./schema.js";
import type { Settings } from "./settings.js";

export interface ConfigProblem {
  line: number;
  message: string;
}

export type ParsedSettings = { settings: Settings } | { problems: ConfigProblem[] };

type KeyPath = readonly PropertyKey[];

const MAX_PROBLEMS = 5;

const QUOTE_ADVICE = 'Put quotes around a value that starts with "@" or "*".';

/** Reads a configuration file's text. Problems come in the order of their lines. */
export function parseSettings(text: string, checks: readonly CheckInfo[] = []): ParsedSettings {
  const lines = new LineCounter();
  // Text pasted from a web page is indented with no-break spaces, which YAML takes for letters.
  const document = parseDocument(text.replaceAll("\u00a0", " "), {
    lineCounter: lines,
    prettyErrors: false,
    merge: true,
    logLevel: "error",
    // The parser compares every key with every other, and minds letter case.
    uniqueKeys: false,
  });
  const problemAt = (offset: number, message: string): ConfigProblem => ({ line: lines.linePos(offset).line, message });
  const [syntaxError] = document.errors;
  const fence = syntaxError ? text.search(/^```/m) : -1;
  if (fence >= 0) return { problems: [problemAt(fence, "Backticks are not YAML. Remove the Markdown fence.")] };
  if (syntaxError) return { problems: [problemAt(syntaxError.pos[0], describeSyntaxError(syntaxError))] };
  const repeated = repeatedKey(document);
  if (repeated !== undefined)
    return { problems: [problemAt(repeated, "This key appears twice. Merge the two into one.")] };

  let data: unknown;
  try {
    data = document.toJS() ?? {};
  } catch (error) {
    return { problems: [problemAt(...describeAliasError(document, error))] };
  }
  const result = settingsSchema(checks).safeParse(data, { reportInput: true });
  if (result.success) return { settings: result.data };
  const problems = result.error.issues
    .flatMap(describeIssue)
    .slice(0, MAX_PROBLEMS)
    .map(([path, message]) => problemAt(offsetOf(document, path), message));
  return { problems: problems.sort((a, b) => a.line - b.line) };
}

function keyName(key: unknown): string {
  return String(key).trim().toLowerCase();
}

/** The offset of a key that its map already has. */
function repeatedKey(document: Document): number | undefined {
  let offset: number | undefined;
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<string>();
      for (const { key } of items) {
        if (seen.has(keyName(key)) && isNode(key)) offset ??= key.range?.[0];
        seen.add(keyName(key));
      }
    },
  });
  return offset;
}

function describeSyntaxError({ code, message }: YAMLError): string {
  if (code === "MULTIPLE_DOCS") return 'A second YAML document starts here. Remove the "---".';
  if (code === "TAB_AS_INDENT") return "YAML does not allow tabs for indentation. Use spaces.";
  return `${message}. ${code === "BAD_SCALAR_START" || code === "BAD_ALIAS" ? QUOTE_ADVICE : "Correct the YAML."}`;
}

/** The parser refuses aliases that name no anchor, or that multiply into a huge value. */
function describeAliasError(document: Document, error: unknown): [offset: number, message: string] {
  const unresolved = messageOf(error).startsWith("Unresolved alias");
  let offset = 0;
  visit(document, {
    Alias(_, alias) {
      offset = alias.range?.[0] ?? 0;
      return unresolved && !messageOf(error).endsWith(alias.source) ? undefined : visit.BREAK;
    },
  });
  if (unresolved) return [offset, `This alias names no anchor. ${QUOTE_ADVICE}`];
  return [offset, "The YAML aliases expand too many times. Write the values out."];
}

function describeIssue(issue: core.$ZodIssue): [path: KeyPath, message: string][] {
  const { path, input, message } = issue;
  if (issue.code === "unrecognized_keys") {
    const advice = message.split("\n");
    return issue.keys.map((key, index) => [
      [...path, key],
      `Unknown key "${dotted([...path, key])}". ${advice[index]}`,
    ]);
  }
  if (path.length === 0) return [[path, `The file ${message}.`]];
  if (input === undefined) return [[path, `"${dotted(path)}" is missing. It ${message}.`]];
  const found = typeof input === "object" ? "" : `, not ${JSON.stringify(input).slice(0, 80)}`;
  return [[path, `"${dotted(path)}" ${message}${found}.`]];
}

function dotted(path: KeyPath): string {
  return path.filter((part) => typeof part === "string").join(".");
}

/** Where the deepest part of `path` that the document has begins. */
function offsetOf(document: Document, path: KeyPath): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const part of path) {
    let marker: unknown;
    if (typeof part === "number") {
      // A single item may stand for its list.
      node = isSeq(node) ? node.items[part] : node;
      marker = node;
    } else {
      const pair = isMap(node) ? node.items.find(({ key }) => keyName(key) === keyName(part)) : undefined;
      node = pair?.value;
      marker = pair?.key;
    }
    if (isNode(marker) && marker.range) offset = marker.range[0];
  }
  return offset;
}

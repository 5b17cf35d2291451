import type { Outline } from "../../../languages/outline.js";
import type { SourceFile } from "../../../source/source-file.js";
import type { SourceText } from "../../../source/source-text.js";
import { type Migration, type Operation, other, unreadableFile } from "../operations.js";
import { isListOfMigrations, nameOf, versionOf } from "../paths.js";
import { commonCall } from "../tools/common.js";
import { TOOLS } from "../tools/registry.js";
import { declarationsOf, isWayDown, namesUsedIn } from "./declarations.js";
import { looksLikeSql, readRawSql, readText, sqlPassedTo } from "./embedded-sql.js";
import type { Tool } from "./tool.js";
import { type Call, printed, type Text } from "./values.js";
import { Walk } from "./walk.js";

/** Undefined for a file that turns out to be no migration, such as the code that runs them. */
export function readCode({ path, source }: SourceFile): Migration | undefined {
  const isNumbered = versionOf(path) !== undefined;
  const unreadable = (cause: string, line?: number): Migration | undefined =>
    isNumbered || TOOLS.some((tool) => isWrittenFor(tool, path, source))
      ? unreadableFile(path, cause, source.text, line)
      : undefined;
  try {
    const outline = source.outline();
    if (!outline) return unreadable(source.problem ?? "migrations in its language are not read");
    const [error] = source.unparsed;
    const broken = error && unreadable("of a syntax error", source.lineAt(error.start));
    const migration = readOutline(outline, path, source);
    if (!migration || !broken) return migration ?? broken;
    return { ...migration, operations: [...migration.operations, ...broken.operations] };
  } catch (error) {
    if (error instanceof RangeError) return unreadable("its loops or calls go too deep to follow");
    throw error;
  }
}

const isWrittenFor = ({ files, sign }: Tool, path: string, source: SourceText): boolean =>
  files.test(path) && sign.test(source.text);

function readOutline(outline: Outline, path: string, source: SourceText): Migration | undefined {
  const declarations = declarationsOf(outline);
  const names = [...declarations.keys()];
  const walk = new Walk(declarations);
  const tool = TOOLS.find((known) => isWrittenFor(known, path, source) && names.some((name) => known.wayUp.test(name)));
  for (const name of tool ? names.filter((name) => tool.wayUp.test(name)) : entriesOf(declarations, path))
    walk.enter(name);
  const operations = withoutRepeats(walk.events.flatMap((event) => operationsOf(event, tool, source)));
  const migration = { file: path, id: nameOf(path), operations: operations.filter(isOnApplicationsTable) };
  if (tool) return { ...migration, runs: "once", ...tool.describe?.((name) => walk.global(name), path) };
  if (versionOf(path) !== undefined && (operations.length > 0 || /\bup|migrat/i.test(names.join(" ")))) {
    // It must not look as if it did nothing.
    const opaque: Operation = { ...other("runs code whose effect is not known"), line: 1, wording: "" };
    return { ...migration, runs: "once", ...(operations.length === 0 && { operations: [opaque] }) };
  }
  if (migration.operations.length === 0) return undefined;
  return { ...migration, runs: isListOfMigrations(path) ? "list" : "repeatable" };
}

/** Without a known tool, the way up is what the file leaves for others to call, and any list of migrations. */
function entriesOf(declarations: ReadonlyMap<string, Outline>, path: string): string[] {
  const used = new Set([...declarations.values()].flatMap((value) => [...namesUsedIn(value)]));
  const isList = ({ kind }: Outline): boolean => (kind === "list" || kind === "record") && isListOfMigrations(path);
  return [...declarations].flatMap(([name, value]) =>
    !isWayDown(name) && (!name || !used.has(name) || isList(value)) ? name : [],
  );
}

/** The same line may be reached in several ways. */
function withoutRepeats(operations: readonly Operation[]): Operation[] {
  return [...new Map(operations.map((operation) => [JSON.stringify(operation), operation])).values()];
}

const RECORDS_MIGRATIONS = /^_*(?:(?:schema|db|goose_db)_?(?:versions?|migrations?)|migrations?(?:_history)?)$/i;

const isOnApplicationsTable = (operation: Operation): boolean =>
  !("table" in operation && RECORDS_MIGRATIONS.test(operation.table));

function operationsOf(event: Call | Text, tool: Tool | undefined, source: SourceText): Operation[] {
  if (event.kind === "text") return !tool && looksLikeSql(event) ? readText(event, source) : [];
  const line = source.lineAt(event.start);
  const reader = tool && Object.hasOwn(tool.calls, event.name) ? tool.calls[event.name] : undefined;
  const results = reader ? [reader(event) ?? []].flat() : [...commonCall(event), ...sqlPassedTo(event)];
  return results.flatMap((result) => {
    if (result.kind === "sql") return readRawSql(result, source, line);
    const followers = result.kind === "run-code" ? event.inner : event.chained.filter(isPartOf(event));
    const calls = [event, ...followers].map((call) => printed(call, tool?.inert));
    return { ...result, line, wording: `${"table" in result ? result.table : ""} ${calls.join(" ")}` };
  });
}

/** `.then(…)` and `.execute()` say nothing of the schema. */
const isPartOf =
  (call: Call) =>
  (later: Call): boolean =>
    !/^(?:then|catch|finally|execute)$/.test(later.name) && (call.inner.length === 0 || call.inner.includes(later));

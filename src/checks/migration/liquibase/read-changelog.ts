import type { SourceFile } from "../../../source/source-file.js";
import type { SourceText } from "../../../source/source-text.js";
import { type Element, xmlElements } from "../../input/xml.js";
import { readText } from "../code/embedded-sql.js";
import { type Migration, type Operation, other, unreadableFile } from "../operations.js";
import { CHANGES } from "./changes.js";
import { yamlElements } from "./elements.js";

// Liquibase leaves these out of a change set's checksum.
const NO_CHANGE = /^(?:rollback|preConditions|comment|validCheckSum|modifySql)$/i;

/** One migration for each change set. */
export function readChangelog({ path, source }: SourceFile): Migration[] {
  try {
    const roots = /\.xml$/i.test(path) ? xmlElements(source.text) : yamlElements(source.text);
    const changeSets = roots.flatMap(({ children }) => children.filter(({ name }) => name === "changeSet"));
    return changeSets.map((changeSet) => migrationOf(changeSet, path, source));
  } catch (error) {
    if (error instanceof SyntaxError) return [unreadableFile(path, `of a syntax error: ${error.message}`, source.text)];
    if (error instanceof RangeError) return [unreadableFile(path, "it is nested too deeply", source.text)];
    throw error;
  }
}

function migrationOf(changeSet: Element, file: string, source: SourceText): Migration {
  const { id, author, runOnChange, runAlways } = changeSet.attributes;
  const changes = changeSet.children.filter(({ name }) => !NO_CHANGE.test(name));
  const isConcurrent = changeSet.children.some(
    (child) => child.name === "modifySql" && /concurrently/i.test(wordingOf(child)),
  );
  const operations = changes.flatMap((change) => operationsOf(change, source));
  return {
    file,
    line: source.lineAt(changeSet.offset),
    id: `${author}:${id}`,
    runs: runOnChange === "true" || runAlways === "true" ? "repeatable" : "once",
    operations: operations.map((found) =>
      found.kind === "add-index" && isConcurrent ? { ...found, concurrent: true } : found,
    ),
  };
}

function operationsOf(change: Element, source: SourceText): Operation[] {
  const { name, attributes, text, textOffset } = change;
  if (name === "sql") return readText({ kind: "text", text, start: textOffset, end: source.text.length - 1 }, source);
  const edits = Object.hasOwn(CHANGES, name) ? [CHANGES[name]?.(attributes, change) ?? []].flat() : [other()];
  return edits.map((edit) => ({ ...edit, line: source.lineAt(change.offset), wording: wordingOf(change) }));
}

function wordingOf({ name, attributes, children, text }: Element): string {
  const stated = Object.entries(attributes).filter(([key]) => key !== "remarks");
  return `${name}(${stated.sort()} ${text.replace(/\s+/g, " ").trim()} ${children.map(wordingOf)})`;
}

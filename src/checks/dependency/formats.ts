import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { parse as parseToml, TomlError } from "smol-toml";
import { lineFinder } from "../../model/text.js";
import { Unreadable } from "../input/text.js";
import { entriesAt, type Pinned, textAt } from "./ecosystem.js";

export function readJson(text: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (first)
    throw new Unreadable(`it is not valid JSON: ${printParseErrorCode(first.error)}`, lineFinder(text)(first.offset));
  return value;
}

export function readToml(text: string): unknown {
  try {
    return parseToml(text);
  } catch (error) {
    if (error instanceof TomlError) throw new Unreadable("it is not valid TOML", error.line);
    throw error;
  }
}

/** A list of tables with a name and a version, as most lock files have. */
export function pinnedIn(lock: unknown, key: string): Pinned[] {
  return entriesAt(lock, key).map(([, entry]) => ({
    name: textAt(entry, "name") ?? "",
    version: textAt(entry, "version") ?? "",
  }));
}

/** For lock files that a program writes with one package to a line. The pattern captures the name and the version. */
export function pinnedBy(pattern: RegExp, text: string): Pinned[] {
  return [...text.matchAll(pattern)].map(([, name = "", version = ""]) => ({ name, version }));
}

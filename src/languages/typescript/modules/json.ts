import { parse } from "jsonc-parser";

export type JsonObject = ReadonlyMap<string, unknown>;

/** As much as can be made of a manifest, with comments and trailing commas allowed. */
export function readJson(text: string): JsonObject {
  try {
    return objectOf(parse(text, [], { allowTrailingComma: true }));
  } catch (error) {
    // Nested too deeply for any toolchain to read either.
    if (error instanceof RangeError) return new Map();
    throw error;
  }
}

export function objectOf(value: unknown): JsonObject {
  return new Map(typeof value === "object" && value !== null && !Array.isArray(value) ? Object.entries(value) : []);
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value === undefined ? [] : [value];
}

export function stringsOf(value: unknown): string[] {
  return listOf(value).filter((item) => typeof item === "string");
}

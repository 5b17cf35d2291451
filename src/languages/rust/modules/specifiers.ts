/** What the extractor asks `RustModules` for. */
export type Specifier =
  | { kind: "crate" | "self" }
  /** The module this many files above. */
  | { kind: "super"; levels: number }
  /** A dependency, or the package's own library. */
  | { kind: "extern"; name: string }
  /** `mod name;`, with the inline modules around it and its `#[path]`. */
  | { kind: "mod"; folders: readonly string[]; name: string; path?: string | undefined }
  /** The files that hold a `macro_rules!` which no import names. */
  | { kind: "macro"; name: string };

export function formatSpecifier(specifier: Specifier): string {
  return JSON.stringify(specifier);
}

export function parseSpecifier(text: string): Specifier {
  return JSON.parse(text) as Specifier;
}

/** Macros are named apart from everything else. */
export const MACRO_NAMESPACE = "!";

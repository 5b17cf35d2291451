import { c } from "./c/language.js";
import { csharp } from "./csharp/language.js";
import { go } from "./go/language.js";
import { java } from "./java/language.js";
import type { Language } from "./language.js";
import { python } from "./python/language.js";
import { rust } from "./rust/language.js";
import { typescript } from "./typescript/language.js";

export const LANGUAGES: readonly Language[] = [typescript, python, go, rust, java, csharp, c];

const BY_EXTENSION = new Map(LANGUAGES.flatMap((language) => language.extensions.map((ending) => [ending, language])));

export function extensionOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") ? path.slice(dot).toLowerCase() : "";
}

export function languageOf(path: string): Language | undefined {
  return BY_EXTENSION.get(extensionOf(path));
}

import { groupBy } from "../model/collections.js";
import { c } from "./c/language.js";
import { csharp } from "./csharp/language.js";
import { go } from "./go/language.js";
import { java } from "./java/language.js";
import { kotlin } from "./kotlin/language.js";
import type { Family, Language } from "./language.js";
import { php } from "./php/language.js";
import { python } from "./python/language.js";
import { ruby } from "./ruby/language.js";
import { rust } from "./rust/language.js";
import { typescript } from "./typescript/language.js";

export const LANGUAGES: readonly Language[] = [typescript, python, go, rust, java, kotlin, csharp, c, php, ruby];

const BY_EXTENSION = new Map(LANGUAGES.flatMap((language) => language.extensions.map((ending) => [ending, language])));

const FAMILIES: readonly Family[] = [...groupBy(LANGUAGES, ({ family, name }) => family ?? name).values()];

const BY_LANGUAGE = new Map<Language | undefined, Family>(
  FAMILIES.flatMap((family) => family.map((language) => [language, family])),
);

export function extensionOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") ? path.slice(dot).toLowerCase() : "";
}

export function languageOf(path: string): Language | undefined {
  return BY_EXTENSION.get(extensionOf(path));
}

/** The same object for all its languages. */
export function familyOf(language: Language | undefined): Family | undefined {
  return BY_LANGUAGE.get(language);
}

export function familyAt(path: string): Family | undefined {
  return familyOf(languageOf(path));
}

export function familiesOf(languages: readonly Language[]): Family[] {
  return [...new Set(languages.map(familyOf))].filter((family) => family !== undefined);
}

import { DEFAULT_EXPORT } from "../../expression.js";
import type { Offer } from "../../modules.js";

/** The name that the reference of a tag bears when nothing imports its component. */
export function componentTag(name: string): string {
  return `<${name}>`;
}

export function pascalCase(text: string): string {
  return text.replace(/(?:^|[-_. ]+)(\w)/g, (_, letter: string) => letter.toUpperCase());
}

/** `FeeBadge` and `fee-badge` as `Fee` and `Badge`. */
export function wordsOf(name: string): string[] {
  return pascalCase(name).split(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/);
}

/** A component that templates may write as `<FeeBadge>`, `<feeBadge>` or `<fee-badge>`. */
export function componentOffer(written: string, path: string, scope: string, target = DEFAULT_EXPORT): Offer {
  const name = pascalCase(written);
  const hyphenated = name.replace(/\B[A-Z]/g, "-$&").toLowerCase();
  const words = new Set([name, name.charAt(0).toLowerCase() + name.slice(1), hyphenated]);
  return { name: componentTag(name), words: [...words].map((word) => `<${word}`), path, target, scope };
}

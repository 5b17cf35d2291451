/** The specifier by which a CommonJS file's `exports` names the file itself. */
export const OWN_MODULE = "<own module>";

/** The global interface that gives `import.meta` its members. */
export const IMPORT_META = "ImportMeta";

/** The specifier of the declaration files that add to it. */
export const IMPORT_META_MODULE = "<import.meta>";

export function isRelative(specifier: string): boolean {
  return /^\.\.?(?:\/|$)/.test(specifier);
}

/** `@scope/name/a/b` as `@scope/name` and `./a/b`. */
export function splitPackage(specifier: string): { name: string; subpath: string } {
  const slash = specifier.indexOf("/", specifier.startsWith("@") ? specifier.indexOf("/") + 1 : 0);
  return slash < 0
    ? { name: specifier, subpath: "." }
    : { name: specifier.slice(0, slash), subpath: `.${specifier.slice(slash)}` };
}

/** The entry whose key is the specifier, or else the pattern with the longest prefix, and what its `*` stands for. */
export function matchPattern<T>(
  entries: Iterable<[string, T]>,
  specifier: string,
): { key: string; value: T; star: string } | undefined {
  let best: { key: string; value: T; star: string } | undefined;
  for (const [key, value] of entries) {
    if (key === specifier) return { key, value, star: "" };
    const star = starIn(key, specifier);
    if (star !== undefined && key.indexOf("*") > (best?.key.indexOf("*") ?? -1)) best = { key, value, star };
  }
  return best;
}

export function starIn(pattern: string, text: string): string | undefined {
  const at = pattern.indexOf("*");
  const suffix = pattern.slice(at + 1);
  const fits =
    at >= 0 && text.length >= pattern.length - 1 && text.startsWith(pattern.slice(0, at)) && text.endsWith(suffix);
  return fits ? text.slice(at, text.length - suffix.length) : undefined;
}

export function fillStar(pattern: string, star: string): string {
  return pattern.split("*").join(star);
}

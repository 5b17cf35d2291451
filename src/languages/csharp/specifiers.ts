/*
 * A specifier is a namespace's dotted name, with its types and the namespaces in it, or one of the
 * forms below.
 */

/** What the `global using`s of the file's project bring in. */
export const GLOBAL_USINGS = "<global usings>";

const ONLY_TYPES = ".*";

/** What `using` brings in: a namespace's types, but not the namespaces in it. */
export function typesOf(namespace: string): string {
  return namespace + ONLY_TYPES;
}

export function namespaceIn(specifier: string): string {
  return specifier.endsWith(ONLY_TYPES) ? specifier.slice(0, -ONLY_TYPES.length) : specifier;
}

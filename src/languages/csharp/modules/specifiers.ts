/*
 * A specifier is a namespace's dotted name, with its types and the namespaces in it, or one of the
 * forms below.
 */

/** What the `global using`s of the file's project bring in. */
export const GLOBAL_USINGS = "<global usings>";

/** The types of every namespace, for a Razor file, whose imports come from other files and from its folder. */
export const ANY_NAMESPACE = "<any namespace>";

const ONLY_TYPES = ".*";

/** What `using` brings in: a namespace's types, but not the namespaces in it. */
export function typesOf(namespace: string): string {
  return namespace + ONLY_TYPES;
}

export function namespaceIn(specifier: string): string {
  return specifier.endsWith(ONLY_TYPES) ? specifier.slice(0, -ONLY_TYPES.length) : specifier;
}

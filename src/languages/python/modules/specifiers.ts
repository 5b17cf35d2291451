/** Ends the specifier of a star import, which sees only the module's public names. */
export const STAR_SUFFIX = "*";

/** The specifier of the pytest fixtures that other files offer to a test. */
export const FIXTURES = "<fixtures>";

export function submodule(specifier: string, name: string): string {
  return specifier.endsWith(".") ? specifier + name : `${specifier}.${name}`;
}

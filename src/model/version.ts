/** A test keeps it equal to the version in package.json, which would otherwise be bundled whole. */
export const VERSION = "1.0.0";

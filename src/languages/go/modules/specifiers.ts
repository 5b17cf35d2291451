/** The specifier of the package that a file belongs to. */
export const OWN_PACKAGE = "<package>";

/** Before an import path: a module whose one member is that package, under the name that its files declare. */
export const BY_PACKAGE_NAME = "<named>";

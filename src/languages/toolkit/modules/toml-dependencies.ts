/** The tables and lists in which a TOML manifest declares its dependencies. */
export const TOML_DEPENDENCIES = /^\[.*dependenc.*\n(?:[^[\n].*\n|\n)*|^dependencies\s*=\s*\[(?:.*[^\]\n]\n)*.*/gm;

import { createRequire as __createRequire } from "node:module";import { fileURLToPath as __fileURLToPath } from "node:url";const require = __createRequire(import.meta.url);const __dirname = __fileURLToPath(new URL(".", import.meta.url));
var TOML_DEPENDENCIES=/^\[.*dependenc.*\n(?:[^[\n].*\n|\n)*|^dependencies\s*=\s*\[(?:.*[^\]\n]\n)*.*/gm;export{TOML_DEPENDENCIES};

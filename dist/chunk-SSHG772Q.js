var TOML_DEPENDENCIES=/^\[.*dependenc.*\n(?:[^[\n].*\n|\n)*|^dependencies\s*=\s*\[(?:.*[^\]\n]\n)*.*/gm;export{TOML_DEPENDENCIES};

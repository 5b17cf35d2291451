import { createRequire as __createRequire } from "node:module";import { fileURLToPath as __fileURLToPath } from "node:url";const require = __createRequire(import.meta.url);const __dirname = __fileURLToPath(new URL(".", import.meta.url));
function setOf(words){return new Set(words.trim().split(/\s+/))}function each(names,declare){return[...setOf(names)].map(declare).join(" ")}export{setOf,each};

import { createRequire as __createRequire } from "node:module";import { fileURLToPath as __fileURLToPath } from "node:url";const require = __createRequire(import.meta.url);const __dirname = __fileURLToPath(new URL(".", import.meta.url));
var VERSION="1.0.0";export{VERSION};

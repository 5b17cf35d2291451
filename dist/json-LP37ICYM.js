import { createRequire as __createRequire } from "node:module";import { fileURLToPath as __fileURLToPath } from "node:url";const require = __createRequire(import.meta.url);const __dirname = __fileURLToPath(new URL(".", import.meta.url));
import"./chunk-76FTGNZG.js";function renderJson(report){return`${JSON.stringify(report,null,2)}
`}export{renderJson};

import { createRequire as __createRequire } from "node:module";import { fileURLToPath as __fileURLToPath } from "node:url";const require = __createRequire(import.meta.url);const __dirname = __fileURLToPath(new URL(".", import.meta.url));
import{renderJson}from"./chunk-L3JTF4XL.js";import"./chunk-UJPGJ4DO.js";export{renderJson};

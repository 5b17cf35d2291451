import { createRequire as __createRequire } from "node:module";import { fileURLToPath as __fileURLToPath } from "node:url";const require = __createRequire(import.meta.url);const __dirname = __fileURLToPath(new URL(".", import.meta.url));
import{require_dist}from"./chunk-TE2B7VLI.js";import"./chunk-UJPGJ4DO.js";export default require_dist();

import { createRequire as __createRequire } from "node:module";import { fileURLToPath as __fileURLToPath } from "node:url";const require = __createRequire(import.meta.url);const __dirname = __fileURLToPath(new URL(".", import.meta.url));
import{SyntaxNode}from"./chunk-ALYSWN76.js";function marker(label,offset){return new SyntaxNode(` ${label}`,void 0,!1,offset,offset,void 0,"")}export{marker};

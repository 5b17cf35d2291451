import { createRequire as __createRequire } from "node:module";import { fileURLToPath as __fileURLToPath } from "node:url";const require = __createRequire(import.meta.url);const __dirname = __fileURLToPath(new URL(".", import.meta.url));
var NOTHING={kind:"group",items:[]},ESCAPED={n:`
`,r:`
`,t:"	","\n":" "};function unescaped(text){return text.replace(/\\([\s\S])/g,(_,character)=>ESCAPED[character]??character)}function memberOutline(owner,member){return owner.kind==="name"?{kind:"name",name:`${owner.name}.${member}`}:owner}export{NOTHING,unescaped,memberOutline};

import { createRequire as __createRequire } from "node:module";import { fileURLToPath as __fileURLToPath } from "node:url";const require = __createRequire(import.meta.url);const __dirname = __fileURLToPath(new URL(".", import.meta.url));
import{oneLine}from"./chunk-YY2HLVZE.js";var Markup=class{constructor(source){this.source=source}source};function html(literals,...values){return new Markup(literals.map((literal,index)=>literal+sourceOf(values[index])).join(""))}function trusted(source){return new Markup(source)}function sourceOf(value){return value instanceof Markup?value.source:typeof value=="object"?value.map(sourceOf).join(""):value===!1||value===void 0?"":oneLine(String(value)).replace(/[&<>"']/g,character=>`&#${character.charCodeAt(0)};`)}function phraseMarkup(phrase){
return html`${phrase.map(({text,code,href})=>{let content=code?html`<code>${text}</code>`:text;return href?html`<a href="${href}">${content}</a>`:content})}`}var theme_default=":root{color-scheme:light dark;--page: #f4f5f7;--card: #fff;--tint: #eef1f5;--border: #d3d9e0;--text: #1c2128;--muted: #59636e;--accent: #0a5fc7;--low: #1a7335;--medium: #806000;--high: #b04300;--critical: #c4202c}@media(prefers-color-scheme:dark){:root{--page: #0d1117;--card: #161b22;--tint: #222933;--border: #39424d;--text: #e6edf3;--muted: #9da7b3;--accent: #6cb2ff;--low: #56d364;--medium: #e3b341;--high: #ff9a52;--critical: #ff7b72}}[data-level=low]{--level: var(--low)}[dat\
a-level=medium]{--level: var(--medium)}[data-level=high]{--level: var(--high)}[data-level=critical]{--level: var(--critical)}*{box-sizing:border-box}body{max-width:78rem;margin:0 auto;padding:clamp(.5rem,2vw,1.25rem);background:var(--page);color:var(--text);font:.9375rem/1.5 system-ui,sans-serif;overflow-wrap:anywhere}h1,h2,h3,h4,p{margin:0}h1{font-size:1.4rem;line-height:1.3}h2{font-size:1.1rem}h3{font-size:1rem}a{color:var(--accent)}code,pre{font-family:ui-monospace,Menlo,Consolas,DejaVu Sans \
Mono,monospace;font-size:.9em}small,footer,.muted{color:var(--muted)}footer{font-size:.85rem}summary{cursor:pointer;font-weight:600}button{padding:0;border:0;background:none;color:inherit;font:inherit;text-align:start;cursor:pointer}input{padding:.3rem .6rem;border:1px solid var(--border);border-radius:6px;background:var(--card);color:inherit;font:inherit}:focus-visible{outline:2px solid var(--accent);outline-offset:2px}table{width:100%;border-collapse:collapse;font-variant-numeric:tabular-nums}\
th,td{padding:.35rem .6rem;border-bottom:1px solid var(--border);text-align:start}thead{color:var(--muted);font-size:.85rem;white-space:nowrap}.card{margin-bottom:.9rem;padding:clamp(.75rem,2vw,1.1rem);border:1px solid var(--border);border-radius:8px;background:var(--card)}.bar{display:flex;flex-wrap:wrap;gap:.5rem;align-items:center;justify-content:space-between;margin-bottom:.5rem}.badge{padding:.05rem .55rem;border:1px solid;border-radius:1rem;color:var(--level);font-size:.85rem;font-weight:6\
00;white-space:nowrap}.pager{margin-top:.5rem;color:var(--muted);font-size:.85rem;text-align:center;white-space:nowrap}.pager button{width:1.9rem;height:1.9rem;margin:0 .3rem;border:1px solid var(--border);border-radius:6px;color:var(--text);text-align:center}.pager [aria-disabled=true]{opacity:.4;cursor:default}";import{createHash}from"node:crypto";function renderPage({title,body,style="",script,data}){let css=theme_default+style,policy=["default-src 'none'",`style-src ${hashOf(css)}`,`script-src ${script?hashOf(script):"'none'"}`,"img-src data:","base-uri 'none'","form-action 'none'","require-trusted-types-for 'script'"],json=JSON.stringify(data??null).replaceAll("<","\\u003c");return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${trusted(css)}</style>
</head>
<body>
${body}
${data!==void 0&&html`<script type="application/json" id="data">${trusted(json)}</script>`}
${script&&html`<script>${trusted(script)}</script>`}
</body>
</html>
`.source}function hashOf(source){return`'sha256-${createHash("sha256").update(source).digest("base64")}'`}export{html,phraseMarkup,renderPage};

import theme from "embed:./theme.css";
import { createHash } from "node:crypto";
import { html, type Markup, trusted } from "./markup.js";

export interface Page {
  title: string;
  body: Markup;
  /** Follows the shared theme. */
  style?: string;
  script?: string;
  /** Any JSON value. The script reads it with `pageData()`. */
  data?: unknown;
}

/** One file that runs only its own script and style, and can load nothing. */
export function renderPage({ title, body, style = "", script, data }: Page): string {
  const css = theme + style;
  const policy = [
    "default-src 'none'",
    `style-src ${hashOf(css)}`,
    `script-src ${script ? hashOf(script) : "'none'"}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ];
  // With no "<" in it, the data can neither end its element nor open a comment.
  const json = JSON.stringify(data ?? null).replaceAll("<", "\\u003c");
  return html`<!doctype html>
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
${data !== undefined && html`<script type="application/json" id="data">${trusted(json)}</script>`}
${script && html`<script>${trusted(script)}</script>`}
</body>
</html>
`.source;
}

function hashOf(source: string): string {
  return `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
}

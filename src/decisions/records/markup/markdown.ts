import MarkdownIt, { type Token } from "markdown-it";

export interface Link {
  /** Offsets in the text. */
  start: number;
  end: number;
  href: string;
}

/** Text without its markup, but for backticks around inline code. It keeps its line breaks. */
export interface RichText {
  line: number;
  text: string;
  links: Link[];
}

/** Code blocks, comments and struck-out text are in none of these. */
export type Block =
  | { kind: "heading"; level: number; content: RichText }
  | { kind: "paragraph"; content: RichText }
  | { kind: "table"; rows: RichText[][] };

let parser: ReturnType<typeof MarkdownIt> | undefined;

function markdownParser(): ReturnType<typeof MarkdownIt> {
  if (!parser) {
    parser = MarkdownIt({ html: true });
    // Links are compared with paths and never rendered, so they stay as written.
    parser.normalizeLink = (url) => url;
  }
  return parser;
}

export function parseMarkdown(text: string): Block[] {
  const blocks: Block[] = [];
  let rows: RichText[][] = [];
  let line = 1;
  let previous: Token | undefined;
  for (const token of markdownParser().parse(text, {})) {
    if (token.map) line = token.map[0] + 1;
    if (token.type === "table_open") {
      rows = [];
      blocks.push({ kind: "table", rows });
    } else if (token.type === "tr_open") {
      rows.push([]);
    } else if (token.type === "html_block") {
      const shown = withoutTags(token.content);
      if (shown.trim()) blocks.push({ kind: "paragraph", content: parseInline(shown, line) });
    } else if (token.type === "inline") {
      const content = flatten(token.children ?? [], line);
      if (previous?.type === "heading_open") blocks.push({ kind: "heading", level: Number(previous.tag[1]), content });
      else if (previous?.type === "paragraph_open") blocks.push({ kind: "paragraph", content });
      else rows.at(-1)?.push(content);
    }
    previous = token;
  }
  return blocks;
}

export function parseInline(text: string, line: number): RichText {
  return flatten(markdownParser().parseInline(text, {})[0]?.children ?? [], line);
}

function withoutTags(html: string): string {
  return html.replace(/<!--.*?(?:-->|$)|<(pre|script|style)\b.*?(?:<\/\1>|$)|<[^<>]*>/gis, (tag) =>
    tag.replace(/[^\n]+/g, ""),
  );
}

function flatten(tokens: Token[], line: number): RichText {
  const links: Link[] = [];
  let text = "";
  let struck = false;
  for (const token of tokens) {
    if (token.tag === "s") struck = token.type === "s_open";
    else if (token.type === "softbreak" || token.type === "hardbreak") text += "\n";
    else if (struck) continue;
    else if (token.type === "text" || token.type === "image") text += token.content;
    else if (token.type === "code_inline") text += `\`${token.content}\``;
    else if (token.type === "html_inline") text += /^<br/i.test(token.content) ? " " : "";
    else if (token.type === "link_open")
      links.push({ start: text.length, end: 0, href: String(token.attrGet("href")) });
    else if (token.type === "link_close" && links.length > 0) (links.at(-1) as Link).end = text.length;
  }
  return { line, text, links };
}

/** The part of `rich` between two offsets, said to start on `line`. */
export function sliceText(rich: RichText, start: number, end: number, line = rich.line): RichText {
  const links = rich.links
    .filter((link) => link.start < end && link.end > start)
    .map((link) => ({ ...link, start: link.start - start, end: link.end - start }));
  return { line, text: rich.text.slice(start, end), links };
}

export function splitLines(rich: RichText): RichText[] {
  let start = 0;
  return rich.text.split("\n").map(({ length }, index) => {
    start += length + 1;
    return sliceText(rich, start - length - 1, start - 1, rich.line + index);
  });
}

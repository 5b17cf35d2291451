const HIDDEN_BLOCK = /^(-{4,}|\.{4,}|\/{4,}|\+{4,})$/;
const LAYOUT = /^(={4,}|\*{4,}|_{4,}|--|\+|\|={3,}|\[[^\]]*\]\]?|\/\/.*|(?:image|include|ifdef|ifndef|endif|toc)::.*)$/;

/** Rewrites what records use of AsciiDoc as Markdown, line for line. Markdown headings and fences pass through. */
export function asciiDocToMarkdown(text: string): string {
  const lines: string[] = [];
  let closer: string | undefined;
  let inTable = false;
  for (const raw of text.split("\n")) {
    const line = raw.trim();
    // Dashes under a line of the same length are the older way to write a heading.
    const underlines = /^[-=]{3,}$/.test(line) && Math.abs(line.length - (lines.at(-1) || "").length) <= 1;
    if (closer !== undefined) {
      if (line === closer) closer = undefined;
      lines.push("");
    } else if (underlines && !lines.at(-1)?.startsWith("#")) {
      lines.push(line);
    } else if (HIDDEN_BLOCK.test(line) || LAYOUT.test(line)) {
      if (HIDDEN_BLOCK.test(line)) closer = line;
      if (line.startsWith("|=")) inTable = !inTable;
      lines.push("");
    } else if (inTable && /^\|[^|]*$/.test(line) && /^\|[^|:]{1,30}$/.test(lines.at(-1) ?? "")) {
      // A key and its value, one cell to a line.
      lines.push(`${lines.pop()?.slice(1).trim()}: ${inline(line.slice(1))}`, "");
    } else {
      lines.push(inline(line));
    }
  }
  return lines.join("\n");
}

function inline(line: string): string {
  return line
    .replace(/^={1,6}(?= )/, (marks) => "#".repeat(marks.length))
    .replace(/^:([\w -]+):(?= )/, "$1:")
    .replace(/^([^:]{1,40})::(?= |$)/, "$1:")
    .replace(/^\|([^|]+)\|([^|]*)$/, "$1: $2")
    .replace(/^(\*{2,5}|\.{1,5}) /, "* ")
    .replace(
      /\b(?:link:|xref:|(?=https?:))([^\s[\]()]{1,300})\[([^[\]]*)\]/g,
      (_, href, label) => `[${label || href}](<${href}>)`,
    )
    .replace(/<<([^<>,]+),?([^<>]*)>>/g, (_, href, label) => `[${label || href}](<${href}>)`)
    .trim();
}

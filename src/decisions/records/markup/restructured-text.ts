const ADORNMENT = /^([=\-~^"'`#*+_:.])\1{2,}$/;
const TABLE_BORDER = /^(\+[-=+]+\+|=+( +=+)+)$/;
const PROSE_DIRECTIVE = /^\.\. +(?:note|warning|important|attention|caution|tip|hint|admonition|list-table)::/;

/** Rewrites what records use of reStructuredText as Markdown, line for line. */
export function restructuredTextToMarkdown(text: string): string {
  const source = text.split("\n");
  const lines: string[] = [];
  const headingStyles: string[] = [];
  /** Lines that are indented further than this are code or a comment. */
  let hiddenBeyond = Number.POSITIVE_INFINITY;
  for (const [index, raw] of source.entries()) {
    const line = raw.trim();
    const indent = raw.length - raw.trimStart().length;
    if (line === "" || indent > hiddenBeyond) {
      lines.push("");
      continue;
    }
    const opensHiddenBlock = /^\.\.( |$)/.test(line) ? !PROSE_DIRECTIVE.test(line) : line.endsWith("::");
    hiddenBeyond = opensHiddenBlock
      ? indent + (/^([-*+]|\d+\.) +/.exec(line)?.[0].length ?? 0)
      : Number.POSITIVE_INFINITY;
    const underline = ADORNMENT.exec(source[index + 1]?.trimEnd() ?? "")?.[1];
    if (ADORNMENT.test(line) || TABLE_BORDER.test(line)) lines.push("");
    else if (/^\.\.( |$)/.test(line))
      lines.push(opensHiddenBlock ? "" : inline(line.replace(PROSE_DIRECTIVE, "").trim()));
    else if (underline) {
      const style = `${underline}${ADORNMENT.test(source[index - 1]?.trimEnd() ?? "")}`;
      if (!headingStyles.includes(style)) headingStyles.push(style);
      lines.push(`${"#".repeat(Math.min(6, headingStyles.indexOf(style) + 1))} ${inline(line)}`);
    } else lines.push(inline(asField(line)));
  }
  return lines.join("\n");
}

/** Field lists and two-column tables become `Key: value`. */
function asField(line: string): string {
  return line
    .replace(/^:([^:`]+):(?= |$)/, "$1:")
    .replace(/^\|([^|]+)\|([^|]*)\|$/, "$1: $2")
    .replace(/^(\w+) {2,}(?=\w)/, "$1: ")
    .replace(/^#\. /, "1. ")
    .trim();
}

function inline(line: string): string {
  return line
    .replace(/:(?:doc|ref):`([^`<]*)<([^`>]*)>`/g, "[$1](<$2>)")
    .replace(/:(?:doc|ref):`([^`]*)`/g, "[$1](<$1>)")
    .replace(/`([^`<]*)<([^`>]*)>`__?/g, "[$1](<$2>)")
    .replace(/(?<!`)`([^`]+)`__?/g, "$1")
    .replace(/(?::\w{1,20}){1,2}:`~?/g, "`");
}

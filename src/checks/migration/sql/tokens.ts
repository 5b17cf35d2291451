export interface Token {
  /** A `name` is a quoted identifier, or one with a placeholder in it. A `body` is quoted with dollars. */
  kind: "word" | "name" | "string" | "body" | "symbol" | "unclosed";
  /** Without its quotes. */
  text: string;
  /** Where `text` starts. */
  offset: number;
}

// What a tool or the code around the SQL fills in: `${schema}`, `{table}`, `%s`, `%(name)s`, `??`.
const PLACEHOLDER = String.raw`\$?\{\{?[^{}\n;]{0,80}\}\}?|%(?:\(\w+\)|\d\$)?[sIdv](?![a-z])|\?\?`;
const LETTER = String.raw`[\p{L}\p{N}_$@]`;

function pattern(stringBody: string): RegExp {
  const alternatives = [
    String.raw`(?<skipped>\s+|--[^\n]*|(?<=(?:^|[\n;])[ \t]*)[#\\][^\n]*|#\s[^\n]*|/\*[^]*?\*/)`,
    String.raw`(?<tag>\$(?:[A-Za-z_]\w*)?\$)(?<body>[^]*?)\k<tag>`,
    String.raw`[Ee]'(?<escaped>(?:[^'\\]|\\[^]|'')*)'`,
    `[Nn]?'(?<string>${stringBody})'`,
    String.raw`"(?<quoted>(?:[^"]|"")*)"|\x60(?<ticked>[^\x60]*)\x60|(?<![\w\])])\[(?<bracketed>[A-Za-z_][\w ]*)\]`,
    `(?<word>(?:${PLACEHOLDER}|(?!\\$\\$)${LETTER})+)`,
    String.raw`(?<unclosed>['"\x60]|/\*|\$\$)[^]*`,
    "(?<symbol>[^])",
  ];
  return new RegExp(alternatives.join("|"), "gu");
}

const STANDARD = pattern("(?:[^']+(?![^'])|'')*");
const WITH_BACKSLASHES = pattern(String.raw`(?:[^'\\]+(?![^'\\])|\\[^]|'')*`);

/** Without comments. Only MySQL lets a backslash escape a quote, so that reading is used where the text needs it. */
export function tokenize(sql: string): Token[] {
  const tokens = scan(sql, STANDARD);
  const endsInsideWord = ({ kind, text, offset }: Token): boolean =>
    kind === "string" && text.endsWith("\\") && /\w/.test(sql.charAt(offset + text.length + 1));
  const isMisread = sql.includes("\\'") && tokens.some((token) => token.kind === "unclosed" || endsInsideWord(token));
  return isMisread ? scan(sql, WITH_BACKSLASHES) : tokens;
}

function scan(sql: string, tokenPattern: RegExp): Token[] {
  const tokens: Token[] = [];
  for (const { 0: whole, groups = {}, index } of sql.matchAll(tokenPattern)) {
    const add = (kind: Token["kind"], text: string, closing = 0): void => {
      tokens.push({ kind, text, offset: index + whole.length - closing - text.length });
    };
    const { word, symbol, body, tag = "", unclosed } = groups;
    const string = groups.string ?? groups.escaped;
    const name = groups.quoted ?? groups.ticked ?? groups.bracketed;
    if (word !== undefined) add(/[{%?]/.test(word) ? "name" : "word", word);
    else if (symbol !== undefined) add("symbol", symbol);
    else if (string !== undefined) add("string", string, 1);
    else if (name !== undefined) add("name", name, 1);
    else if (body !== undefined) add("body", body, tag.length);
    else if (unclosed !== undefined) add("unclosed", whole);
  }
  return tokens;
}

export const isSymbol = (token: Token | undefined, text: string): boolean =>
  token?.kind === "symbol" && token.text === text;

/** An unquoted word in capitals, and "" for any other token. */
export const keywordOf = (token: Token | undefined): string => (token?.kind === "word" ? token.text.toUpperCase() : "");

/** Its first tokens for matching, with single spaces: keywords in capitals, and `_` for what is quoted. */
export function headOf(tokens: readonly Token[], length = 16): string {
  const shown = tokens
    .slice(0, length)
    .map((token) => (token.kind === "symbol" ? token.text : keywordOf(token) || "_"));
  return `${shown.join(" ")} `;
}

/** Splits at the tokens outside parentheses that pass the test, and drops those. */
export function splitOutsideParentheses(tokens: readonly Token[], isSeparator: (token: Token) => boolean): Token[][] {
  const parts: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    if (isSymbol(token, "(") || isSymbol(token, "[")) depth++;
    else if (isSymbol(token, ")") || isSymbol(token, "]")) depth--;
    if (depth === 0 && isSeparator(token)) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts;
}

export const splitAtCommas = (tokens: readonly Token[]): Token[][] =>
  splitOutsideParentheses(tokens, (token) => isSymbol(token, ","));

/** The last part of the dotted name at `index`, and the index after it. */
export function nameAt(tokens: readonly Token[], index: number): { name: string; next: number } {
  let last = index;
  while (isSymbol(tokens[last + 1], ".")) last += 2;
  return { name: tokens[last]?.text ?? "", next: last + 1 };
}

/** For the parser, with one way of quoting whatever the dialect. What strings hold is left out. */
export function printForParser(tokens: readonly Token[]): string {
  const printed = tokens.map(({ kind, text, offset }, index) => {
    const before = tokens[index - 1];
    const isPlain = (token: Pick<Token, "kind">): boolean => token.kind === "word" || token.kind === "symbol";
    const touches = before && isPlain(before) && isPlain({ kind }) && before.offset + before.text.length === offset;
    const shown = kind === "name" ? `"${text.replaceAll('"', "")}"` : isPlain({ kind }) ? text : "''";
    return touches ? shown : ` ${shown}`;
  });
  return printed.join("").trim();
}

/** The same for statements that differ only in layout, comments, case, quoting or being safe to run twice. */
export function wordingOf(tokens: readonly Token[]): string {
  const words = tokens.map(({ kind, text }) => {
    if (kind === "body") return wordingOf(tokenize(text));
    return kind === "string" ? `'${text}'` : text.toLowerCase();
  });
  return words.join(" ").replace(/ (?:if (?:not )?exists|concurrently|or replace|column)(?= )/g, "");
}

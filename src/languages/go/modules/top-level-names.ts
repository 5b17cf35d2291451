/** What a file declares, found without parsing it. It may list too much, and never too little. */
export interface TopLevelNames {
  names: ReadonlySet<string>;
  /** The types that it has methods for. */
  receivers: ReadonlySet<string>;
}

const BRACE_OR_OPAQUE = /[{}]|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|`[^`]*`|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?/g;

const IMPORT_PATH = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|["`]([^"`\n]*)["`]|\b(func|type|var|const)\b/g;

const PACKAGE_CLAUSE = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|\bpackage\s+([\p{L}\p{N}_]+)/gu;

const WORD = /[\p{L}\p{N}_]+/gu;

// The names that start a declaration, or a line of a group.
const DECLARED =
  /(?:^|;|\bfunc\b|\b(?:type|var|const)\b\s*\(?)[ \t]*(?!(?:func|type|var|const)\b)([\p{L}\p{N}_]+(?:[ \t]*,\s*[\p{L}\p{N}_]+)*)/gmu;

const RECEIVER = /(?:^|;)[ \t]*func\s*\(([^()]*)/gm;

export function packageNameOf(text: string): string {
  for (const [, name] of text.matchAll(PACKAGE_CLAUSE)) if (name) return name;
  return "";
}

export function importPathsOf(text: string): string[] {
  const paths: string[] = [];
  for (const [, path, declaration] of text.matchAll(IMPORT_PATH)) {
    if (declaration) break;
    if (path) paths.push(path);
  }
  return paths;
}

/** Whether the type's name stands alone on a line or between braces, as an embedded field's does. */
export function mayEmbed(text: string, type: string): boolean {
  const field = `(?:^|[{;])[ \\t]*\\*?(?:\\w+\\.)?${type.replace(/\W/g, ".")}(?:\\[.*\\])?[ \\t]*(?:$|[};"\`/])`;
  return new RegExp(field, "m").test(text);
}

export function topLevelNamesOf(text: string): TopLevelNames {
  const top = topLevelOf(text);
  const wordsOf = (pattern: RegExp): Set<string> =>
    new Set([...top.matchAll(pattern)].flatMap(([, words = ""]) => words.match(WORD) ?? []));
  return { names: wordsOf(DECLARED), receivers: wordsOf(RECEIVER) };
}

/** The text outside all braces, without comments and strings. Where the braces do not balance, all of it. */
function topLevelOf(text: string): string {
  const pieces: string[] = [];
  let depth = 0;
  let from = 0;
  for (const { 0: found, index } of text.matchAll(BRACE_OR_OPAQUE)) {
    if (depth === 0) pieces.push(text.slice(from, index));
    if (found === "{") depth++;
    else if (found === "}") depth--;
    from = index + found.length;
  }
  return depth === 0 ? `${pieces.join(" ")} ${text.slice(from)}` : text;
}

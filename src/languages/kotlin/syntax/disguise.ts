const SOFT =
  "actual|annotation|const|data|enum|expect|inner|operator|value|abstract|final|open|sealed|override|lateinit|public|private|protected|internal|external|inline|infix|tailrec";
const DECLARES = `(?:${SOFT}|class|interface|object|companion|fun|va[lr]|typealias|constructor|[gs]et|suspend|vararg)\\b`;
const MODIFIERS = String.raw`(?:(?:@[\w.:]+(?:\([^()]*\))?|private|protected|internal|public|actual)\s+){1,9}`;
const LOOP = String.raw`(?=for|while)(?<=\n([ \t]*))(?:for|while) ?\((?:[^()\n]|\((?:[^()\n]|\([^()\n]*\))*\))*\)`;

const pattern = (source: string): RegExp => new RegExp(source, "g");
const asName = (word: string): string => `_${word.slice(1)}`;
const inOneLine = (code: string): string => code.replace(/\s/g, " ");

const DISGUISES: [RegExp, (found: string) => string][] = [
  // It takes these for keywords where they are names.
  [pattern(String.raw`\b(?:${SOFT})\b(?!\s+(?:${DECLARES}|@))`), asName],
  [/\b(?:actual|annotation|const|data|enum|expect|inner|operator|value|open|final)(?=[ \t]*\r?\n)/g, asName],
  [/\b(?:(?:in|as|by|else|where)(?=[\d_])|instanceof|dynamic|suspend(?= \{)|where(?=\())/g, asName],
  [/\b(?:where|by|constructor)(?=\.| =| \{)/g, asName],
  [pattern(String.raw`\b(?=[gs]et(?!:))(?<!${MODIFIERS})(?:get(?!\(\)\s*[=:{])|set(?!\([^()]*\)\s*[=:{]))`), asName],
  // It ends a declaration before an annotated constructor or accessor on the next line.
  [pattern(String.raw`\bclass \w+(?:<[^\n]*>)?\s+(?:${MODIFIERS})?constructor\b`), inOneLine],
  [pattern(String.raw`(?<=\S)[ \t\r]*\n\s*${MODIFIERS}[gs]et\b`), inOneLine],
  // It ends a loop before a body on the next line. After a brace, an unindented `while` may be the end of a `do`.
  [pattern(String.raw`${LOOP}[ \t\r]*\n(?:(?=\1[ \t])|(?<!\}\s*while.*\r?\n))`), inOneLine],
  // After an expression it takes an accessor's annotation for a lambda's, so it is shown a modifier.
  [/@\w{5,}(?=\s+set\()/g, (annotation) => "inline".padEnd(annotation.length)],
  // It takes `load<Cart>(id)` for two comparisons, so it is shown `load[Cart](id)`.
  [/(?=<[A-Z])(?<=\b[a-z]\w*|(?:[=({]|\breturn|\?:)\s*[A-Z][\w.]*)<(?:[\w.<>]|, ){1,200}>(?=\(| ?\{)/g, asIndex],
  // It needs a line break or a semicolon after a class's last member.
  [
    / (?=\})(?<=\b(?:class|object|interface)\b[^\n{]{0,200}\{[^\n{]{0,200}\b(?:fun|va[lr]) [^\n";]{0,200} )/g,
    () => ";",
  ],
  // It knows no comma after the last type argument, no empty array in an annotation, and no guard in a `when`.
  [/,(?=\s*>)/g, () => " "],
  [/(?<=[=(] ?)\[\]/g, () => '""'],
  [/\bif(?= [^\n]*->)(?:(?<=^[ \t]*is [\w.<>*]+ if)|(?<=^[ \t]*(?!else)[\w.]+ if)(?! \())/gm, () => ", "],
];

function asIndex(types: string): string {
  const isBalanced = types.split("<").length === types.split(">").length;
  return isBalanced ? types.replaceAll("<", "[").replaceAll(">", "]") : types;
}

/** Rewrites, at the same length, what the grammar trips over. The text has no comments or strings left. */
export function disguise(masked: string): string {
  return DISGUISES.reduce((text, [trap, replace]) => text.replace(trap, replace), masked);
}

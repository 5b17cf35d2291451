import { isIdentifier, looksLikeMacro } from "../syntax/keywords.js";
import { isGroup, type Lexeme } from "../syntax/lexer.js";
import { taggedIn } from "./declarators.js";

// How far back the header of an old-style function may be, in declarations of its parameters.
const MAX_OLD_STYLE_PARAMETERS = 32;

/** Cuts a file into declarations, function definitions and macro calls. Each keeps its `;` or its body. */
export function topLevelStatements(items: readonly Lexeme[], text: string): Lexeme[][] {
  const statements: Lexeme[][] = [];
  let current: Lexeme[] = [];
  let isInitialised = false;
  const finish = (): void => {
    if (current.length > 0) statements.push(current);
    [current, isInitialised] = [[], false];
  };
  for (const item of withoutLinkageBlocks(items)) {
    if (isLoneMacro(current, item, text)) finish();
    if (current.length === 0 && isGroup(item, "{")) current = takeOldStyleHeader(statements);
    current.push(item);
    isInitialised ||= item.text === "=";
    if (item.text === ";" || (isGroup(item, "{") && !isInitialised && taggedIn(current.slice(-8))?.body !== item))
      finish();
  }
  finish();
  return statements;
}

/** `extern "C" { … }` that no `#ifdef __cplusplus` hides. */
function withoutLinkageBlocks(items: readonly Lexeme[]): readonly Lexeme[] {
  const opens = (at: number): boolean =>
    items[at]?.text === "extern" && isGroup(items[at + 2], "{") && items[at + 1]?.kind === "string";
  if (!items.some((_, at) => opens(at))) return items;
  return items.flatMap((item, at) =>
    opens(at) || opens(at - 1) ? [] : opens(at - 2) ? withoutLinkageBlocks(item.items) : item,
  );
}

/** Whether a macro without a semicolon stands by itself, rather than as the type or an attribute of what follows. */
function isLoneMacro(current: readonly Lexeme[], next: Lexeme, text: string): boolean {
  const [name, args] = current;
  if (!name || current.length > 2 || !isIdentifier(name) || next.kind !== "name") return false;
  if (args ? !isGroup(args, "(") : !looksLikeMacro(name.text)) return false;
  const gap = text.slice((args ?? name).end, next.start);
  return next.text === name.text || next.text === "typedef" || /\n[ \t]*[\n#]/.test(gap);
}

/** `int add(a, b) int a; int b;`, which was cut at its semicolons. */
function takeOldStyleHeader(statements: Lexeme[][]): Lexeme[] {
  const recent = statements.slice(-MAX_OLD_STYLE_PARAMETERS);
  const isHeader = (statement: Lexeme[]): boolean =>
    statement.at(-1)?.text === ";" &&
    statement.some(
      (item, at) => isGroup(item, "(") && isIdentifier(item.items[0]) && statement[at + 1]?.kind === "name",
    );
  const from = recent.findLastIndex(isHeader);
  return from < 0 ? [] : statements.splice(from - recent.length).flat();
}

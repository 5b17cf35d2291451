import {
  ATTRIBUTE_KEYWORDS,
  isIdentifier,
  looksLikeMacro,
  QUALIFIERS,
  TAG_KEYWORDS,
  TYPE_KEYWORDS,
  TYPEOF_KEYWORDS,
} from "../syntax/keywords.js";
import { isGroup, type Lexeme, splitAt } from "../syntax/lexer.js";

/** What one part of a declaration declares. */
export interface Declarator {
  name: Lexeme;
  /** Present for a function. */
  parameters?: Lexeme | undefined;
}

/** A `struct`, `union` or `enum` as a declaration writes it. */
export interface Tagged {
  keyword: Lexeme;
  tag: Lexeme | undefined;
  body: Lexeme | undefined;
}

/** The parts of `int a = 1, *b;`, each with the declarator that it has, if any. */
export function declaratorsIn(items: readonly Lexeme[]): { part: Lexeme[]; declarator: Declarator | undefined }[] {
  return splitAt(items, ",").map((part, position) => {
    const end = part.findIndex(({ text }) => text === "=" || text === ":");
    return { part, declarator: declaratorOf(end < 0 ? part : part.slice(0, end), position > 0) };
  });
}

/**
 * Finds the declared name among types, attributes and the macros that stand for either.
 * @param typeIsKnown The type came earlier, so the first name may be the declared one.
 */
export function declaratorOf(written: readonly Lexeme[], typeIsKnown = false): Declarator | undefined {
  const items = withoutAttributes(written);
  const bracketed = items.findIndex((item, at) => holdsDeclarator(item, items[at - 1], items[at + 1]));
  if (bracketed >= 0) {
    const inner = (items[bracketed] as Lexeme).items;
    const found = declaratorOf(inner, true);
    const next = items[bracketed + 1];
    return found && inner.length === 1 && isGroup(next, "(") ? { ...found, parameters: next } : found;
  }
  return functionIn(items, typeIsKnown) ?? variableIn(items, typeIsKnown);
}

export function taggedIn(written: readonly Lexeme[]): Tagged | undefined {
  const items = withoutAttributes(written);
  const at = items.findIndex(({ text }) => TAG_KEYWORDS.has(text) || text === "=");
  const keyword = items[at];
  if (!keyword || keyword.text === "=") return undefined;
  const names: Lexeme[] = [];
  // `struct PACKED point {`, `struct ALIGNED(8) point {`, `enum kind : char {`
  for (let next = at + 1; next < items.length && next <= at + 6; next++) {
    const [previous, item] = [items[next - 1] as Lexeme, items[next] as Lexeme];
    if (isGroup(item, "{")) return { keyword, tag: names.at(-1), body: item };
    if (isGroup(item, "(") && looksLikeMacro(previous.text) && next === at + 2) names.pop();
    else if (item.kind !== "name" && item.text !== ":") break;
    else if (isIdentifier(item) && previous.text !== ":") names.push(item);
  }
  return { keyword, tag: isIdentifier(items[at + 1]) ? items[at + 1] : undefined, body: undefined };
}

export function enumeratorsIn(body: Lexeme | undefined): { name: Lexeme; items: Lexeme[] }[] {
  return splitAt(body?.items ?? [], ",").flatMap((items) => {
    // Lists made by macros come before the name, without a comma.
    const at = items.findIndex((item, position) => isIdentifier(item) && !isGroup(items[position + 1], "("));
    if (at >= 0) return [{ name: items[at] as Lexeme, items: items.slice(at) }];
    // `OPTION(VERBOSE, 41),`
    const [name, next] = items.length === 2 ? (items[1] as Lexeme).items : [];
    return name && isIdentifier(name) && next?.text === "," ? [{ name, items }] : [];
  });
}

/** Whether a statement in a function starts like a declaration, and not like an expression. */
export function startsDeclaration(items: readonly Lexeme[]): boolean {
  const [head, next] = items;
  if (head?.kind !== "name") return false;
  if (isTypeKeyword(head) || QUALIFIERS.has(head.text) || /^(?:__attribute__|_Alignas|alignas)$/.test(head.text))
    return true;
  if (!isIdentifier(head) || !next) return false;
  if (next.kind === "name") return isIdentifier(next) || isTypeKeyword(next) || QUALIFIERS.has(next.text);
  // Nobody multiplies and drops the product.
  return next.text === "*" || (next.items[0]?.text === "*" && isGroup(items[2], "("));
}

function isTypeKeyword({ text }: Lexeme): boolean {
  return TYPE_KEYWORDS.has(text) || TAG_KEYWORDS.has(text) || TYPEOF_KEYWORDS.has(text);
}

function withoutAttributes(items: readonly Lexeme[]): Lexeme[] {
  return items.filter((item, at) => {
    if (item.kind !== "group") return !ATTRIBUTE_KEYWORDS.has(item.text);
    const previous = items[at - 1]?.text ?? "";
    return !ATTRIBUTE_KEYWORDS.has(previous) && !TYPEOF_KEYWORDS.has(previous) && !isGroup(item.items[0], "[");
  });
}

/** `(*handler)(int)`, `(CALLBACK *handler)(int)`, `(*rows)[4]`, or a function's name in brackets of its own. */
function holdsDeclarator(item: Lexeme, previous: Lexeme | undefined, next: Lexeme | undefined): boolean {
  if (!isGroup(item, "(") || next?.kind !== "group" || next.text === "{") return false;
  const [head, second] = item.items;
  if (head?.text === "*" || head?.text === "^") return true;
  if (!isIdentifier(head)) return false;
  // In `PREFIXED(open)(int fd)`, the macro makes another name.
  const isArgument = previous?.end === item.start && isIdentifier(previous) && looksLikeMacro(previous.text);
  return second ? looksLikeMacro(head?.text ?? "") : !isArgument;
}

function functionIn(items: readonly Lexeme[], typeIsKnown: boolean): Declarator | undefined {
  let best: Declarator | undefined;
  let bestScore = 0;
  items.forEach((name, at) => {
    const parameters = items[at + 1];
    if (!parameters || !isGroup(parameters, "(") || !isIdentifier(name) || isGroup(items[at + 2], "(")) return;
    if (at === 0 && !typeIsKnown) return;
    const [inner] = parameters.items;
    const previous = items[at - 1];
    // `open OF((int fd))` leaves the parameters out for compilers that take none.
    if (inner && previous && isGroup(inner, "(") && isIdentifier(previous) && listsParameters(inner)) {
      best ??= { name: previous, parameters: inner };
      return;
    }
    const score = 2 * Number(listsParameters(parameters)) + 3 * Number(!looksLikeMacro(name.text));
    if (score > bestScore) [best, bestScore] = [{ name, parameters }, score];
  });
  return best;
}

function listsParameters({ items }: Lexeme): boolean {
  const [head, next] = items;
  return !head || startsDeclaration(items) || head.text === "..." || next?.text === "*";
}

function variableIn(items: readonly Lexeme[], typeIsKnown: boolean): Declarator | undefined {
  const tagged = taggedIn(items);
  const from = tagged ? items.indexOf(tagged.body ?? tagged.tag ?? tagged.keyword) + 1 : 0;
  let hasType = typeIsKnown || tagged !== undefined;
  let names: Lexeme[] = [];
  for (let at = from; at < items.length; at++) {
    const item = items[at] as Lexeme;
    if (item.text === "*" || isTypeKeyword(item) || (isGroup(item, "(") && !hasType && names.length === 0)) {
      [hasType, names] = [true, []];
    } else if (isIdentifier(item) && !isGroup(items[at + 1], "(")) names.push(item);
  }
  const plain = names.filter(({ text }) => !looksLikeMacro(text));
  const last = plain.at(-1);
  // In `API count_t LIMIT`, the only plain name is the type; in `DWORD limit UNUSED`, it is not.
  const isType =
    !hasType && plain.length === 1 && last !== names.at(-1) && !/UNUSED|ATTR/i.test(names.at(-1)?.text ?? "");
  const name = last && !isType ? last : names.at(-1);
  return name && (hasType || names.length > 1) ? { name } : undefined;
}

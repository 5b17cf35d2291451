import { posix } from "node:path";
import type { Subject } from "../model/subject.js";
import { type CodeSymbol, qualifiedName } from "../model/symbol.js";

// A name that more symbols share does not say which one a text means.
const MAX_DEFINITIONS = 2;

const WORD = /\p{Lu}+(?!\p{Ll})\p{N}*|\p{Lu}?\p{Ll}+\p{N}*|[\p{Lo}\p{Lm}\p{M}]+|\p{N}+/gu;
const NAME_CHARACTER = /[\p{Lu}\p{Ll}\p{N}_$]/u;
const QUALIFIER = /([\w$]+)\)?(?:\.|#|::|->)$/;

/** Lower-case words, with names taken apart: `parseHTTPHeader` gives parse, http and header. */
export function wordsOf(text: string): string[] {
  return (text.match(WORD) ?? []).map((word) => word.toLowerCase());
}

/** The ways in which a text can name one symbol. */
export interface SymbolName {
  name: string;
  /** The type that it is a member of. */
  owner?: string;
  /** What may stand before its dot: its owner, or else its module or package. */
  qualifiers: string[];
  /** Whether it has several words, as `settleInvoice` does. A single word is also everyday language. */
  compound: boolean;
}

/** Undefined for a symbol that has no name in the code, such as a route or a whole file. */
export function symbolName(symbol: CodeSymbol): SymbolName | undefined {
  if (symbol.kind === "module" || symbol.kind === "file" || symbol.kind === "route") return undefined;
  const { name, file } = symbol;
  const owner = qualifiedName(symbol).split("(", 1)[0]?.split(/\.|::/).at(-2);
  const qualifiers = owner ? [owner] : [posix.parse(file).name, posix.basename(posix.dirname(file))];
  return { name, owner, qualifiers: qualifiers.filter((word) => word !== "."), compound: wordsOf(name).length > 1 };
}

/** Phrases for a full-text search, one of which occurs in every text that names the symbol distinctively. */
export function phrasesOf({ name, qualifiers, compound }: SymbolName): string[] {
  return compound ? [name] : qualifiers.map((qualifier) => `${qualifier}.${name}`);
}

/** It parses files, so ask last. */
export function isRare({ name, compound }: SymbolName, subject: Subject): boolean {
  return compound && subject.countDefinitions(name) <= MAX_DEFINITIONS;
}

/** Whether `text` has the whole name with one of its qualifiers, only without, or not at all. */
export function mentionIn(text: string, { name, qualifiers }: SymbolName): "qualified" | "bare" | undefined {
  let mention: "bare" | undefined;
  for (let at = text.indexOf(name); at >= 0 && name !== ""; at = text.indexOf(name, at + name.length)) {
    if (NAME_CHARACTER.test(text.charAt(at - 1)) || NAME_CHARACTER.test(text.charAt(at + name.length))) continue;
    const qualifier = QUALIFIER.exec(text.slice(Math.max(0, at - 80), at))?.[1] ?? "";
    if (qualifiers.includes(qualifier)) return "qualified";
    // `Invoice.settle` is not `Payment.settle`, while `invoice.settle` may be.
    if (!/^[A-Z]/.test(qualifier)) mention = "bare";
  }
  return mention;
}

export function namesDistinctively(text: string, name: SymbolName, subject: Subject): boolean {
  const mention = mentionIn(text, name);
  return mention === "qualified" || (mention === "bare" && isRare(name, subject));
}

import { posix } from "node:path";
import type { Subject } from "../model/subject.js";
import { type CodeSymbol, qualifiedName } from "../model/symbol.js";

// A name that more symbols share does not say which one a text means.
const MAX_DEFINITIONS = 2;
const MAX_NAME_WORDS = 6;

const WORD = /\p{Lu}+(?!\p{Ll})\p{N}*|\p{Lu}?\p{Ll}+\p{N}*|[\p{Lo}\p{Lm}\p{M}]+|\p{N}+/gu;
const NAME_CHARACTER = /[\p{Lu}\p{Ll}\p{N}_$]/u;
const NAME_CHAIN = /[\p{Lu}\p{Ll}\p{N}_$]+(?:\)?(?:\.|#|::|->)[\p{Lu}\p{Ll}\p{N}_$]+)*/gu;
const PLAIN_WORD = /^\p{Lu}?\p{Ll}*$/u;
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

/** One term for every spelling of a name, so that a search costs nothing for the common words in it. */
function nameTerm(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** The terms of the compound and the qualified names in a text. */
export function nameTermsIn(text: string): string[] {
  const terms: string[] = [];
  for (const [chain] of text.matchAll(NAME_CHAIN)) {
    if (PLAIN_WORD.test(chain)) continue;
    const names = chain.split(/[.#:>)-]+/);
    for (const [index, name] of names.entries()) {
      if (!PLAIN_WORD.test(name)) terms.push(nameTerm(name));
      if (index > 0) terms.push(nameTerm(`${names[index - 1]}${name}`));
    }
  }
  return terms;
}

/** The names in a text that are no everyday words: the compound ones, and the parts of qualified ones. */
export function codeNamesIn(text: string): string[] {
  return [...text.matchAll(NAME_CHAIN)].flatMap(([chain]) => (PLAIN_WORD.test(chain) ? [] : chain.split(/[.#:>)-]+/)));
}

/** The terms of the names that a title's words, taken in a row, would make. */
export function titleTermsIn(title: string): string[] {
  const words = wordsOf(title);
  return words.flatMap((_, start) => {
    const run = words.slice(start, start + MAX_NAME_WORDS);
    return run.slice(1).map((_, index) => run.slice(0, index + 2).join(""));
  });
}

/** One of these is among the terms of every text that names the symbol distinctively. */
export function termsOf({ name, qualifiers, compound }: SymbolName): string[] {
  return compound ? [nameTerm(name)] : qualifiers.map((qualifier) => nameTerm(qualifier + name));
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

/** The items whose text has the qualified name, or the bare name when that is rare. */
export function namingDistinctively<Item>(
  items: Item[],
  textOf: (item: Item) => string,
  name: SymbolName,
  subject: Subject,
): Item[] {
  const mentions = items.map((item) => mentionIn(textOf(item), name));
  const bareCounts = mentions.includes("bare") && isRare(name, subject);
  return items.filter((_, index) => mentions[index] === "qualified" || (mentions[index] === "bare" && bareCounts));
}

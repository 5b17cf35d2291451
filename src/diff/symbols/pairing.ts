import { groupBy, remember } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import { ownTokens } from "./own-code.js";

/** One changed file. A side is absent where the file does not exist. */
export interface FilePair {
  before?: SourceFile | undefined;
  after?: SourceFile | undefined;
}

// Shares of three-token runs in common. A shared name is evidence already, so it needs less.
const SIMILAR_UNDER_ONE_NAME = 0.4;
const SIMILAR_UNDER_TWO_NAMES = 0.7;

// Shorter bodies, such as a constant or a getter, look alike by chance.
const DISTINCTIVE_TOKENS = 30;

const MAX_COMPARISONS = 10_000;

/** Symbols with equal keys may be paired. Undefined leaves a symbol out. */
type KeyOf = (symbol: Entity) => string | undefined;

/** Finds, for each symbol before the change, the symbol that it became. The surest evidence goes first. */
export function pairSymbols(pairs: readonly FilePair[]): Map<Entity, Entity> {
  const pairing = new Pairing(pairs);
  const { fileOf } = pairing;
  const inFile = (symbol: Entity): string => `${fileOf.get(symbol.file)} ${symbol.qualifiedName}`;
  const byName = (symbol: Entity): string | undefined =>
    symbol.kind === "module" ? undefined : `${symbol.kind} ${symbol.qualifiedName}`;

  pairing.pairSingles((symbol) => `${inFile(symbol)} ${symbol.kind} ${symbol.definition.variant}`);
  pairing.pairInOrder((symbol) => `${inFile(symbol)} ${ownTokens(symbol).map((token) => token.text)}`);
  pairing.pairInOrder((symbol) => `${inFile(symbol)} ${symbol.kind}`);
  pairing.pairInOrder(inFile);

  pairing.maskUnpairedNames();
  pairing.pairInOrder((symbol) => byName(symbol) && `${byName(symbol)} ${pairing.body(symbol)}`);
  pairing.pairSimilar(byName, SIMILAR_UNDER_ONE_NAME, 0);

  for (const kinds of [(symbol: Entity) => symbol.memberNames.length > 0, () => true]) {
    const eligible = (symbol: Entity): boolean => symbol.kind !== "module" && kinds(symbol);
    const nearby = (symbol: Entity): string | undefined =>
      eligible(symbol) ? `${fileOf.get(symbol.file)} ${symbol.kind}` : undefined;
    pairing.pairInOrder((symbol) => nearby(symbol) && `${nearby(symbol)} ${pairing.body(symbol)}`);
    pairing.pairSingles((symbol) =>
      eligible(symbol) && pairing.deepTokens(symbol).length >= DISTINCTIVE_TOKENS ? pairing.body(symbol) : undefined,
    );
    pairing.pairSimilar(nearby, SIMILAR_UNDER_TWO_NAMES, DISTINCTIVE_TOKENS);
    pairing.pairMembers();
  }
  return pairing.successors;
}

class Pairing {
  readonly successors = new Map<Entity, Entity>();
  /** The position of each file's pair, which both sides share. */
  readonly fileOf = new Map<SourceFile, number>();
  private readonly unpaired = { before: new Set<Entity>(), after: new Set<Entity>() };
  private readonly tokens = new Map<Entity, string[]>();
  private masked = new Set<string>();

  constructor(pairs: readonly FilePair[]) {
    pairs.forEach((pair, position) => {
      for (const side of ["before", "after"] as const) {
        const file = pair[side];
        if (file) this.fileOf.set(file, position);
        for (const symbol of file?.symbols ?? []) this.unpaired[side].add(symbol);
      }
    });
  }

  /** Any of these names may be part of a rename, so bodies are compared without them. */
  maskUnpairedNames(): void {
    this.masked = new Set([...this.unpaired.before, ...this.unpaired.after].map((symbol) => symbol.name));
  }

  /** With those of its members. */
  deepTokens(symbol: Entity): string[] {
    return remember(this.tokens, symbol, () => {
      const own = ownTokens(symbol).map(({ text }) => (this.masked.has(text) ? "?" : text));
      const members = new Set(symbol.memberNames.flatMap((name) => symbol.membersNamed(name)));
      return own.concat([...members].flatMap((member) => this.deepTokens(member)));
    });
  }

  body(symbol: Entity): string {
    return this.deepTokens(symbol).join("\0");
  }

  pairSingles(keyOf: KeyOf): void {
    for (const [before, after] of this.groups(keyOf)) {
      if (before.length === 1 && after.length === 1) this.pair(before[0], after[0]);
    }
  }

  pairInOrder(keyOf: KeyOf): void {
    for (const [before, after] of this.groups(keyOf)) {
      for (const [position, symbol] of before.entries()) this.pair(symbol, after[position]);
    }
  }

  /** Members keep their names when their type is renamed or moved. */
  pairMembers(): void {
    for (const before of this.unpaired.before) {
      const parent = before.parent?.parent && this.successors.get(before.parent);
      const namesakes = parent?.membersNamed(before.name).filter((member) => this.unpaired.after.has(member)) ?? [];
      const sameVariant = namesakes.find(({ definition }) => definition.variant === before.definition.variant);
      this.pair(before, sameVariant ?? namesakes[0]);
    }
  }

  pairSimilar(keyOf: KeyOf, threshold: number, minTokens: number): void {
    const runsOf = (symbols: Entity[]) =>
      symbols
        .filter((symbol) => this.deepTokens(symbol).length >= minTokens)
        .map((symbol) => ({ symbol, runs: tokenRuns(this.deepTokens(symbol)) }));
    for (const [before, after] of this.groups(keyOf)) {
      if (before.length * after.length > MAX_COMPARISONS) continue;
      const afterRuns = runsOf(after);
      const candidates = runsOf(before)
        .flatMap((old) => afterRuns.map((now) => ({ old, now, share: sharedShare(old.runs, now.runs) })))
        .filter(({ share }) => share >= threshold)
        .sort((a, b) => b.share - a.share);
      for (const { old, now } of candidates) this.pair(old.symbol, now.symbol);
    }
  }

  private groups(keyOf: KeyOf): [Entity[], Entity[]][] {
    if (this.unpaired.before.size === 0 || this.unpaired.after.size === 0) return [];
    const after = groupBy(this.unpaired.after, keyOf);
    return [...groupBy(this.unpaired.before, keyOf)].flatMap(([key, before]) => {
      const matching = key === undefined ? undefined : after.get(key);
      return matching ? [[before, matching]] : [];
    });
  }

  private pair(before: Entity | undefined, after: Entity | undefined): void {
    if (!before || !after || !this.unpaired.before.has(before) || !this.unpaired.after.has(after)) return;
    this.unpaired.before.delete(before);
    this.unpaired.after.delete(after);
    this.successors.set(before, after);
  }
}

function tokenRuns(tokens: readonly string[]): Set<string> {
  return new Set(tokens.map((token, at) => `${token}\0${tokens[at + 1]}\0${tokens[at + 2]}`));
}

function sharedShare(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const run of a) if (b.has(run)) shared++;
  return (2 * shared) / (a.size + b.size);
}

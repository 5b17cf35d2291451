import type { Token } from "../../languages/facts.js";
import type { ChangeKind, LineRange } from "../../model/report.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import { mayDifferInLostBytes } from "../meaning/lost-bytes.js";
import { ownConditions, ownLines, ownTokens } from "./own-code.js";
import { type FilePair, pairSymbols } from "./pairing.js";
import { Renames } from "./renames.js";

export type { FilePair };

export interface SymbolChange {
  readonly change: ChangeKind;
  /** Absent for an added symbol, and for a modified one whose old file could not be parsed. */
  readonly before?: Entity | undefined;
  /** Absent for a removed symbol, and for a modified one whose new file could not be parsed. */
  readonly after?: Entity | undefined;
  readonly signatureChanged: boolean;
  /** A type that only gained members which its users may leave out. */
  readonly onlyGainedOptional?: boolean;
  /** An enum that only gained constants, while the others keep their values. */
  readonly onlyGainedConstants?: boolean;
}

export interface SymbolDiff {
  changes: readonly SymbolChange[];
  /** What each symbol of the changed files became, the unchanged ones included. */
  successors: ReadonlyMap<Entity, Entity>;
  /** The pairs with a side that could not be parsed. */
  unparsed: readonly { pair: FilePair; file: SourceFile }[];
}

/** Compares the symbols of the changed files by their syntax. It resolves nothing and reads no other file. */
export function diffSymbols(pairs: readonly FilePair[]): SymbolDiff {
  for (const file of pairs.flatMap(({ before, after }) => [before, after])) file?.source.keepTokens();
  const unparsed = pairs.flatMap((pair) => {
    const file = unparsedSide(pair);
    return file ? [{ pair, file }] : [];
  });
  const failed = new Set(unparsed.map(({ pair }) => pair));
  const parsed = pairs.filter((pair) => !failed.has(pair));
  const successors = pairSymbols(parsed);
  const renames = new Renames(successors);
  const survivors = new Set(successors.values());
  const exists = (symbol: Entity): boolean => symbol.kind !== "module" || ownTokens(symbol).length > 0;

  const changes = parsed.flatMap((pair): SymbolChange[] => {
    const fromBefore = (pair.before?.symbols ?? []).flatMap((before): SymbolChange[] => {
      const after = successors.get(before);
      if (after) return compare(before, after, renames, survivors);
      return exists(before) ? [{ change: "removed", before, signatureChanged: false }] : [];
    });
    const added = (pair.after?.symbols ?? [])
      .filter((after) => !survivors.has(after) && exists(after))
      .map((after): SymbolChange => ({ change: "added", after, signatureChanged: false }));
    return [...fromBefore, ...added];
  });
  return { changes: changes.concat(unparsed.flatMap(touchedSymbols)), successors, unparsed };
}

/** Syntax errors that both sides have are the grammar's shortcoming, not the change's. */
function unparsedSide({ before, after }: FilePair): SourceFile | undefined {
  const failed = [after, before].find((file) => file?.source.problem !== undefined);
  if (failed) return failed;
  return (after?.facts.unparsed?.length ?? 0) > (before?.facts.unparsed?.length ?? 0) ? after : undefined;
}

function compare(before: Entity, after: Entity, renames: Renames, survivors: ReadonlySet<Entity>): SymbolChange[] {
  const [old, now] = [ownTokens(before), ownTokens(after)];
  const as = (change: ChangeKind): SymbolChange[] => [{ change, before, after, signatureChanged: false }];
  if (after.kind === "module" && old.length + now.length === 0) return [];
  const inPlace = before.file.path === after.file.path;
  const hidden = inPlace && isHidden(before, after);
  // A new method in an interface is a demand on everything that implements it.
  const newDemands =
    after.kind === "type" &&
    gainedMembers(before, after).some((m) => m.definition.abstract && !m.definition.optional && !survivors.has(m));
  if (!renames.sameCode(old, now)) {
    const signatureChanged = !renames.sameCode(signatureTokens(before), signatureTokens(after));
    const onlyGainedOptional = !newDemands && renames.sameCode(old, withoutNewOptionals(before, after));
    const constants = onlyGainsConstants(before, after, renames) && { onlyGainedConstants: true };
    return [{ change: "modified", before, after, signatureChanged, onlyGainedOptional, ...constants }];
  }
  if (mayDifferInLostBytes(before, after) || !renames.sameCode(ownConditions(before), ownConditions(after)))
    return as("modified");
  if (hidden || newDemands || (inPlace && changedTurn(before, after))) return as("modified");
  if (before.name !== after.name) return as("renamed");
  if (!inPlace || before.definition.namespace !== after.definition.namespace) return as("moved");
  if (before.qualifiedName !== after.qualifiedName) return as("renamed");
  // Imports and the comments between symbols are the module's lines, and they change along with other edits.
  if (before.memberNames.length !== after.memberNames.length) return [];
  return after.kind !== "module" && changedLines(before, after) ? as("cosmetic") : [];
}

/** A route that changes places with the code around it meets other middleware. */
function changedTurn(before: Entity, after: Entity): boolean {
  if (after.kind !== "route") return false;
  const [was, is] = [before, after].map(({ file, definition }) => {
    const around = ownTokens(file.symbolAt(definition.end));
    return { all: around.length, earlier: around.filter(({ offset }) => offset < definition.start).length };
  });
  return was?.all === is?.all && was?.earlier !== is?.earlier;
}

function isHidden(before: Entity, after: Entity): boolean {
  if (!before.definition.exported || after.definition.exported || isBound(after)) return false;
  // A private Rust item is seen from the modules below its file, and loses nothing when the last of them goes.
  return !before.definition.internal || changedLines(before, after) !== undefined;
}

function isBound({ file, name }: Entity): boolean {
  return file.facts.bindings.some((binding) => binding.name === name && binding.visible !== "inside");
}

function signatureTokens(symbol: Entity): Token[] {
  const { bodyStart = 0 } = symbol.definition;
  return ownTokens(symbol).filter(({ offset }) => offset < bodyStart);
}

function gainedMembers(before: Entity, after: Entity): Entity[] {
  if (!after.isType) return [];
  return after.memberNames.flatMap((name) => (before.membersNamed(name).length > 0 ? [] : after.membersNamed(name)));
}

function withoutNewOptionals(before: Entity, after: Entity): Token[] {
  const spans = gainedMembers(before, after).flatMap(({ definition }) => (definition.optional ? [definition] : []));
  return ownTokens(after).filter(({ offset }) => !spans.some(({ start, end }) => start <= offset && offset < end));
}

/** For an enum whose constants are no symbols. One without a value of its own is renumbered by a newcomer above it. */
function onlyGainsConstants(before: Entity, after: Entity, renames: Renames): boolean {
  const isConstant = ({ kind, definition }: Entity): boolean => kind === "field" && Boolean(definition.static);
  const gained = after.kind === "type" ? gainedMembers(before, after).filter(isConstant) : [];
  if (gained.length === 0) return false;
  const spans = gained.map(({ definition }) => definition);
  const isOld = (offset: number): boolean => !spans.some(({ start, end }) => start <= offset && offset < end);
  const firstNew = Math.min(...spans.map(({ start }) => start));
  const isRenumbered = ({ definition: { start, end } }: Entity): boolean =>
    start > firstNew && isOld(start) && !after.file.source.text.slice(start, end).includes("=");
  if (after.memberNames.flatMap((name) => after.membersNamed(name)).some(isRenumbered)) return false;
  const kept = ownTokens(after).filter(({ offset }) => isOld(offset));
  const withoutCommas = (tokens: readonly Token[]): Token[] => tokens.filter(({ text }) => text !== ",");
  return renames.sameCode(withoutCommas(ownTokens(before)), withoutCommas(kept));
}

/** From the first to the last line of `after` that differs. A deletion marks the line that follows it. */
export function changedLines(before: Entity | undefined, after: Entity): LineRange | undefined {
  const old = before ? ownLines(before) : [];
  const now = ownLines(after);
  let start = 0;
  while (start < now.length && old[start]?.text === now[start]?.text) start++;
  if (start === old.length && start === now.length) return undefined;
  let fromEnd = 1;
  const shared = Math.min(old.length, now.length) - start;
  while (fromEnd <= shared && old.at(-fromEnd)?.text === now.at(-fromEnd)?.text) fromEnd++;
  const first = (now[start] ?? now.at(-1))?.number ?? after.symbol.startLine;
  return { start: first, end: Math.max(first, now.at(-fromEnd)?.number ?? first) };
}

/** With one side unparsed, the other side's symbols count as modified unless their text is still there. */
function touchedSymbols({ pair, file }: SymbolDiff["unparsed"][number]): SymbolChange[] {
  const side = file === pair.after ? "before" : "after";
  const lines = file.source.text.split("\n").filter((line) => line.trim() !== "");
  const text = `${lines.join("\n")}\n`;
  let position = 0;
  const isIntact = (symbol: Entity): boolean => {
    const runs = symbol.memberNames.length > 0 ? ownLines(symbol).map((line) => [line]) : [ownLines(symbol)];
    return runs.every((run) => {
      const wanted = run.map((line) => line.text).join("\n");
      const ahead = text.indexOf(wanted, position);
      if (ahead >= 0 && runs.length === 1) position = ahead;
      return ahead >= 0 || text.includes(wanted);
    });
  };
  const symbols = pair[side]?.symbols.filter((symbol) => symbol.kind !== "module") ?? [];
  return symbols
    .filter((symbol) => !isIntact(symbol))
    .map((symbol) => ({ change: "modified", [side]: symbol, signatureChanged: false }));
}

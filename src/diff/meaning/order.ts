import type { Effect, Step } from "../../languages/meaning.js";
import { tokensIn } from "../../languages/toolkit/meaning/conditions.js";
import { groupBy, remember } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Comparison, SymbolPair } from "../comparison.js";
import { boundNames } from "./bound-names.js";
import { type EditedFile, editedFiles, structureOf, withSuccessor } from "./structure.js";
import { answersTestsOf } from "./tested-names.js";

/** What each kind of step does something to, when it comes first. */
const AFFECTS: Record<Effect, readonly Effect[]> = {
  covers: ["acts", "reads", "imports", "prepares", "defines", "covers"],
  acts: ["acts", "reads", "imports", "prepares"],
  prepares: ["imports"],
  reads: [],
  imports: [],
  defines: [],
};

interface PlacedStep extends Step {
  owner: Entity;
  sequence: readonly Step[];
}

type Match = [old: PlacedStep, now: PlacedStep];

// A file that was sorted anew has swaps by the square of its length.
const MAX_SWAPS = 200_000;

/** The symbols that changed places with something that they depend on, or that depends on them. */
export function reorderedSymbols(comparison: Comparison): SymbolPair[] {
  return editedFiles(comparison).flatMap((file) => {
    const affects = dependence(comparison, file.before);
    const affected = new Set<Entity>();
    for (const stayed of sharedSequences(matchSteps(comparison, file))) {
      const swaps = swapped(stayed, ([, now]) => now.start);
      if (swaps.length >= MAX_SWAPS) affected.add(file.before.module);
      for (const [[a], [b]] of swaps) {
        if (affects(a, b)) affected.add(b.owner);
        if (affects(b, a)) affected.add(a.owner);
      }
    }
    return [...affected].flatMap((before) => withSuccessor(comparison, before));
  });
}

/** The groups of steps that are in one sequence on both sides. */
function sharedSequences(steps: readonly Match[]): Match[][] {
  const before = [...groupBy(steps, ([old]) => old.sequence).values()];
  return before.flatMap((group) => [...groupBy(group, ([, now]) => now.sequence).values()]);
}

/** The pairs of a list whose new positions are the other way round. An insertion sort passes exactly those. */
export function swapped<Item>(items: readonly Item[], positionOf: (item: Item) => number): [Item, Item][] {
  const pairs: [Item, Item][] = [];
  const sorted: Item[] = [];
  for (const item of items) {
    let at = sorted.length;
    for (; at > 0 && positionOf(sorted[at - 1] as Item) > positionOf(item); at--)
      pairs.push([sorted[at - 1] as Item, item]);
    if (pairs.length >= MAX_SWAPS) break;
    sorted.splice(at, 0, item);
  }
  return pairs;
}

function dependence(comparison: Comparison, file: SourceFile): (cause: PlacedStep, step: PlacedStep) => boolean {
  const bound = new Map<Step, ReadonlyMap<string, string>>();
  const used = new Map<Step, readonly string[]>();
  const boundBy = (step: Step) => remember(bound, step, () => boundNames(comparison.base, file, step));
  const usedBy = (step: Step) =>
    remember(used, step, () => step.uses ?? tokensIn(file.source.tokens, step).map(({ text }) => text));
  return (cause, step) => {
    // Routes have a rule of their own.
    if (cause.owner.kind === "route" || step.owner.kind === "route") return false;
    if (AFFECTS[cause.effect].includes(step.effect)) return true;
    if (answersTestsOf(comparison.base, file, cause, step)) return true;
    const names = boundBy(cause);
    const rebinds = [...boundBy(step)].some(([name, value]) => names.has(name) && names.get(name) !== value);
    return rebinds || usedBy(step).some((name) => names.has(name));
  };
}

/** Each step that is still there, in the old order, with what it is now. */
function matchSteps(comparison: Comparison, { before, after }: EditedFile): Match[] {
  const [old, now] = [stepsOf(before), stepsOf(after)];
  const matches = new Map<PlacedStep, PlacedStep>();
  const taken = new Set<PlacedStep>();
  const match = (keyOf: (step: PlacedStep) => string | undefined): void => {
    const free = groupBy(
      now.filter((step) => !taken.has(step)),
      (step) => `${step.owner.id} ${keyOf(step)}`,
    );
    for (const step of old.filter((found) => !matches.has(found) && keyOf(found) !== undefined)) {
      const successor = free.get(`${comparison.successorOf(step.owner)?.id} ${keyOf(step)}`)?.shift();
      if (!successor) continue;
      matches.set(step, successor);
      taken.add(successor);
    }
  };
  match((step) => step.key ?? textOf(step));
  // A definition that was edited or renamed is still the same step.
  match((step) => (step.key === undefined && isDefinition(step) ? "" : undefined));
  return old.flatMap((step) => (matches.has(step) ? [[step, matches.get(step) as PlacedStep]] : []));
}

function stepsOf(file: SourceFile): PlacedStep[] {
  const { sequences = [] } = structureOf(file);
  return sequences.flatMap((sequence) =>
    sequence.map((step) => ({ ...step, sequence, owner: file.symbolAt(step.start) })),
  );
}

function textOf(step: PlacedStep): string {
  const tokens = tokensIn(step.owner.file.source.tokens, step);
  return tokens.map(({ text }) => text).join("\0");
}

/** Rather than a part of the symbol that holds the whole sequence. */
function isDefinition({ owner, sequence }: PlacedStep): boolean {
  const { start, end } = owner.definition;
  return start > (sequence[0]?.start ?? 0) || end < (sequence.at(-1)?.start ?? 0);
}

import { posix } from "node:path";
import type { Token } from "../../languages/facts.js";
import { remember } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";

// A dot and the tree's markers may stand between a qualifier and the name that it qualifies.
const QUALIFIER_REACH = 4;

/** Compares code while allowing for references that follow a rename or a move, and for renamed locals. */
export class Renames {
  private readonly names = new Set<string>();
  /** For `old.parse` → `new.parse`: the names that moved between each two qualifiers. */
  private readonly qualifiers = new Map<string, Set<string>>();

  constructor(successors: ReadonlyMap<Entity, Entity>) {
    for (const [before, after] of successors) {
      if (before.name !== after.name) this.names.add(step(before.name, after.name));
      if (before.id === after.id) continue;
      const now = qualifiersOf(after);
      qualifiersOf(before).forEach((old, position) => {
        remember(this.qualifiers, step(old, now[position] as string), () => new Set()).add(after.name);
      });
    }
  }

  sameCode(before: readonly Token[], after: readonly Token[]): boolean {
    if (before.length !== after.length) return false;
    let renamesLocal = false;
    const isSame = ({ text, local }: Token, at: number): boolean => {
      const now = after[at] as Token;
      if (text === now.text) return true;
      if (local !== undefined && now.local !== undefined) {
        renamesLocal = true;
        return true;
      }
      if (this.names.has(step(text, now.text))) return true;
      const moved = this.qualifiers.get(step(text, now.text));
      return after.slice(at + 1, at + 1 + QUALIFIER_REACH).some((token) => moved?.has(token.text));
    };
    return before.every(isSame) && (!renamesLocal || bindAlike(before, after));
  }
}

/** Whether each name means the same local on both sides, or none on either, so that no rename captured one. */
function bindAlike(before: readonly Token[], after: readonly Token[]): boolean {
  const [old, now] = [before, after].map((tokens) => {
    const firstSeen = new Map<number, number>();
    return tokens.map(({ local }, at) => (local === undefined ? -1 : remember(firstSeen, local, () => at))).join();
  });
  return old === now;
}

function step(from: string, to: string): string {
  return `${from}\0${to}`;
}

/** What may stand before the symbol's name: its file, its folder or its type. */
function qualifiersOf({ file, parent }: Entity): string[] {
  const { name, dir } = posix.parse(file.path);
  return [name, posix.basename(dir), parent?.name ?? ""];
}

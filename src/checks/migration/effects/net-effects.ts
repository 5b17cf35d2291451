import { isRequired, keyOf, type Operation, type SchemaEdit } from "../operations.js";
import { netColumnEffects } from "./columns.js";
import { inDatabase } from "./in-database.js";
import type { Schema } from "./schema.js";

export type Step = Operation & {
  file: string;
  /** The base branch has it. It is there only to explain the others. */
  isOld?: boolean;
  /** It is written into a merged migration. */
  isEdit?: boolean;
  /** A new table or column takes the name that it gives up. */
  isRecreated?: boolean;
};

type StepOf<Kind> = Extract<Step, { kind: Kind }>;

/** A table under its present name. */
interface Tracked {
  name: string;
  /** The step that created it. One that existed has none. */
  creation?: Step;
  /** The keys of the existing tables whose rows it holds, each with what copying them has cost. */
  holds: Map<string, Step[]>;
}

/**
 * What the steps do to the tables that existed before them, and which tables they leave behind.
 * What they create and then alter or drop harms nothing. A table that is copied and replaced is not dropped.
 */
export function netEffects(steps: readonly Step[], schema: Schema): Step[] {
  const tracker = new Tracker(schema);
  for (const [index, step] of steps.entries()) {
    const { file, line, wording, isOld = false, isEdit = false } = step;
    const edits: SchemaEdit[] = isOld ? [step] : clearsTheWay(steps, index, schema) ? [] : inDatabase(step, schema);
    for (const edit of edits) tracker.follow({ ...edit, file, line, wording, isOld, isEdit });
    schema.apply(step);
  }
  return netColumnEffects(tracker.finish()).filter(({ isOld }) => !isOld);
}

/** `DROP TABLE IF EXISTS` of a name that is not in use, and is about to be. */
function clearsTheWay(steps: readonly Step[], index: number, schema: Schema): boolean {
  const step = steps[index];
  if (step?.kind !== "drop-table" || !step.ifPresent || schema.table(step.table)) return false;
  const nameTakenBy = (next: Step): string =>
    next.kind === "create-table" ? next.table : next.kind === "rename-table" ? next.to : "";
  return steps.slice(index).some((next) => keyOf(nameTakenBy(next)) === keyOf(step.table));
}

class Tracker {
  private readonly tables = new Map<string, Tracked>();
  /** The step that took each existing table's name from it, and the one that dropped it. */
  private readonly departures = new Map<string, { table: Tracked; first: Step & { table: string }; drop?: Step }>();
  private readonly effects: Step[] = [];

  constructor(private readonly schema: Schema) {}

  follow(step: Step): void {
    if (!("table" in step)) this.effects.push(step);
    else if (step.kind === "create-table") {
      this.tables.set(keyOf(step.table), { name: step.table, creation: step, holds: new Map() });
    } else if (step.kind === "drop-table" || step.kind === "rename-table") this.depart(step);
    else if (step.kind === "copy-rows") this.copy(step);
    else {
      const { creation, holds } = this.tracked(step.table);
      // A rebuilt table gets its indexes and constraints back.
      const isRestored = step.kind === "add-index" || step.kind === "add-constraint";
      if (!creation || (holds.has(keyOf(step.table)) && !isRestored)) this.effects.push(step);
    }
  }

  finish(): Step[] {
    const fates = [...this.departures].flatMap(([key, { table, first, drop }]): Step[] => {
      const successor = this.tables.get(key);
      // ClickHouse drops a materialized view with `DROP TABLE`.
      const isRedefinedView = successor?.creation?.kind === "create-table" && successor.creation.isView;
      if (successor === table || isRedefinedView) return [];
      const losses = successor?.creation && successor.holds.get(key);
      const { file, line, wording } = first;
      const isRecreated = successor?.creation !== undefined;
      if (losses)
        return [
          { kind: "rebuild-table", table: first.table, file, line, wording },
          ...losses.map((loss) => ({ ...loss, table: first.table })),
        ];
      if (drop) return [{ ...drop, table: first.table, isRecreated } as Step];
      return [{ kind: "rename-table", table: first.table, to: table.name, file, line, wording, isRecreated }];
    });
    const created = [...this.tables].flatMap(([key, { name, creation }]) =>
      creation && !this.departures.has(key) ? { ...creation, table: name } : [],
    );
    const isGone = (step: Step): boolean =>
      "table" in step &&
      this.departures.get(keyOf(step.table))?.drop !== undefined &&
      !this.tables.has(keyOf(step.table));
    return [...created, ...this.effects.filter((step) => !isGone(step)), ...fates];
  }

  private tracked(name: string): Tracked {
    const key = keyOf(name);
    const table = this.tables.get(key) ?? { name, holds: new Map([[key, []]]) };
    if (!this.departures.has(key)) this.tables.set(key, table);
    return table;
  }

  private depart(step: StepOf<"drop-table" | "rename-table">): void {
    const table = this.tracked(step.table);
    this.tables.delete(keyOf(step.table));
    if (step.kind === "rename-table") this.tables.set(keyOf(step.to), Object.assign(table, { name: step.to }));
    const [original] = table.holds.keys();
    if (table.creation || original === undefined) return;
    const departure = this.departures.get(original) ?? { table, first: step };
    this.departures.set(original, step.kind === "drop-table" ? { ...departure, drop: step } : departure);
  }

  private copy(step: StepOf<"copy-rows">): void {
    const target = this.tracked(step.table);
    if (!target.creation) {
      this.effects.push(step);
      return;
    }
    for (const source of step.from) {
      for (const [original, losses] of this.tracked(source).holds) {
        if (!target.holds.has(original))
          target.holds.set(original, [...losses, ...this.lossesOf(step, source, target.creation)]);
      }
    }
  }

  /** The columns that the copy has no place for, and the required ones that it does not fill. */
  private lossesOf(copy: StepOf<"copy-rows">, source: string, { file, line, wording }: Step): Step[] {
    const [from, to] = [this.schema.table(source), this.schema.table(copy.table)];
    if (!to?.isComplete) return [];
    const place = { table: source, file, line, wording };
    const lost = [...(from?.columns ?? [])].filter(([key]) => !to.columns.has(key));
    const filled = new Set(copy.columns.map(keyOf));
    const unfilled = [...to.columns].filter(
      ([key, column]) => filled.size > 0 && !filled.has(key) && key !== "id" && isRequired(column),
    );
    return [
      ...lost.map(([, { name }]): Step => ({ kind: "drop-column", column: name, ...place })),
      ...unfilled.map(([, column]): Step => ({ kind: "add-column", column, ...place })),
    ];
  }
}

import { isRequired, keyOf } from "../operations.js";
import type { Step } from "./net-effects.js";

const columnKey = (table: string, column: string): string => keyOf(`${table}.${column}`);

/**
 * Leaves out what is done to a column that the same steps add. A column that is copied into a new one,
 * which then takes its name, has changed its type and is not dropped.
 */
export function netColumnEffects(steps: readonly Step[]): Step[] {
  const effects = new Set<Step>();
  const added = new Map<string, Extract<Step, { kind: "add-column" }>>();
  const renamed = new Map<string, Extract<Step, { kind: "rename-column" }>>();
  /** The drops that come after rows were written, when a new column was there to take them. */
  const savedDrops = new Set<Extract<Step, { kind: "drop-column" }>>();
  const copiedTables = new Set<string>();
  for (const step of steps) {
    const key =
      "column" in step ? columnKey(step.table, typeof step.column === "string" ? step.column : step.column.name) : "";
    const [addition, renaming] = [added.get(key), renamed.get(key)];
    if (step.kind === "run-code" || (step.kind === "change-rows" && step.verb === "updates")) {
      for (const { table } of added.values()) {
        if (step.kind === "run-code" || keyOf(step.table) === keyOf(table)) copiedTables.add(keyOf(table));
      }
    }
    if (step.kind === "add-column") added.set(key, step);
    if (step.kind === "change-type" && addition) continue;
    if (step.kind !== "drop-column" && step.kind !== "rename-column") {
      effects.add(step);
      continue;
    }
    for (const earlier of [addition, renaming]) if (earlier) effects.delete(earlier);
    added.delete(key);
    renamed.delete(key);
    if (addition) {
      if (step.kind === "drop-column") continue;
      const moved = { ...addition, column: { ...addition.column, name: step.to } };
      added.set(columnKey(step.table, step.to), moved);
      effects.add(moved);
      continue;
    }
    const net = { ...step, column: renaming?.column ?? step.column };
    if (net.kind === "rename-column" && net.column === net.to) continue;
    if (net.kind === "rename-column") renamed.set(columnKey(net.table, net.to), net);
    else if (copiedTables.has(keyOf(net.table))) savedDrops.add(net);
    effects.add(net);
  }
  for (const drop of savedDrops) {
    const replacement = added.get(columnKey(drop.table, drop.column));
    if (!replacement) continue;
    effects.delete(drop);
    if (!isRequired(replacement.column)) effects.delete(replacement);
    effects.add({ ...drop, kind: "change-type" });
  }
  return [...effects].map((step) =>
    step.kind === "drop-column" && added.has(columnKey(step.table, step.column))
      ? { ...step, isRecreated: true }
      : step,
  );
}

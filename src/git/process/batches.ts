import { availableParallelism } from "node:os";

const MAX_PROCESSES = 4;

/** Splits work among git processes, none for no work. Neighbours stay together, since they share delta bases. */
export function batches<T>(items: readonly T[], perProcess: number): T[][] {
  const count = Math.min(Math.ceil(items.length / perProcess), availableParallelism(), MAX_PROCESSES);
  const size = Math.ceil(items.length / count);
  return Array.from({ length: count }, (_, index) => items.slice(index * size, (index + 1) * size));
}

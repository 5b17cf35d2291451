import { createHash } from "node:crypto";

/** A fixed order that has nothing to do with the items, so that its start is a sample which anyone can draw again. */
export function shuffled(items, keyOf) {
  const keyed = items.map((item) => [
    createHash("sha256")
      .update(`faultline${keyOf(item)}`)
      .digest("hex"),
    item,
  ]);
  return keyed.sort(([a], [b]) => (a < b ? -1 : Number(a > b))).map(([, item]) => item);
}

export function share(part, whole) {
  return whole === 0 ? undefined : Number((part / whole).toFixed(2));
}

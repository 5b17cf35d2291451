/** The global namespace is "". */
export function inNamespace(outer: string, name: string): string {
  return outer === "" ? name : `${outer}.${name}`;
}

/** `c` for `a.b.c`. */
export function lastPart(path: string): string {
  return path.slice(path.lastIndexOf(".") + 1);
}

/** `a.b`, `a`, and the global namespace. */
export function outwardsFrom(namespace: string): string[] {
  const outer = namespace.slice(0, Math.max(0, namespace.lastIndexOf(".")));
  return namespace === "" ? [""] : [namespace, ...outwardsFrom(outer)];
}

/** A set that also holds every namespace around one that was added. */
export class Namespaces extends Set<string> {
  override add(namespace: string): this {
    if (!this.has(namespace)) for (const outer of outwardsFrom(namespace).reverse()) super.add(outer);
    return this;
  }
}

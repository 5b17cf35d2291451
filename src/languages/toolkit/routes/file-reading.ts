import { groupBy } from "../../../model/collections.js";
import type { Expr } from "../../expression.js";
import type { Definition, Facts } from "../../facts.js";
import type { SyntaxNode } from "../syntax-node.js";

/** What the extractor made of a file's nodes, for a framework that looks at the tree once more. */
export class FileReading {
  readonly values = new Map<SyntaxNode, Expr>();
  private targets: Map<number, Expr> | undefined;
  private named: Map<string, [number, Definition][]> | undefined;

  constructor(readonly facts: Facts) {}

  /** What the name at this node refers to. */
  targetOf(name: { start: number }): Expr | undefined {
    this.targets ??= new Map(this.facts.references.map(({ offset, target }) => [offset, target]));
    return this.targets.get(name.start);
  }

  /** The index of the definition that this name declares. */
  declaredBy(name: SyntaxNode | undefined): number | undefined {
    if (!name) return undefined;
    this.named ??= groupBy([...this.facts.definitions.entries()], ([, definition]) => definition.name);
    return this.named.get(name.text)?.findLast(([, { start, end }]) => start <= name.start && name.start < end)?.[0];
  }

  /** Adds what a framework knows to a definition. */
  describe(index: number | undefined, details: Partial<Definition>): void {
    Object.assign(this.facts.definitions[index ?? -1] ?? {}, details);
  }

  /** The expression that stands for a local, as its first use in the scope shows it. */
  valueOfLocal(name: SyntaxNode, scope: SyntaxNode): Expr | undefined {
    const isUse = (node: SyntaxNode): boolean =>
      node.type === "identifier" && node.start > name.start && this.values.has(node) && node.text === name.text;
    const [use] = scope.outermost(isUse);
    return use && this.values.get(use);
  }
}

/** An argument list as written, without its brackets and comments. Undefined for an empty one. */
export function argumentText(list: SyntaxNode | undefined): string | undefined {
  return (list && withoutComments(list).slice(1, -1).trim()) || undefined;
}

/** Comments are no nodes, so they lie in the gaps between a node's children. */
function withoutComments({ type, text, start, children }: SyntaxNode): string {
  if (children.length === 0 || type.includes("string") || !/\/[/*]/.test(text)) return text;
  const parts = children.map((child, position) => {
    const gap = text.slice((children[position - 1]?.end ?? start) - start, child.start - start);
    return (gap.includes("/") ? " " : gap) + withoutComments(child);
  });
  return parts.join("");
}

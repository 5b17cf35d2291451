const NO_CHILDREN: SyntaxNode[] = [];

/** A tree-sitter node copied out of WASM memory, where every property read would cost a call. */
export class SyntaxNode {
  /** Keywords and punctuation included, comments left out. */
  children: SyntaxNode[] = NO_CHILDREN;

  constructor(
    readonly type: string,
    /** Its role in its parent, as the grammar names it. */
    public role: string | undefined,
    readonly named: boolean,
    readonly start: number,
    readonly end: number,
    public parent: SyntaxNode | undefined,
    private readonly source: string,
  ) {}

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  get namedChildren(): SyntaxNode[] {
    return this.children.filter((child) => child.named);
  }

  field(role: string): SyntaxNode | undefined {
    for (const child of this.children) if (child.role === role) return child;
    return undefined;
  }

  fields(role: string): SyntaxNode[] {
    return this.children.filter((child) => child.role === role);
  }

  child(type: string): SyntaxNode | undefined {
    for (const child of this.children) if (child.type === type) return child;
    return undefined;
  }

  childrenOfType(type: string): SyntaxNode[] {
    return this.children.filter((child) => child.type === type);
  }

  /** The nearest node around it that passes the test. */
  closest(test: (node: SyntaxNode) => boolean): SyntaxNode | undefined {
    let node = this.parent;
    while (node && !test(node)) node = node.parent;
    return node;
  }

  /** The nodes in it that pass the test, in order, without looking inside them. */
  outermost(test: (node: SyntaxNode) => boolean, found: SyntaxNode[] = []): SyntaxNode[] {
    for (const child of this.children) {
      if (test(child)) found.push(child);
      else if (child.children.length > 0) child.outermost(test, found);
    }
    return found;
  }

  /** The nodes in it that pass the test, at any depth. */
  descendants(test: (node: SyntaxNode) => boolean, found: SyntaxNode[] = []): SyntaxNode[] {
    for (const child of this.children) {
      if (test(child)) found.push(child);
      if (child.children.length > 0) child.descendants(test, found);
    }
    return found;
  }

  /** A copy that lacks some of its children. */
  without(isDropped: (child: SyntaxNode) => boolean): SyntaxNode {
    const copy = new SyntaxNode(this.type, this.role, this.named, this.start, this.end, this.parent, this.source);
    copy.children = this.children.filter((child) => !isDropped(child));
    return copy;
  }

  /** The child that holds the offset. */
  childAt(offset: number): SyntaxNode | undefined {
    const child = this.children[this.positionAt(offset)];
    return child && child.start <= offset ? child : undefined;
  }

  /** Gives its place and its role in its parent to another node. */
  replaceWith(other: SyntaxNode): void {
    const { parent, role } = this;
    if (parent) parent.children[parent.positionAt(this.start)] = other;
    other.parent = parent;
    other.role = role;
  }

  /** Of the first child that ends after the offset. */
  private positionAt(offset: number): number {
    let [low, high] = [0, this.children.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.children[middle] as SyntaxNode).end > offset) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  dropChildren(): void {
    this.children = NO_CHILDREN;
  }

  append(child: SyntaxNode): void {
    if (this.children === NO_CHILDREN) this.children = [child];
    else this.children.push(child);
  }
}

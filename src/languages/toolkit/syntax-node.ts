const NO_CHILDREN: SyntaxNode[] = [];

/** A tree-sitter node copied out of WASM memory, where every property read would cost a call. */
export class SyntaxNode {
  /** Keywords and punctuation included, comments left out. */
  children: SyntaxNode[] = NO_CHILDREN;

  constructor(
    readonly type: string,
    /** Its role in its parent, as the grammar names it. */
    readonly role: string | undefined,
    readonly named: boolean,
    readonly start: number,
    readonly end: number,
    readonly parent: SyntaxNode | undefined,
    private readonly source: string,
  ) {}

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  get namedChildren(): SyntaxNode[] {
    return this.children.filter((child) => child.named);
  }

  field(role: string): SyntaxNode | undefined {
    return this.children.find((child) => child.role === role);
  }

  fields(role: string): SyntaxNode[] {
    return this.children.filter((child) => child.role === role);
  }

  child(type: string): SyntaxNode | undefined {
    return this.children.find((child) => child.type === type);
  }

  childrenOfType(type: string): SyntaxNode[] {
    return this.children.filter((child) => child.type === type);
  }

  append(child: SyntaxNode): void {
    if (this.children === NO_CHILDREN) this.children = [child];
    else this.children.push(child);
  }
}

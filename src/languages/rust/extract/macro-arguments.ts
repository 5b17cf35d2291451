import { remember } from "../../../model/collections.js";
import { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { SyntaxTree } from "../../toolkit/tree-sitter.js";

// Each level of nested macros parses its text once more. Past this many times the file, they stay plain tokens.
const PARSES_PER_FILE = 6;

/** The grammar leaves a macro's arguments as plain tokens. Most are ordinary code, which this parses again. */
export class MacroArguments {
  private readonly parsed = new Map<SyntaxNode, SyntaxNode | undefined>();
  private allowance: number;

  constructor(
    private readonly text: string,
    private readonly parse: (text: string) => SyntaxTree,
  ) {
    this.allowance = PARSES_PER_FILE * text.length;
  }

  /** An `array_expression` for a list of expressions, a `block` for statements or items, or undefined for anything else. */
  asCode(tokens: SyntaxNode): SyntaxNode | undefined {
    return remember(this.parsed, tokens, () => {
      const inner = this.text.slice(tokens.start + 1, tokens.end - 1);
      const [list, block] = [`[${inner}];`, `{${inner};}`];
      const isBraced = this.text[tokens.start] === "{";
      return this.attempt(isBraced ? block : list, tokens) ?? this.attempt(isBraced ? list : block, tokens);
    });
  }

  private attempt(code: string, tokens: SyntaxNode): SyntaxNode | undefined {
    this.allowance -= code.length;
    if (this.allowance < 0) return undefined;
    try {
      const { root, errors } = this.parse(code);
      const expression = root.children[0]?.children[0];
      return errors.length === 0 && expression ? this.moved(expression, tokens, tokens.parent) : undefined;
    } catch (error) {
      if (error instanceof SyntaxError) return undefined;
      throw error;
    }
  }

  /** A copy of the node at the place where its text stands in the file. */
  private moved(node: SyntaxNode, to: SyntaxNode, parent: SyntaxNode | undefined): SyntaxNode {
    const [start, end] = [Math.min(to.start + node.start, to.end - 1), Math.min(to.start + node.end, to.end)];
    const copy = new SyntaxNode(node.type, node.role, node.named, start, end, parent, this.text);
    for (const child of node.children) copy.append(this.moved(child, to, copy));
    return copy;
  }
}

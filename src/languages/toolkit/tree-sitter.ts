import { Language as Grammar, Parser, type Tree } from "web-tree-sitter";
import { readWasm } from "../../model/assets.js";
import type { Span } from "../facts.js";
import { SyntaxNode } from "./syntax-node.js";

export interface SyntaxTree {
  root: SyntaxNode;
  comments: SyntaxNode[];
  /** Where the parser had to skip or invent text. */
  errors: Span[];
}

// The parser reports progress about every hundred steps. Valid code needs fewer than one report
// for every ten characters; error recovery on garbage can need thousands of times that.
const PROGRESS_REPORTS_PER_CHARACTER = 1;

let runtime: Promise<void> | undefined;

/**
 * Loads a grammar, and returns the function that parses with it.
 * @param disguise Rewrites, at the same length, valid code that the grammar trips over. Nodes keep the real text.
 */
export async function loadParser(
  wasm: Promise<ArrayBuffer>,
  disguise = (text: string): string => text,
): Promise<(text: string) => SyntaxTree> {
  runtime ??= readWasm("web-tree-sitter/web-tree-sitter.wasm").then((wasmBinary) => Parser.init({ wasmBinary }));
  const [bytes] = await Promise.all([wasm, runtime]);
  const grammar = await Grammar.load(new Uint8Array(bytes));
  const parser = new Parser().setLanguage(grammar);
  const types = describeTypes(grammar);
  return (text) => {
    let allowance = 1000 + text.length * PROGRESS_REPORTS_PER_CHARACTER;
    const tree = parser.parse(disguise(text), null, { progressCallback: () => --allowance < 0 });
    if (!tree) {
      parser.reset();
      throw new SyntaxError("the parser gave up on it");
    }
    try {
      return copyTree(tree, text, types, grammar.fields);
    } finally {
      tree.delete();
    }
  };
}

/** For `Facts.comments`. The nodes themselves would keep the whole tree in memory. */
export function spansOf(nodes: readonly SyntaxNode[]): Span[] {
  return nodes.map(({ start, end }) => ({ start, end }));
}

interface NodeType {
  name: string;
  named: boolean;
  comment: boolean;
}

const ERROR_TYPE: NodeType = { name: "ERROR", named: true, comment: false };

function describeTypes(grammar: Grammar): NodeType[] {
  return Array.from({ length: grammar.nodeTypeCount }, (_, id) => {
    const name = grammar.nodeTypeForId(id) ?? "";
    const named = grammar.nodeTypeIsNamed(id);
    return { name, named, comment: named && name.endsWith("comment") };
  });
}

function copyTree(tree: Tree, text: string, types: NodeType[], roles: (string | null)[]): SyntaxTree {
  const comments: SyntaxNode[] = [];
  const errors: Span[] = [];
  const hasErrors = tree.rootNode.hasError;
  const cursor = tree.walk();
  const copy = (parent: SyntaxNode | undefined): SyntaxNode | undefined => {
    const type = types[cursor.nodeTypeId] ?? ERROR_TYPE;
    const role = roles[cursor.currentFieldId] ?? undefined;
    const node = new SyntaxNode(type.name, role, type.named, cursor.startIndex, cursor.endIndex, parent, text);
    if (hasErrors && (type === ERROR_TYPE || cursor.nodeIsMissing)) errors.push({ start: node.start, end: node.end });
    if (type.comment) {
      comments.push(node);
      return undefined;
    }
    parent?.append(node);
    return node;
  };
  try {
    const root = copy(undefined) as SyntaxNode;
    let parent: SyntaxNode | undefined;
    let current: SyntaxNode | undefined = root;
    for (;;) {
      if (current?.named && cursor.gotoFirstChild()) parent = current;
      else {
        while (!cursor.gotoNextSibling()) {
          if (!cursor.gotoParent()) return { root, comments, errors };
          parent = parent?.parent;
        }
      }
      current = copy(parent);
    }
  } finally {
    cursor.delete();
  }
}

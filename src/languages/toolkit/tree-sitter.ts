import { Language as Grammar, Parser, type Range } from "web-tree-sitter";
import { readWasm } from "../../model/assets.js";
import { compileUnoptimised } from "../../model/engine.js";
import { countUpTo } from "../../model/text.js";
import type { Span } from "../facts.js";
import type { SyntaxNode } from "./syntax-node.js";
import { readTables, type SyntaxTree, TreeCopy } from "./tree-memory.js";

export type { SyntaxTree };

/** @param parts What the parser is shown of the text, in order. By default all of it. */
export type Parse<Tree = SyntaxTree> = (text: string, parts?: readonly Span[]) => Tree;

// The parser reports progress about every hundred steps. Valid code needs fewer than one report
// for every ten characters; error recovery on garbage can need thousands of times that.
const PROGRESS_REPORTS_PER_CHARACTER = 1;

// In pages of 64 kB: the library's own 32 MB, and up to 2 GB.
const MEMORY_PAGES = { initial: 512, maximum: 32768 };

let runtime: Promise<WebAssembly.Memory> | undefined;

async function loadRuntime(): Promise<WebAssembly.Memory> {
  const wasmMemory = new WebAssembly.Memory(MEMORY_PAGES);
  const options = { wasmBinary: await readWasm("web-tree-sitter/web-tree-sitter.wasm"), wasmMemory };
  await Parser.init(options);
  return wasmMemory;
}

/**
 * Loads a grammar, and returns the function that parses with it.
 * @param disguise Rewrites, at the same length, valid code that the grammar trips over. Nodes keep the real text.
 */
export async function loadParser(
  wasm: Promise<ArrayBuffer>,
  disguise = (text: string): string => text,
): Promise<Parse> {
  runtime ??= loadRuntime();
  const [bytes, memory] = await Promise.all([wasm, runtime]);
  const grammar = Grammar.loadSync(compileUnoptimised(bytes));
  const parser = new Parser().setLanguage(grammar);
  const tables = readTables(grammar, new DataView(memory.buffer));
  return (text, parts = [{ start: 0, end: text.length }]) => {
    const from = parts[0]?.start ?? 0;
    const shown = disguise(text.slice(from, parts.at(-1)?.end));
    // The library copies what it is given letter by letter, so it gets no more than the part that it is in.
    const ends = parts.map(({ end }) => end);
    const read = (offset: number): string =>
      shown.slice(offset - from, (ends[countUpTo(ends, offset)] ?? offset) - from);
    let allowance = 1000 + shown.length * PROGRESS_REPORTS_PER_CHARACTER;
    const includedRanges = shown.length < text.length || parts.length > 1 ? parts.map(rangeOf) : [];
    const tree = parser.parse(read, null, { includedRanges, progressCallback: () => --allowance < 0 });
    if (!tree) {
      parser.reset();
      throw new SyntaxError("the parser gave up on it");
    }
    try {
      return new TreeCopy(new DataView(memory.buffer), tables, text).of(tree);
    } finally {
      tree.delete();
    }
  };
}

/** Nothing reads a node's row or column, so the text counts as one line. */
function rangeOf({ start, end }: Span): Range {
  const [startPosition, endPosition] = [
    { row: 0, column: start },
    { row: 0, column: end },
  ];
  return { startIndex: start, endIndex: end, startPosition, endPosition };
}

/** For `Facts.comments`. The nodes themselves would keep the whole tree in memory. */
export function spansOf(nodes: readonly SyntaxNode[]): Span[] {
  return nodes.map(({ start, end }) => ({ start, end }));
}

import { type ParserOptions, type ParserPlugin, parse } from "@babel/parser";
import type { BlockStatement, Comment, Node, Program } from "@babel/types";
import type { Span } from "../../facts.js";
import { blankMarkup, splitComponent } from "./component.js";
import { childrenOf } from "./nodes.js";
import { findSkippableBodies, withoutBodies } from "./skipped-bodies.js";

export interface ParsedFile {
  text: string;
  program: Program;
  comments: readonly Comment[];
  /** Faults that the parser read past without losing any text. */
  errors: readonly { reasonCode: string; pos: number }[];
  /** A compiler checks its calls. */
  typed: boolean;
  /** What a component holds beside its scripts. Empty for any other file. */
  markup: readonly Span[];
  markupComments: readonly Span[];
  isSvelte: boolean;
  /** A `.d.ts` file. */
  onlyDeclares: boolean;
  /** Blocks that are empty in the tree, and parsed when needed. */
  skipped: readonly Span[];
  parseBlock(span: Span): BlockStatement;
}

const OPTIONS: ParserOptions = {
  errorRecovery: true,
  attachComment: false,
  allowAwaitOutsideFunction: true,
  allowImportExportEverywhere: true,
  allowNewTargetOutsideFunction: true,
  allowReturnOutsideFunction: true,
  allowSuperOutsideMethod: true,
  allowUndeclaredExports: true,
};

const PROPOSALS: ParserPlugin[] = [
  "decoratorAutoAccessors",
  "deferredImportEvaluation",
  "deprecatedImportAssert",
  "explicitResourceManagement",
  "exportDefaultFrom",
  "sourcePhaseImports",
];

// Each list is tried in turn. Only the old style of decorator allows `@a().b`, and only the new one `export @a class`.
const TYPESCRIPT = [
  grammar("module", "typescript", "decorators-legacy"),
  grammar("module", "typescript", "decorators"),
];
const TSX = [
  grammar("module", "typescript", "jsx", "decorators-legacy"),
  grammar("module", "typescript", "jsx", "decorators"),
];
const FLOW = grammar("module", "jsx", "flow", "decorators-legacy");
const JAVASCRIPT = [
  grammar("module", "jsx", "decorators-legacy"),
  grammar("module", "jsx", "decorators"),
  grammar("script", "jsx"),
  FLOW,
];

/** @param skipBodies Holds for TypeScript alone, since in JavaScript any method may define a field. */
export function parseFile(text: string, path: string, skipBodies: boolean): ParsedFile {
  const extension = path.slice(path.lastIndexOf(".") + 1).toLowerCase();
  const component = extension === "vue" || extension === "svelte" ? splitComponent(text) : undefined;
  const dialect = component?.dialect ?? extension;
  const typed = dialect.includes("ts");
  const grammars = grammarsFor(dialect, text);
  const skipped = skipBodies && typed && !component ? findSkippableBodies(text) : [];
  const code = component ? blankMarkup(text, component) : withoutBodies(text, skipped);
  const parseBlock = ({ start, end }: Span): BlockStatement => {
    const inside = grammars.map((options) => ({ ...options, startIndex: start, allowYieldOutsideFunction: true }));
    const [block, extra] = firstToParse(text.slice(start, end), inside).program.body;
    if (block?.type !== "BlockStatement" || extra) throw new SyntaxError("it is not one block");
    return block;
  };
  try {
    const { program, comments, errors } = firstToParse(code, grammars);
    const markup = component?.markup ?? [];
    const parsed = { text, program, comments: comments ?? [], errors: errors ?? [], isSvelte: extension === "svelte" };
    const onlyDeclares = /\.d\.[cm]?ts$/.test(path);
    return { ...parsed, typed, onlyDeclares, markup, markupComments: component?.comments ?? [], skipped, parseBlock };
  } catch (error) {
    if (skipped.length === 0) throw error;
    return parseFile(text, path, false);
  }
}

/** In order, and without those that fill the skipped blocks. */
export function commentsOf({ program, comments, markupComments, skipped }: ParsedFile): Span[] {
  const fillers = new Set(skipped.map(({ start }) => start + 1));
  return [...(program.interpreter ? [program.interpreter] : []), ...comments, ...markupComments]
    .map(({ start, end }) => ({ start: start as number, end: end as number }))
    .filter(({ start }) => !fillers.has(start))
    .sort((a, b) => a.start - b.start);
}

function grammarsFor(dialect: string, text: string): ParserOptions[] {
  if (dialect.includes("ts")) return dialect === "tsx" ? TSX : TYPESCRIPT;
  return text.includes("@flow") ? [FLOW, ...JAVASCRIPT] : JAVASCRIPT;
}

function grammar(sourceType: "module" | "script", ...plugins: ParserPlugin[]): ParserOptions {
  return { ...OPTIONS, sourceType, plugins: [...plugins, ...PROPOSALS] };
}

function firstToParse(code: string, grammars: ParserOptions[]): ReturnType<typeof parse> {
  let firstError: unknown;
  for (const options of grammars) {
    try {
      return parse(code, options);
    } catch (error) {
      if (error instanceof RangeError) throw error;
      // Recovery from a fault can trip the parser itself.
      firstError ??= error instanceof SyntaxError ? error : new SyntaxError("the parser gave up", { cause: error });
    }
  }
  throw firstError;
}

/** Outer ones first, and none for a file that does not parse. */
export function allNodes(text: string, path: string): Node[] {
  try {
    const nodes: Node[] = [parseFile(text, path, false).program];
    for (const node of nodes) for (const child of childrenOf(node)) nodes.push(child);
    return nodes;
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError) return [];
    throw error;
  }
}

import { countUpTo, holdsWord } from "../../model/text.js";
import { isMadeUp } from "../expression.js";
import type { Facts, Span } from "../facts.js";
import { type BodyRules, findOmissions } from "./body-finder.js";
import { SyntaxNode } from "./syntax-node.js";
import type { Parse, SyntaxTree } from "./tree-sitter.js";

/** The type of the node that stands for a body which has not been parsed. */
export const SKIPPED_BODY = "skipped_body";

type ReadBlock = (block: SyntaxNode) => unknown;

const NOTES_SEARCH = {
  get(this: SkippedBody): SyntaxNode[] {
    this.wasSearched = true;
    return [];
  },
};

class SkippedBody extends SyntaxNode {
  /** Set when the extractor comes by. */
  read: ReadBlock | undefined;
  /** Whether anything has asked what is in it, and so was told too little. */
  wasSearched = false;

  constructor(
    empty: SyntaxNode,
    source: string,
    readonly headings: string,
  ) {
    super(SKIPPED_BODY, empty.role, true, empty.start, empty.end, empty.parent, source);
    Object.defineProperty(this, "children", NOTES_SEARCH);
  }
}

/** For a node of the type `SKIPPED_BODY`: says how to read its block, should that be needed. */
export function readLater(node: SyntaxNode, read: ReadBlock): undefined {
  if (node instanceof SkippedBody) node.read = read;
}

/**
 * A file parsed without its functions' bodies, each of which is read when a name in it is searched for.
 * A search for callers needs few of them, and parsing is most of a report's time.
 */
export class Skeleton<Tree extends SyntaxTree> {
  private constructor(
    readonly tree: Tree,
    private readonly pending: Set<SkippedBody>,
    private readonly text: string,
    private readonly parse: Parse<Tree>,
    private readonly rules: BodyRules,
  ) {}

  /** Undefined when the file must be parsed whole: it has a syntax error, or a guess was wrong. */
  static of<Tree extends SyntaxTree>(text: string, parse: Parse<Tree>, rules: BodyRules): Skeleton<Tree> | undefined {
    if (rules.wholeFile?.test(text)) return undefined;
    const { bodies, prose } = findOmissions(text, rules);
    const insides = bodies.map(({ start, end }) => ({ start: start + 1, end: end - 1 }));
    const gaps = [...insides, ...prose].sort((a, b) => a.start - b.start);
    if (gaps.length === 0) return undefined;
    const tree = parse(text, partsBetween(gaps, text.length));
    if (tree.errors.length > 0 || !areInComments(prose, tree)) return undefined;
    const pending = new Set<SkippedBody>();
    for (const body of bodies) {
      const empty = blockAt(tree.root, body);
      if (!empty || !rules.functions.includes(empty.parent?.type ?? "")) return undefined;
      const skipped = new SkippedBody(empty, text, body.headings);
      empty.replaceWith(skipped);
      pending.add(skipped);
    }
    return new Skeleton(tree, pending, text, parse, rules);
  }

  /**
   * Takes the facts that were read from its tree, and lets them read the bodies later. Undefined when a reader
   * has looked for something inside a body, so that the file must be parsed whole.
   */
  complete(facts: Facts): Facts | undefined {
    if ([...this.pending].some(({ wasSearched }) => wasSearched)) return undefined;
    if (this.pending.size === 0) return facts;
    prune(this.tree, this.pending);
    const { mayUse = holdsName } = this.rules;
    facts.readMentioning = (name) => {
      const word = wordOf(name);
      for (const body of this.pending) {
        if (word === "" || mayUse(word, body)) this.read(body, facts);
      }
    };
    return facts;
  }

  private read(body: SkippedBody, facts: Facts): void {
    this.pending.delete(body);
    readSafely(facts, body, () => {
      const { root, errors } = this.parse(this.text, [body]);
      const block = blockAt(root, body);
      if (!block) return undefined;
      body.replaceWith(block);
      body.read?.(block);
      block.replaceWith(body);
      body.read = undefined;
      return errors;
    });
    if (facts.unparsed?.length) this.rules.afterError?.(facts);
  }
}

function holdsName(name: string, { text, headings }: SkippedBody): boolean {
  return holdsWord(text, name) || holdsWord(headings, name);
}

/** Frees all of a tree but the way down to these nodes and the children along it, which is what a late reader looks at. */
export function prune({ root, comments }: SyntaxTree, kept: Iterable<SyntaxNode>): void {
  const onTheWay = new Set([root]);
  for (const node of kept)
    for (let above = node.parent; above && !onTheWay.has(above); above = above.parent) onTheWay.add(above);
  for (const { children } of onTheWay) {
    for (const child of children) if (!onTheWay.has(child) && child.type !== SKIPPED_BODY) child.dropChildren();
  }
  comments.length = 0;
}

/** What a body must hold to use the name, or "" when any may. A name can carry a mark, as a field's does in Rust. */
export function wordOf(name: string): string {
  return isMadeUp(name) ? "" : name.replace(/^\W+/, "");
}

/**
 * Reads a part of a file late, and notes what of it stays unparsed.
 * @param read Gives the syntax errors in it, or undefined when it is not what it was taken for.
 */
export function readSafely(facts: Facts, { start, end }: Span, read: () => Span[] | undefined): void {
  const { definitions, references } = facts;
  const [defined, referred] = [definitions.length, references.length];
  let errors: Span[] | undefined;
  try {
    errors = read();
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
  }
  // The file's definitions have been placed by now, so a part that adds one counts as unread.
  if (definitions.length > defined) [definitions.length, references.length, errors] = [defined, referred, undefined];
  facts.unparsed = [...(facts.unparsed ?? []), ...(errors ?? [{ start, end }])];
}

/** All of a text but the gaps, which are in order. */
export function partsBetween(gaps: readonly Span[], length: number): Span[] {
  const starts = [0, ...gaps.map(({ end }) => end)];
  return starts.map((start, index) => ({ start, end: gaps[index]?.start ?? length }));
}

function areInComments(spans: readonly Span[], { comments }: SyntaxTree): boolean {
  const starts = comments.map(({ start }) => start);
  return spans.every(({ start, end }) => (comments[countUpTo(starts, start) - 1]?.end ?? 0) >= end);
}

function blockAt(root: SyntaxNode, { start, end }: Span): SyntaxNode | undefined {
  let node: SyntaxNode | undefined = root;
  while (node && !(node.type === "block" && node.start === start && node.end === end)) node = node.childAt(start);
  return node;
}

import { holdsWord } from "../../../model/text.js";
import type { Facts, Span } from "../../facts.js";
import { partsBetween, readSafely, wordOf } from "../../toolkit/skipped-bodies.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Parse, SyntaxTree } from "../../toolkit/tree-sitter.js";

// The heading, any comments, and the indentation of the first statement.
const TEST_HEADING =
  /^([ \t]*)(?:async )?def test\w*\(.*\)(?: -> None)?:\r?\n(?:[ \t]*(?:#.*)?\r?\n)*(\1[ \t]+)(?=\S)/gm;

/** A body that gives its function a result, its class a field, its file a variable, or an application a route. */
const REACHES_OUT =
  /\b(?:global|yield)\b|\bself\.\w+(?:\[.*\])? ?(?:[-+|]?=[^=]|:|,.* = |\.(?:append|add|insert)\()|rout/i;

const MIN_BODY_CHARACTERS = 80;

/**
 * Parses the bodies of tests only when a name in them is searched for. Tests are most of many projects, and unlike
 * other functions they say nothing about the rest of their file.
 */
export class TestBodies {
  readonly tree: SyntaxTree;
  private readonly unclaimed: Set<number>;
  private readonly pending = new Map<SyntaxNode, () => void>();

  /** @param bodies Each is shown to the parser as one long name. */
  constructor(
    private readonly text: string,
    private readonly parse: Parse,
    bodies: readonly Span[],
  ) {
    let shown = "";
    for (const { start, end } of bodies)
      shown += `${text.slice(shown.length, start)}_${text.slice(start + 1, end - 1)}_`;
    const gaps = bodies.map(({ start, end }) => ({ start: start + 1, end: end - 1 }));
    this.tree = parse(shown + text.slice(shown.length), partsBetween(gaps, text.length));
    this.unclaimed = new Set(bodies.map(({ start }) => start));
  }

  /** Whether every guess turned out to be the body of a function. */
  get wereRight(): boolean {
    return this.unclaimed.size === 0 && this.tree.errors.length === 0;
  }

  /** False for a function whose body has been parsed. */
  postpone(node: SyntaxNode, read: () => void): boolean {
    if (!this.unclaimed.delete(node.field("body")?.start ?? -1)) return false;
    this.pending.set(node, read);
    return true;
  }

  readMentioning(name: string, facts: Facts): void {
    const word = wordOf(name);
    for (const [node, read] of this.pending) {
      if (word !== "" && !holdsWord(this.text.slice(node.start, node.end), word)) continue;
      this.pending.delete(node);
      readSafely(facts, node, () => {
        const { root, errors } = this.parse(this.text, [node]);
        const block = root.child("function_definition")?.field("body");
        if (!block) return undefined;
        const placeholder = node.field("body") as SyntaxNode;
        placeholder.replaceWith(block);
        read();
        block.replaceWith(placeholder);
        return errors;
      });
    }
  }
}

/** Goes by indentation, which is many times faster than parsing. */
export function findTestBodies(text: string): Span[] {
  const bodies: Span[] = [];
  TEST_HEADING.lastIndex = 0;
  for (let heading = TEST_HEADING.exec(text); heading; heading = TEST_HEADING.exec(text)) {
    const [start, indent] = [TEST_HEADING.lastIndex, heading[2] as string];
    const body = text.slice(start, endOfIndented(text, start, indent)).trimEnd();
    TEST_HEADING.lastIndex = start + body.length;
    if (body.length >= MIN_BODY_CHARACTERS && isSelfContained(body, indent))
      bodies.push({ start, end: start + body.length });
  }
  return bodies;
}

function endOfIndented(text: string, start: number, indent: string): number {
  for (let at = text.indexOf("\n", start) + 1; at > 0; at = text.indexOf("\n", at) + 1) {
    if (!text.startsWith(indent, at) && text[at] !== "\n" && text[at] !== "\r") return at;
  }
  return text.length;
}

function isSelfContained(body: string, indent: string): boolean {
  const endsInString = ['"""', "'''"].some((quotes) => body.split(quotes).length % 2 === 0);
  const endsInComment = body.includes("#", body.lastIndexOf("\n") + 1);
  // Those of a function inside it are indented further, but so are those under an `if`.
  const mayReturn = body.includes(`\n${indent}return `) || (/\breturn \S/.test(body) && !/\bdef /.test(body));
  return !endsInString && !endsInComment && !mayReturn && !REACHES_OUT.test(body);
}

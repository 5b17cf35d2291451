import { holdsWord } from "../../../model/text.js";
import type { Facts, Span } from "../../facts.js";
import { partsBetween, prune, readSafely, wordOf } from "../../toolkit/skipped-bodies.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Parse, SyntaxTree } from "../../toolkit/tree-sitter.js";
import { CHOOSES_PERMISSIONS } from "../frameworks/django.js";
import { MAKES_ROUTER } from "../frameworks/flask-fastapi.js";
import { ADDS_ITS_LAST_ARGUMENT } from "./calls.js";

// Parameters on one line, or on their own lines as formatters put them.
const PARAMETERS = String.raw`\((?:.*\)|\n(?:\k<outer>[ \t].*\n){1,200}\k<outer>\))`;

// A string that may hold examples; or a heading, any comments, and the indentation of the first statement.
const HEADING = new RegExp(
  String.raw`(?<quotes>"""|''')|^(?<outer>[ \t]*)(?:async )?def \w+${PARAMETERS}(?: -> [^#\n]{1,300})?:(?: +#.*)?\n(?:[ \t]*(?:#.*)?\n)*(?<indent>\k<outer>[ \t]+)(?=\S)`,
  "gm",
);

const FIRST_PARAMETER = /\((?:\s|#.*\n)*(\w+)/;

/** What a body holds that may give its file a variable, or its class a field. */
const REACHES_OUT = [
  /\bglobals?[\s(]/,
  // Another name for the receiver.
  /= self *(?:#|$)/m,
  /\bself\.[^\s.(),=]+[\s\\]*[-+|]?=(?!=)/,
  /^[ \t]*self\.[^\s.(),:]+ *:/m,
  /\b(?:as|for) (?:\(?\w+\)?, *){0,9}\(?self\./,
  // An item of a field, or one of several targets, on this line or on those above.
  /\bself\.[^\s.(),=[]+(?:\[.{0,200}\]|[,)].{0,200}) = |^[ \t]*[)\]]+ *= /m,
];

// What a field's list or dict holds is known from what methods put in it, also through a local.
const ADDS = `\\.(?:${[...ADDS_ITS_LAST_ARGUMENT].join("|")})\\(`;
const FILLS_FIELD = new RegExp(`\\bself\\.\\w+${ADDS}`);
const NAMES_FIELD = /\w = self\.\w+ *(?:#|$)/m;
const FILLS_LOCAL = new RegExp(`\\] = |${ADDS}`);

const MIN_BODY_CHARACTERS = 80;

/** Parses a function's body only when a name in it is searched for, or its result has to be inferred. */
export class LateBodies {
  readonly tree: SyntaxTree;
  private facts: Facts | undefined;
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

  /** Lets the facts read the bodies later. Undefined when a guess was not the body of a function. */
  complete(facts: Facts): Facts | undefined {
    if (this.unclaimed.size > 0 || this.tree.errors.length > 0) return undefined;
    this.facts = facts;
    prune(
      this.tree,
      [...this.pending.keys()].flatMap((node) => node.field("body") ?? []),
    );
    facts.readMentioning = (name) => this.readMentioning(wordOf(name));
    return facts;
  }

  /** Gives the function that reads the body, once. Undefined for a body that has been parsed. */
  postpone(node: SyntaxNode, read: () => void): (() => void) | undefined {
    const body = node.field("body");
    // A line that is indented less, such as a comment at the margin, ends a guess before the body ends.
    if (body?.namedChildren.length !== 1 || !this.unclaimed.delete(body.start)) return undefined;
    const readOnce = (): void => {
      if (this.facts && this.pending.delete(node)) readSafely(this.facts, node, () => this.readParsed(node, read));
    };
    this.pending.set(node, readOnce);
    return readOnce;
  }

  private readMentioning(word: string): void {
    for (const [node, read] of this.pending) {
      // The node's own text is what the parser was shown.
      const code = this.text.slice(node.start, node.end);
      if (word === "" || holdsWord(code, word) || (classAround(node) === word && mayMakeItsClass(code))) read();
    }
  }

  private readParsed(node: SyntaxNode, read: () => void): Span[] | undefined {
    const { root, errors } = this.parse(this.text, [node]);
    const block = root.child("function_definition")?.field("body");
    if (!block) return undefined;
    const placeholder = node.field("body") as SyntaxNode;
    placeholder.replaceWith(block);
    read();
    block.replaceWith(placeholder);
    return errors;
  }
}

/**
 * Goes by indentation, which is many times faster than parsing.
 * @param mayRoute In such a file any function but a test may build the application.
 */
export function findLateBodies(text: string, mayRoute: boolean): Span[] {
  const bodies: Span[] = [];
  HEADING.lastIndex = 0;
  for (let heading = HEADING.exec(text); heading; heading = HEADING.exec(text)) {
    const start = HEADING.lastIndex;
    const { quotes, outer, indent = "" } = heading.groups ?? {};
    if (quotes) {
      HEADING.lastIndex = text.indexOf(quotes, start) + quotes.length;
      if (HEADING.lastIndex < start) break;
      continue;
    }
    const body = text.slice(start, endOfIndented(text, start, indent)).trimEnd();
    if (endsInString(body)) continue;
    HEADING.lastIndex = start + body.length;
    const receiver = (outer && FIRST_PARAMETER.exec(heading[0])?.[1]) || "self";
    const isTest = heading[0].includes("def test");
    const buildsRoutes = isTest ? mayRoute && /rout/i.test(body) : mayRoute || MAKES_ROUTER.test(body);
    const concernsRoutes = buildsRoutes || heading[0].includes(CHOOSES_PERMISSIONS);
    if (body.length >= MIN_BODY_CHARACTERS && !concernsRoutes && isSelfContained(body, receiver))
      bodies.push({ start, end: start + body.length });
  }
  return bodies;
}

function classAround(node: SyntaxNode): string | undefined {
  return node.closest(({ type }) => type === "class_definition")?.field("name")?.text;
}

/** `cls(...)` and `type(self)(...)` are calls of a method's class, without its name. */
function mayMakeItsClass(method: string): boolean {
  return FIRST_PARAMETER.exec(method)?.[1] !== "self" || /\b__class__\b|\btype\(/.test(method);
}

function endOfIndented(text: string, start: number, indent: string): number {
  for (let at = text.indexOf("\n", start) + 1; at > 0; at = text.indexOf("\n", at) + 1) {
    if (!text.startsWith(indent, at) && text[at] !== "\n") return at;
  }
  return text.length;
}

function endsInString(body: string): boolean {
  return ['"""', "'''"].some((quotes) => body.split(quotes).length % 2 === 0);
}

function isSelfContained(body: string, receiver: string): boolean {
  const endsInComment = body.includes("#", body.lastIndexOf("\n") + 1);
  const code = receiver === "self" ? body : body.replaceAll(`${receiver}.`, "self.");
  const fillsField = FILLS_FIELD.test(code) || (NAMES_FIELD.test(code) && FILLS_LOCAL.test(code));
  return !endsInComment && !fillsField && !REACHES_OUT.some((sign) => sign.test(code));
}

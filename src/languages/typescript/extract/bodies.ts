import type * as t from "@babel/types";
import { holdsWord } from "../../../model/text.js";
import { type Expr, UNKNOWN } from "../../expression.js";
import { endOf, startOf } from "../syntax/nodes.js";
import type { Extractor } from "./extractor.js";

/** A skipped body. Once it is read it lets go of `load`, which holds the whole syntax tree. */
class Pending {
  private result: Expr = UNKNOWN;

  constructor(
    /** With its parameters, whose patterns can give a member another name. */
    readonly text: string,
    private load: (() => Expr) | undefined,
  ) {}

  read(): Expr {
    const { load } = this;
    this.load = undefined;
    if (load) this.result = load();
    return this.result;
  }

  /** What it returns, which is read when that is first looked at. */
  lazyResult(): Expr {
    const read = (): Expr => this.read();
    return {
      op: "union",
      get options(): Expr[] {
        return [read()];
      },
    };
  }
}

/**
 * Reads the function bodies that the parser skipped, each when its references or its result are asked
 * for. A search for callers needs few of them, and parsing is most of a report's time.
 */
export class Bodies {
  private readonly unclaimed: Set<number>;
  private readonly pending = new Set<Pending>();
  private readonly assignedNames: string[] = [];

  constructor(private readonly x: Extractor) {
    this.unclaimed = new Set(x.file.skipped.map(({ start }) => start));
  }

  /** Whether all that was skipped turned out to be the bodies of functions. */
  get allClaimed(): boolean {
    return this.unclaimed.size === 0;
  }

  /** What the function returns. @param read Reads the function, once it has its body. */
  read(node: t.Function, read: () => Expr): Expr {
    if (!this.unclaimed.delete(startOf(node.body))) return read();
    const body: Pending = new Pending(this.x.file.text.slice(startOf(node), endOf(node)), () => {
      this.pending.delete(body);
      const result = this.restore(node) ? read() : UNKNOWN;
      if (this.pending.size === 0) this.x.facts.readMentioning = undefined;
      return result;
    });
    this.pending.add(body);
    // `super()` names the base class, which the text of a constructor does not.
    if (node.type === "ClassMethod" && node.kind === "constructor") return body.read();
    return body.lazyResult();
  }

  /** For a variable or field whose type comes from what is assigned to it, anywhere in the file. */
  watch(name: string): void {
    this.assignedNames.push(name);
  }

  finish(): void {
    for (const name of this.assignedNames) this.readMentioning(name);
    if (this.pending.size > 0) this.x.facts.readMentioning = (word) => this.readMentioning(word);
  }

  private readMentioning(word: string): void {
    for (const body of this.pending) if (word === "" || holdsWord(body.text, word)) body.read();
  }

  private restore(node: t.Function): boolean {
    const span = { start: startOf(node.body), end: endOf(node.body) };
    try {
      node.body = this.x.file.parseBlock(span);
      return true;
    } catch (error) {
      if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
      this.x.facts.unparsed = [...(this.x.facts.unparsed ?? []), span];
      return false;
    }
  }
}

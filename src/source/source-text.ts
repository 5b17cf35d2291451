import { isUtf8 } from "node:buffer";
import type { ControlFlow } from "../languages/control-flow.js";
import { DEFAULT_EXPORT, lastName } from "../languages/expression.js";
import type { Facts, Reference, Span, Token } from "../languages/facts.js";
import { emptyFacts } from "../languages/facts.js";
import type { Frontend } from "../languages/frontend.js";
import type { Declaration } from "../languages/modules.js";
import type { Outline } from "../languages/outline.js";
import { isBinary, lfsObjectId, NOT_TEXT } from "../model/bytes.js";
import { remember } from "../model/collections.js";
import { asUtf8, decodeText, lineFinder } from "../model/text.js";
import { WordIndex } from "./word-index.js";

const MINIFIED_MIN_CHARACTERS = 50_000;
const MINIFIED_MEAN_LINE = 2000;

// The bytes of memory for each byte of source, as more is worked out from it. From heap snapshots in Go and TypeScript.
const FOOTPRINT = { text: 2, facts: 14, tokens: 45 };
const FOOTPRINT_WHEN_EMPTY = 1000;

const NEWLINE = 0x0a;
const LINE_REACH = 300;

const NO_REFERENCES: readonly Reference[] = [];

/** One blob and all that follows from its bytes alone, each part worked out on first use. */
export class SourceText {
  readonly words: WordIndex;
  /** Set whenever its facts are read. The cache clears it, and so learns which files are in use. */
  wasConsulted = false;
  private readonly bytes: Buffer;
  private failure: string | undefined;
  private decoded: string | undefined;
  private parsed: Facts | undefined;
  private inOrder: Reference[] | undefined;
  /** The first `indexed` references, by name. */
  private index: Map<string | undefined, Reference[]> | undefined;
  private indexed = 0;
  private wantsTokens = false;
  private wantsControlFlow = false;
  private specifiers: string[] | undefined;
  private declared: Declaration[] | undefined;
  private inSight: boolean | undefined;
  private lines: ((offset: number) => number) | undefined;

  /** @param bytes Undefined for a file too large to read. */
  constructor(
    bytes: Buffer | undefined,
    private readonly path: string,
    readonly frontend: Frontend | undefined,
  ) {
    if (!bytes) this.failure = "it is too large";
    this.bytes = asUtf8(bytes ?? Buffer.alloc(0));
    this.words = new WordIndex(this.bytes);
  }

  get size(): number {
    return this.bytes.length;
  }

  /** A rough count of the bytes of memory that it holds by now. */
  get footprint(): number {
    const stage = this.parsed?.tokens ? "tokens" : this.parsed ? "facts" : "text";
    return FOOTPRINT_WHEN_EMPTY + this.size * FOOTPRINT[stage];
  }

  get isParsed(): boolean {
    return this.parsed !== undefined;
  }

  get hasTokens(): boolean {
    return this.parsed?.tokens !== undefined;
  }

  get text(): string {
    this.decoded ??= decodeText(this.bytes);
    return this.decoded;
  }

  /** Why nothing is known of its contents, to follow "because". */
  get problem(): string | undefined {
    this.parsed ??= this.parse(this.wantsTokens);
    return this.failure;
  }

  /** True when it was never read, so that a search says nothing about it. */
  get unread(): boolean {
    return this.failure !== undefined && this.size === 0;
  }

  /** True when its bytes are not the text, so that a search for a word finds nothing. */
  get isOpaque(): boolean {
    return isBinary(this.bytes) || lfsObjectId(this.bytes) !== undefined;
  }

  /** The lines that hold the fragment, cut short, without decoding the rest. */
  *linesHolding(fragment: string): Generator<string> {
    const { bytes } = this;
    for (let at = bytes.indexOf(fragment); at >= 0; at = bytes.indexOf(fragment, at + 1)) {
      const around = bytes.subarray(Math.max(0, at - LINE_REACH), at + LINE_REACH);
      const middle = Math.min(at, LINE_REACH);
      const end = around.indexOf(NEWLINE, middle);
      yield around.toString("utf8", around.lastIndexOf(NEWLINE, middle) + 1, end < 0 ? undefined : end);
    }
  }

  get facts(): Facts {
    this.wasConsulted = true;
    this.parsed ??= this.parse(this.wantsTokens);
    return this.parsed;
  }

  /** All that the parser had to skip, also in bodies that were left for later. */
  get unparsed(): readonly Span[] {
    this.facts.readMentioning?.("");
    return this.facts.unparsed ?? [];
  }

  /** Says that the text will be compared, so that one parse gives both its facts and its tokens. */
  keepTokens(): void {
    this.wantsTokens = true;
    // A comparison counts syntax errors, and a body that was left for later may hide one.
    if (this.parsed?.readMentioning) this.parseInFull();
  }

  /** Says that its guards will be read, so that the same parse also gives its control flow. */
  keepControlFlow(): void {
    this.wantsControlFlow = true;
  }

  get tokens(): Token[] {
    return this.parseInFull().tokens ?? [];
  }

  /** Its facts with their tokens and every comment, which may take a second parse. */
  parseInFull(): Facts {
    this.parsed ??= this.parse(true);
    if (!this.parsed.tokens) {
      const { tokens = [], comments, structure, unparsed } = this.parse(true);
      this.parsed.tokens = tokens;
      this.parsed.comments = comments;
      this.parsed.structure = structure;
      if (unparsed?.length) {
        this.parsed.readMentioning?.("");
        this.parsed.unparsed = unparsed;
      }
    }
    return this.parsed;
  }

  /** Undefined when it has a `problem`, or its frontend gives none. */
  outline(): Outline | undefined {
    return this.problem === undefined ? this.frontend?.outline?.(this.text, this.path) : undefined;
  }

  /** It may parse the text again. Undefined when it has a `problem`, or its frontend gives none. */
  controlFlow(): ControlFlow | undefined {
    if (this.problem !== undefined) return undefined;
    return this.facts.controlFlow ?? this.frontend?.controlFlow?.(this.text, this.path);
  }

  get importSpecifiers(): readonly string[] {
    this.specifiers ??= this.frontend?.scanImports?.(this.passingText) ?? [];
    return this.specifiers;
  }

  get declarations(): readonly Declaration[] {
    this.declared ??= this.frontend?.scanDeclarations?.(this.text) ?? [];
    return this.declared;
  }

  /** Whether it certainly exports only names that stand in its text. */
  get exportsInSight(): boolean {
    this.inSight ??= !this.unread && this.frontend?.unseenExports?.test(this.passingText) === false;
    return this.inSight;
  }

  /** All of them, in the order of the text. */
  get references(): readonly Reference[] {
    this.facts.readMentioning?.("");
    this.inOrder ??= this.facts.references.toSorted((a, b) => a.offset - b.offset);
    return this.inOrder;
  }

  referencesNamed(name: string): readonly Reference[] {
    const { references, definitions, readMentioning } = this.facts;
    // A default export is used without its name.
    readMentioning?.(name === DEFAULT_EXPORT ? "" : name);
    this.index ??= new Map();
    for (; this.indexed < references.length; this.indexed++) {
      const reference = references[this.indexed] as Reference;
      remember(this.index, lastName(reference.target, definitions), () => []).push(reference);
    }
    return this.index.get(name) ?? NO_REFERENCES;
  }

  /** Whether they differ in bytes that are not UTF-8, which `text` and `tokens` show alike, as U+FFFD. */
  differsInLostBytes(other: SourceText): boolean {
    if (isUtf8(this.bytes) && isUtf8(other.bytes)) return false;
    const beyondAscii = ({ bytes }: SourceText): Uint8Array => bytes.filter((byte) => byte > 0x7f);
    return Buffer.compare(beyondAscii(this), beyondAscii(other)) !== 0;
  }

  matches(pattern: RegExp): boolean {
    return pattern.test(this.passingText);
  }

  lineAt(offset: number): number {
    this.lines ??= lineFinder(this.text);
    return this.lines(offset);
  }

  /** For a single scan. Keeping the text of every scanned file would double the memory. */
  private get passingText(): string {
    return this.decoded ?? decodeText(this.bytes);
  }

  private parse(tokens: boolean): Facts {
    this.failure ??= this.refusal();
    try {
      if (this.failure === undefined && this.frontend)
        return this.frontend.extract(this.text, this.path, { tokens, controlFlow: this.wantsControlFlow });
    } catch (error) {
      if (error instanceof RangeError) this.failure = "it is nested too deeply";
      else if (error instanceof SyntaxError) this.failure = `of a syntax error: ${error.message.split("\n")[0]}`;
      else throw new Error(`Reading ${this.path} failed`, { cause: error });
    }
    return { ...emptyFacts(), open: true, tokens: [] };
  }

  private refusal(): string | undefined {
    if (!this.frontend) return "its language is not supported";
    if (isBinary(this.bytes)) return NOT_TEXT;
    const { length } = this.text;
    if (length > MINIFIED_MIN_CHARACTERS && length / this.lineAt(length) > MINIFIED_MEAN_LINE) return "it is minified";
    return undefined;
  }
}

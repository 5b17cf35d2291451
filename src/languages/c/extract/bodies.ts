import { type Arguments, member, name, OUTSIDE, UNKNOWN } from "../../expression.js";
import { Scope } from "../../toolkit/walk/scope.js";
import { ATTRIBUTE_KEYWORDS, isIdentifier, TAG_KEYWORDS } from "../syntax/keywords.js";
import { isGroup, type Lexeme, splitAt } from "../syntax/lexer.js";
import { declaratorOf, declaratorsIn, enumeratorsIn, startsDeclaration, taggedIn } from "./declarators.js";
import { type File, memberOf } from "./file.js";

// The last argument of these is the name of a field.
const NAMES_A_FIELD = /^(?:offsetof|container_of|CONTAINING_RECORD)$/;

/** Finds the references in statements, expressions and declarations, and keeps locals and fields out of them. */
export class BodyReader {
  constructor(
    private readonly file: File,
    private readonly scope = new Scope(),
    /** Names at the place where they are declared. */
    private readonly declaring = new Set<Lexeme>(),
  ) {}

  nested(): BodyReader {
    return new BodyReader(this.file, new Scope(this.scope), this.declaring);
  }

  skip(declared: Lexeme | undefined): void {
    if (declared) this.declaring.add(declared);
  }

  declareLocal(local: Lexeme): void {
    // A struct's body is read as a block too, after its fields were passed over. Other code uses their names.
    const isField = this.declaring.has(local);
    this.skip(local);
    const value = { ...OUTSIDE };
    this.scope.declare(local.text, value);
    if (!isField) this.file.locals.set(value, [local]);
  }

  declareParameters(list: Lexeme | undefined, asLocals: boolean): void {
    for (const parameter of splitAt(list?.items ?? [], ",")) {
      const declared = declaratorOf(parameter)?.name;
      if (declared && asLocals) this.declareLocal(declared);
      this.skip(declared);
      this.skipInner(parameter);
    }
  }

  /** Passes over the names of fields and of parameters inside a declaration's own brackets. */
  skipInner(items: readonly Lexeme[]): void {
    const tagged = taggedIn(items);
    if (tagged?.body) this.skip(tagged.tag);
    for (const field of tagged?.keyword.text === "enum" ? [] : splitAt(tagged?.body?.items ?? [], ";")) {
      for (const { declarator } of declaratorsIn(field)) this.skip(declarator?.name);
      this.skipInner(field);
    }
    for (const [at, item] of items.entries()) {
      if (item.text === "=") return;
      if (isGroup(item, "(") && isGroup(items[at - 1], "(")) this.declareParameters(item, false);
    }
  }

  readBlock(items: readonly Lexeme[]): void {
    let start = 0;
    let isDeclaration = startsDeclaration(items.slice(0, 3));
    items.forEach((item, at) => {
      const isLabel = item.text === ":" && at === start + 1;
      const endsBlock = isGroup(item, "{") && (!isDeclaration || isGroup(items[at - 1], "("));
      if (item.text !== ";" && !isLabel && !endsBlock && at < items.length - 1) return;
      if (!isLabel) this.readStatement(items.slice(start, at + 1), isDeclaration);
      start = at + 1;
      isDeclaration = startsDeclaration(items.slice(start, start + 3));
    });
  }

  read(items: readonly Lexeme[]): void {
    items.forEach((item, at) => {
      const previous = items[at - 1];
      if (item.kind === "name") this.readName(item, previous, items[at + 1]);
      else if (item.kind !== "group") return;
      else if (item.text === "{" && previous?.text !== "=") this.nested().readBlock(item.items);
      else if (previous?.text === "for") this.readBlock(item.items);
      else this.read(item.items);
    });
  }

  private readStatement(items: Lexeme[], isDeclaration: boolean): void {
    if (isDeclaration) {
      const isExtern = items[0]?.text === "extern";
      // What looks like a prototype here is more often a call after a macro without a semicolon.
      for (const { declarator } of declaratorsIn(items)) {
        if (declarator && isExtern) this.skip(declarator.name);
        else if (declarator && !declarator.parameters) this.declareLocal(declarator.name);
      }
      const tagged = taggedIn(items);
      if (tagged?.keyword.text === "enum") for (const { name } of enumeratorsIn(tagged.body)) this.declareLocal(name);
      this.skipInner(items);
    }
    (items[0]?.text === "for" ? this.nested() : this).read(items);
  }

  private readName(item: Lexeme, previous: Lexeme | undefined, next: Lexeme | undefined): void {
    const before = previous?.text ?? "";
    const isPasted = before === "##" || before === "#" || next?.text === "##";
    if (!isIdentifier(item) || this.declaring.has(item) || isPasted || before === "goto") return;
    const { references } = this.file.facts;
    const { text, start: offset } = item;
    const args = next && isGroup(next, "(") && !ATTRIBUTE_KEYWORDS.has(before) ? argumentsOf(next) : undefined;
    if (args && NAMES_A_FIELD.test(text)) this.skip(splitAt(next?.items ?? [], ",").at(-1)?.[0]);
    if (before === "." || before === "->") {
      // A field may hold any function, which leaves the ones of its name as possible.
      if (args) references.push({ kind: "call", target: member(UNKNOWN, text), offset });
    } else if (TAG_KEYWORDS.has(before) && !args)
      references.push({ kind: "type", target: memberOf("tags", text), offset });
    else {
      const local = this.scope.find(text);
      if (local) this.file.locals.get(local)?.push(item);
      else references.push({ kind: args ? "call" : "reference", target: name(text), offset, arguments: args });
    }
  }
}

function argumentsOf({ items, branch }: Lexeme): Arguments {
  const positional = items.length > 0 ? [UNKNOWN] : [];
  let spread = false;
  for (const item of items) {
    if (item.text === ",") positional.push(UNKNOWN);
    spread ||= item.branch !== branch || item.text === "__VA_ARGS__" || item.text === "##";
  }
  return { positional, spread };
}

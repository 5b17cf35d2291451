import { type Expr, name as nameOf, UNKNOWN } from "../../expression.js";
import type { Parameter, Signature, Span } from "../../facts.js";
import { isIdentifier, looksLikeMacro } from "../syntax/keywords.js";
import { isGroup, type Lexeme, splitAt } from "../syntax/lexer.js";
import { BodyReader } from "./bodies.js";
import { type Declarator, declaratorOf, declaratorsIn, enumeratorsIn, type Tagged, taggedIn } from "./declarators.js";
import { define, type File, MADE_BY_MACRO, memberOf, PROTOTYPE } from "./file.js";
import { topLevelStatements } from "./statements.js";

/** Reads all of a file but its directives. */
export function readFile(items: readonly Lexeme[], file: File): void {
  for (const statement of topLevelStatements(items, file.text)) {
    const reader = new BodyReader(file);
    const last = statement.at(-1) as Lexeme;
    if (isGroup(last, "{")) readFunction(statement, reader, file);
    else readDeclaration(statement, reader, file);
  }
}

function spanOf(items: readonly Lexeme[]): Span {
  return { start: items[0]?.start ?? 0, end: items.at(-1)?.end ?? 0 };
}

function has(statement: readonly Lexeme[], keyword: string): boolean {
  return statement.some(({ text }) => text === keyword);
}

/** `static` in every build, or a macro that stands for it, such as `STATIC_INLINE`. */
function isStatic(statement: readonly Lexeme[], name: Lexeme): boolean {
  return statement.some(
    ({ text, branch }) => branch === name.branch && /^(?:static|(?:[A-Z]+_)*STATIC(?:_INLINE)?)$/.test(text),
  );
}

function readFunction(statement: Lexeme[], reader: BodyReader, file: File): void {
  const header = statement.slice(0, -1);
  const [head = [], ...oldStyle] = splitAt(header, ";");
  const found = declaratorOf(head);
  const declarator = found?.parameters ? found : implicitlyInt(head);
  const placed = { kind: "function", ...spanOf(statement), bodyStart: statement.at(-1)?.start } as const;
  if (declarator) {
    const signature = signatureOf(declarator, header);
    define(file, declarator.name, { ...placed, signature }, !isStatic(header, declarator.name));
    reader.skip(declarator.name);
    const bare = splitAt(declarator.parameters?.items ?? [], ",").filter((parameter) => parameter.length === 1);
    if (oldStyle.length > 0) for (const [parameter] of bare) reader.declareLocal(parameter as Lexeme);
  } else defineMacroMade(head, placed, reader, file);
  for (const item of header) if (isGroup(item, "(")) reader.declareParameters(item, true);
  reader.read(statement);
}

/** `main(argc, argv)`, with no type. */
function implicitlyInt([name, parameters]: readonly Lexeme[]): Declarator | undefined {
  return name && isIdentifier(name) && !looksLikeMacro(name.text) && isGroup(parameters, "(")
    ? { name, parameters }
    : undefined;
}

/** `TEST(parses) { … }` is named as it is written, since only the macro knows its real name. */
function defineMacroMade(head: Lexeme[], placed: Span & { kind: "function" }, reader: BodyReader, file: File): void {
  const at = head.findIndex((item, position) => isIdentifier(item) && isGroup(head[position + 1], "("));
  const [macro, args] = at < 0 ? [head.findLast(isIdentifier)] : [head[at], head[at + 1]];
  if (!macro) return;
  const words = splitAt(args?.items ?? [], ",").flatMap((argument) => (argument.length === 1 ? argument : []));
  define(file, { ...macro, text: `${macro.text}(${words.map(({ text }) => text).join(",")})` }, placed);
  for (const word of words) reader.skip(word);
  markDeclared(words, MADE_BY_MACRO, file);
}

function signatureOf({ parameters: list, name }: Declarator, header: readonly Lexeme[]): Signature {
  const written = splitAt(list?.items ?? [], ",");
  const isVoid = written.length === 1 && written[0]?.length === 1 && written[0][0]?.text === "void";
  const parameters = (isVoid ? [] : written).map((parameter): Parameter => {
    if (parameter[0]?.text === "...") return { name: "", value: UNKNOWN, rest: "positional" };
    return { name: declaratorOf(parameter)?.name.text ?? "", value: UNKNOWN };
  });
  // `f()` takes anything, and so does an old-style header. A macro or an `#if` may add parameters.
  const isPlain = [...header, ...(list?.items ?? [])].every(({ branch }) => branch === name.branch);
  const checked = isPlain && written.length > 0 && parameters.every(({ name: text, rest }) => rest || text !== "");
  return { parameters, returns: UNKNOWN, checked };
}

function readDeclaration(statement: Lexeme[], reader: BodyReader, file: File): void {
  const parts = declaratorsIn(statement);
  const head = parts[0]?.part ?? [];
  const tagged = taggedIn(head);
  const isTypedef = has(head, "typedef");
  let isTagNamed = false;
  for (const { part, declarator } of parts) {
    // In `struct point { … } PACKED;` the name is an attribute.
    if (!declarator || (!isTypedef && tagged?.body && looksLikeMacro(declarator.name.text) && !has(part, "=")))
      continue;
    reader.skip(declarator.name);
    reader.declareParameters(declarator.parameters, false);
    if (isTypedef) isTagNamed = readTypedef(part, declarator, isTagNamed ? undefined : tagged, file) || isTagNamed;
    else if (declarator.parameters || (has(head, "extern") && !has(part, "=")))
      markDeclared([declarator.name], PROTOTYPE, file);
    else {
      const bodyStart = part.find(({ text }) => text === "=")?.start;
      define(file, declarator.name, { kind: "variable", ...spanOf(part), bodyStart }, !isStatic(head, declarator.name));
    }
  }
  if (tagged?.body) readTagged(tagged, isTagNamed ? undefined : statement, reader, file);
  const isForward = statement.length === 3 && tagged?.tag !== undefined;
  if (!tagged && parts.every(({ declarator }) => !declarator))
    markDeclared(
      statement.flatMap(({ items }) => items),
      MADE_BY_MACRO,
      file,
    );
  reader.skipInner(statement);
  if (!isForward) reader.read(statement);
}

/** A typedef of a struct is the same type under another name, so the two share one symbol. Says whether it defined that. */
function readTypedef(part: Lexeme[], { name }: Declarator, tagged: Tagged | undefined, file: File): boolean {
  const visible = file.isHeader ? "both" : "inside";
  const { tag, body } = tagged ?? {};
  if (tag && !body && part.every(({ kind }) => kind !== "group")) {
    file.facts.bindings.push({ name: name.text, value: memberOf("tags", tag.text), offset: name.start, visible });
    return false;
  }
  define(file, name, { kind: "type", ...spanOf(part) }, true);
  if (tag && body && tag.text !== name.text) {
    file.facts.bindings.push({ name: tag.text, value: nameOf(name.text), offset: tag.start, visible: "both" });
  }
  return body !== undefined;
}

/** @param statement Absent when a typedef already stands for the type. */
function readTagged({ keyword, tag, body }: Tagged, statement: Lexeme[] | undefined, reader: BodyReader, file: File) {
  if (!body) return;
  if (tag && statement) {
    const isAlone = statement[0] === keyword && statement.at(-2) === body;
    define(file, tag, { kind: "type", start: keyword.start, end: isAlone ? spanOf(statement).end : body.end }, true);
  }
  if (keyword.text === "enum") readEnumerators(body, reader, file);
  else {
    for (const field of splitAt(body.items, ";")) {
      const inner = taggedIn(field);
      if (inner) readTagged(inner, field, reader, file);
    }
  }
}

function readEnumerators(body: Lexeme, reader: BodyReader, file: File): void {
  let [base, count] = ["0", 0];
  for (const { name, items } of enumeratorsIn(body)) {
    define(file, name, { kind: "variable", ...spanOf(items) });
    reader.skip(name);
    // Without a value of its own, it counts on from the last one that has one.
    if (items.length === 1) file.notes.set(name.start, `:${base}+${count++}`);
    else [base, count] = [file.text.slice(name.end, spanOf(items).end).replace(/[\s=]/g, ""), 1];
  }
  for (const { text, start } of body.items) if (text === ",") file.notes.set(start, undefined);
}

function markDeclared(names: readonly Lexeme[], value: Expr, { facts }: File): void {
  for (const { text, start } of names.filter(isIdentifier)) {
    facts.bindings.push({ name: text, value, offset: start, visible: "outside" });
  }
}

import type * as t from "@babel/types";
import type { Token } from "../../facts.js";
import { blanked, markupTokens } from "../../toolkit/templates/markup.js";
import { type ScriptLocals, scriptLocals } from "../meaning/locals.js";
import { jsxChildren } from "./jsx-text.js";
import { endOf, isFunctionValue, isNode, keyName, keyOffset, startOf } from "./nodes.js";
import type { ParsedFile } from "./parse.js";

const LAYOUT_KEYS = new Set([
  "type",
  "start",
  "end",
  "loc",
  "range",
  "extra",
  "shorthand",
  "selfClosing",
  "closingElement",
]);

// Comments that compilers, bundlers and test runners obey.
const DIRECTIVE =
  /^\/\s*<reference\b|@jsx\w*\s+\S+|@(?:jest|vitest)-environment\s+\S+|@vite-ignore|^\s*webpack[A-Z]\w+:.*/;

/** @param silent The nodes that only import or export, and so are compared as bindings. */
export function tokensOf(file: ParsedFile, silent: ReadonlySet<t.Node>): Token[] {
  const writer = new TokenWriter(silent, scriptLocals(file.program));
  const { program, text } = file;
  const { tokens } = writer;
  for (const node of [program.interpreter, ...program.directives, ...program.body]) writer.item(node);
  const inOrder = tokens.length;
  for (const comment of file.comments) {
    const directive =
      DIRECTIVE.exec(comment.value) &&
      comment.value
        .replace(/[\s*]+/g, " ")
        .replaceAll("'", '"')
        .trim();
    if (directive) tokens.push({ text: `//${directive}`, offset: comment.start as number });
  }
  for (const { reasonCode, pos } of file.errors) tokens.push({ text: `!${reasonCode}`, offset: pos });
  const markup = blanked(text, file.markupComments);
  for (const token of file.markup.flatMap((span) => markupTokens(markup, span))) tokens.push(token);
  return tokens.length > inOrder ? tokens.sort((a, b) => a.offset - b.offset) : tokens;
}

class TokenWriter {
  readonly tokens: Token[] = [];

  constructor(
    private readonly silent: ReadonlySet<t.Node>,
    private readonly inFunctions: ScriptLocals,
  ) {}

  /** One of a list, in which a stray semicolon means nothing. */
  item(node: t.Node | null | undefined): void {
    if (node && node.type !== "EmptyStatement") this.write(node);
  }

  private add(text: string, offset: number): void {
    this.tokens.push({ text, offset });
  }

  private addName(node: t.Identifier): void {
    const offset = startOf(node);
    this.tokens.push({ text: node.name, offset, local: this.inFunctions.locals.get(offset) });
  }

  private isErased(value: unknown): boolean {
    return this.inFunctions.erased.has(value as t.Node);
  }

  private write(node: t.Node): void {
    if (this.silent.has(node)) return;
    const literal = literalText(node);
    if (node.type === "Identifier" && (literal !== undefined || this.isErased(node.typeAnnotation))) this.addName(node);
    else if (literal !== undefined) this.add(literal, startOf(node));
    else if (!this.writeUnwrapped(node) && !this.writeReshaped(node)) this.writeNested(node);
  }

  /** Nodes that leave no marker of their own, so that none falls outside the span of a definition within. */
  private writeUnwrapped(node: t.Node): boolean {
    switch (node.type) {
      case "ExpressionStatement":
        this.write(node.expression);
        return true;
      case "TSParenthesizedType":
        this.write(node.typeAnnotation);
        return true;
      case "ExportNamedDeclaration":
      case "ExportDefaultDeclaration":
        this.item(node.declaration);
        return true;
      case "VariableDeclaration":
        for (const declarator of node.declarations) {
          if (!this.silent.has(declarator)) this.writeNested(declarator, node.declare ? ":declare" : `:${node.kind}`);
        }
        return true;
      case "TSUnionType":
      case "TSIntersectionType":
        if (node.types.length === 1) this.item(node.types[0]);
        return node.types.length === 1;
      default:
        return false;
    }
  }

  private writeReshaped(node: t.Node): boolean {
    switch (node.type) {
      case "MemberExpression":
        if (node.computed) return false;
        this.write(node.object);
        this.add(".", startOf(node.property));
        this.write(node.property);
        return true;
      case "CallExpression":
        this.write(node.callee);
        this.add("(", endOf(node.callee));
        for (const part of [node.typeParameters, node.typeArguments, ...node.arguments]) this.item(part);
        this.add(")", endOf(node) - 1);
        return true;
      case "TaggedTemplateExpression":
        this.write(node.tag);
        this.item(node.typeParameters);
        this.writeNested(node.quasi, ":tagged");
        return true;
      case "LogicalExpression":
        this.add(`(${node.operator}`, startOf(node));
        this.writeOperands(node, node.operator);
        this.add(")", endOf(node) - 1);
        return true;
      case "ObjectExpression":
        this.add("({", startOf(node));
        for (const property of node.properties) this.writeProperty(property);
        this.add(")", endOf(node) - 1);
        return true;
      case "JSXElement":
      case "JSXFragment":
        this.writeElement(node);
        return true;
      default:
        return false;
    }
  }

  /** Formatters drop the brackets in `a && (b && c)`. */
  private writeOperands(node: t.Node, operator: string): void {
    if (node.type === "LogicalExpression" && node.operator === operator) {
      this.writeOperands(node.left, operator);
      this.writeOperands(node.right, operator);
    } else this.write(node);
  }

  /** A key is data and no use of a name: in `{ save }`, renaming `save` changes the object. */
  private writeProperty(node: t.ObjectExpression["properties"][number]): void {
    if (this.silent.has(node)) return;
    const isData = node.type === "ObjectProperty" && !isFunctionValue(node.value);
    const name = isData ? keyName(node.key, node.computed) : undefined;
    if (!isData || name === undefined) this.write(node);
    else {
      this.add(`.${name}:`, startOf(node));
      this.write(node.value);
    }
  }

  private writeElement(node: t.JSXElement | t.JSXFragment): void {
    this.add("(<", startOf(node));
    if (node.type === "JSXElement") this.write(node.openingElement);
    for (const child of jsxChildren(node)) {
      if (isNode(child)) this.write(child);
      else this.add(`"${child.text}`, child.offset);
    }
    this.add(")", endOf(node) - 1);
  }

  private writeNested(node: t.Node, suffix = ""): void {
    const fields = node as unknown as Record<string, unknown>;
    const marks: string[] = [];
    const children: t.Node[] = [];
    for (const key of Object.keys(fields)) {
      const value = fields[key];
      if (!value || LAYOUT_KEYS.has(key) || this.isErased(value)) continue;
      if (Array.isArray(value)) {
        value.forEach((item, position) => void (item ? children.push(item) : marks.push(`${key}[${position}]`)));
      } else if (isNode(value)) {
        marks.push(key);
        children.push(key === "body" || key === "consequent" || key === "alternate" ? unbraced(node, value) : value);
      } else if (key !== "name") marks.push(`${key}=${String(value)}`);
    }
    const key = fields.computed ? undefined : fields.key;
    this.add(`(${node.type}${suffix} ${marks.sort().join(" ")}`, startOf(node));
    if (node.type === "Identifier") this.addName(node);
    else if (typeof fields.name === "string") this.add(fields.name, startOf(node));
    for (const child of children.sort((a, b) => startOf(a) - startOf(b))) {
      if (child === key && child.type === "StringLiteral") this.add(unquoted(child.value), keyOffset(child));
      // In `const { total } = cart` the key stands where the local does.
      else if (child === key && child.type === "Identifier") this.add(child.name, startOf(child));
      else this.item(child);
    }
    this.add(")", endOf(node) - 1);
  }
}

function literalText(node: t.Node): string | undefined {
  switch (node.type) {
    case "Identifier":
      return node.typeAnnotation || node.optional || node.decorators?.length ? undefined : node.name;
    case "JSXIdentifier":
      return node.name;
    case "PrivateName":
      return `#${node.id.name}`;
    case "StringLiteral":
    case "DirectiveLiteral":
      return `"${node.value}`;
    case "TemplateLiteral":
      return node.quasis.length === 1 ? `"${node.quasis[0]?.value.cooked}` : undefined;
    case "TemplateElement":
      return `\`${node.value.raw}`;
    case "NumericLiteral":
      return `=${node.value}`;
    case "BigIntLiteral":
      return `=${node.value.toLowerCase()}n`;
    case "RegExpLiteral":
      return `/${node.pattern}/${[...node.flags].sort().join("")}`;
    default:
      return undefined;
  }
}

function unquoted(key: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(key) ? key : `"${key}`;
}

/** `if (a) { b }` as `if (a) b`. */
function unbraced(parent: t.Node, node: t.Node): t.Node {
  const only = node.type === "BlockStatement" && node.body.length === 1 ? node.body[0] : undefined;
  const isControlFlow = parent.type.endsWith("Statement");
  return only && isControlFlow && !only.type.endsWith("Declaration") ? only : node;
}

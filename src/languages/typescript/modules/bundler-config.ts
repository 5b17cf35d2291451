import { posix } from "node:path";
import type * as t from "@babel/types";
import { dottedName, keyName, propertyValue, stringOf, uncast } from "../syntax/nodes.js";
import { allNodes } from "../syntax/parse.js";

/** A specifier that is `key`, or starts with it and a slash, stands for `target`. */
export interface Alias {
  key: string;
  /** From the configuration's folder, or from the project's when it starts with a slash. */
  target: string;
  /** The specifier must be the key alone, as with webpack's `name$`. */
  isExact?: boolean;
}

const OWN_FOLDER = /^(?:__dirname|import\.meta\.dirname)$/;
// Constants that are built from each other end within this many steps.
const MAX_DEPTH = 12;

/** The aliases that a bundler's configuration sets, read as syntax. One whose path has to be computed is left out. */
export function readAliases(text: string, path: string): Alias[] {
  // Imports through the aliases of a file that does not parse show as possible callers.
  const nodes = allNodes(text, path);
  const constants = new Map<string, t.Node>();
  for (const node of nodes) {
    if (node.type === "VariableDeclarator" && node.id.type === "Identifier" && node.init)
      constants.set(node.id.name, node.init);
  }
  const reader = new ConfigReader(constants, text);
  return nodes.flatMap((node) => {
    if (node.type === "ObjectProperty" && keyName(node.key, node.computed) === "alias") return reader.table(node.value);
    if (node.type === "CallExpression" && /\balias\b[^(]*(?:\(.*\)\s*)?\.set$/s.test(reader.textOf(node.callee)))
      return reader.entry(stringOf(node.arguments[0]), node.arguments[1]);
    if (node.type !== "AssignmentExpression" || node.left.type !== "MemberExpression") return [];
    const key = keyName(node.left.property, node.left.computed);
    if (key === "alias") return reader.table(node.right);
    return dottedName(node.left.object)?.endsWith(".alias") ? reader.entry(key, node.right) : [];
  });
}

class ConfigReader {
  constructor(
    private readonly constants: ReadonlyMap<string, t.Node>,
    private readonly text: string,
  ) {}

  textOf({ start, end }: t.Node): string {
    return this.text.slice(start ?? 0, end ?? 0);
  }

  /** `{ "@": … }`, or `[{ find: "@", replacement: … }]`. */
  table(written: t.Node | null | undefined, depth = 0): Alias[] {
    const node = written && depth < MAX_DEPTH ? uncast(written) : undefined;
    if (node?.type === "Identifier") return this.table(this.constants.get(node.name), depth + 1);
    if (node?.type === "ArrayExpression") return node.elements.flatMap((item) => this.listed(item ?? undefined));
    if (node?.type !== "ObjectExpression") return [];
    return node.properties.flatMap((property) => {
      if (property.type === "SpreadElement") return this.table(property.argument, MAX_DEPTH / 2 + depth);
      return property.type === "ObjectProperty"
        ? this.entry(keyName(property.key, property.computed), property.value)
        : [];
    });
  }

  entry(written: string | undefined, value: t.Node | undefined): Alias[] {
    const target = this.pathOf(value, 0);
    // A bare name sends the import to another package.
    if (!written || target === undefined || (stringOf(value) !== undefined && !target.includes("/"))) return [];
    const key = written.replace(/\/\*?$|(?<=.)\$$/, "");
    return [{ key, target: target.replace(/\/\*$/, ""), isExact: /.\$$/.test(written) }];
  }

  private listed(item: t.Node | undefined): Alias[] {
    const find = propertyValue(item, "find") ?? propertyValue(item, "name");
    // Only a pattern that is a plain prefix, such as `/^@\//`.
    const prefix =
      find?.type === "RegExpLiteral" ? /^\^((?:[\w@~#-]|\\[/$.])+\$?)$/.exec(find.pattern)?.[1] : undefined;
    const key = stringOf(find) ?? prefix?.replaceAll("\\", "");
    return this.entry(key, propertyValue(item, "replacement") ?? propertyValue(item, "alias"));
  }

  private pathOf(written: t.Node | undefined, depth: number): string | undefined {
    const node = written && depth < MAX_DEPTH ? uncast(written) : undefined;
    if (!node) return undefined;
    if (OWN_FOLDER.test(this.textOf(node))) return ".";
    const partsOf = (parts: readonly t.Node[]): string[] | undefined => {
      const paths: string[] = [];
      for (const part of parts) {
        const path = this.pathOf(part, depth + 1);
        if (path === undefined) return undefined;
        paths.push(path);
      }
      return paths;
    };
    switch (node.type) {
      case "Identifier":
        return this.pathOf(this.constants.get(node.name), depth + 2);
      case "TemplateLiteral": {
        const parts = partsOf(node.expressions);
        return parts && node.quasis.map(({ value }, at) => value.raw + (parts[at] ?? "")).join("");
      }
      case "BinaryExpression":
        return partsOf([node.left, node.right])?.join("");
      case "MemberExpression":
        return keyName(node.property) === "pathname" ? this.pathOf(node.object, depth + 1) : undefined;
      case "NewExpression":
      case "CallExpression":
        return this.resultOf(node, partsOf);
      default:
        return stringOf(node);
    }
  }

  /** `path.resolve`, `join`, `new URL`, `fileURLToPath` and a file's own helpers all join what they are given. */
  private resultOf(
    node: t.CallExpression | t.NewExpression,
    partsOf: (parts: readonly t.Node[]) => string[] | undefined,
  ): string | undefined {
    const callee = this.textOf(node.callee);
    if (/\bdirname$/.test(callee) && /import\.meta\.url|__filename/.test(this.textOf(node))) return ".";
    const parts = partsOf(callee === "URL" ? node.arguments.slice(0, 1) : node.arguments);
    if (!parts || (callee === "require.resolve" && !parts[0]?.startsWith("."))) return undefined;
    return `./${posix.join(".", ...parts)}`;
  }
}

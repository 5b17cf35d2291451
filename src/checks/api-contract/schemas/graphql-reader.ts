import { GraphQLError } from "graphql/error/GraphQLError.js";
import type * as ast from "graphql/language/ast.js";
import { parse } from "graphql/language/parser.js";
import { print } from "graphql/language/printer.js";
import { Unreadable } from "../../input/text.js";
import { isGraphql } from "../paths.js";
import { embeddedSchema } from "./embedded-graphql.js";
import type { Part } from "./sides.js";

/** Its id is a schema coordinate, such as `Query.orders(first:)`. A type's extensions share the type's. */
export interface Element extends Part {
  kind: "type" | "field" | "input field" | "argument" | "value" | "member" | "interface";
  parent?: string | undefined;
  /** As written. For a type, its keyword. */
  type: string;
  defaultValue?: string | undefined;
  deprecated: boolean;
}

type Named = { name: ast.NameNode; directives?: readonly ast.ConstDirectiveNode[] | undefined };

const TYPE_KIND = /^(\w+)Type(?:Definition|Extension)$/;

/** A client's queries and fragments declare nothing. */
export function readGraphql(text: string, file: string): Element[] {
  const element = (kind: Element["kind"], id: string, node: Named, parent?: string, type = ""): Element => ({
    kind,
    id,
    parent,
    type,
    file,
    line: node.name.loc?.startToken.line ?? 1,
    deprecated: node.directives?.some(({ name }) => name.value === "deprecated") ?? false,
  });
  const input = (kind: Element["kind"], id: string, node: ast.InputValueDefinitionNode, parent: string): Element => ({
    ...element(kind, id, node, parent, print(node.type)),
    defaultValue: node.defaultValue && print(node.defaultValue),
  });
  const field = (node: ast.FieldDefinitionNode | ast.InputValueDefinitionNode, owner: string): Element[] => {
    const id = `${owner}.${node.name.value}`;
    if (node.kind === "InputValueDefinition") return [input("input field", id, node, owner)];
    const args = (node.arguments ?? []).map((arg) => input("argument", `${id}(${arg.name.value}:)`, arg, id));
    return [element("field", id, node, owner, print(node.type)), ...args];
  };
  return definitionsIn(isGraphql(file) ? text : embeddedSchema(text)).flatMap((definition) => {
    const keyword = TYPE_KIND.exec(definition.kind)?.[1];
    if (!keyword) return [];
    const node = definition as ast.TypeDefinitionNode;
    const id = node.name.value;
    const listed = (kind: Element["kind"], joint: string, items: readonly Named[] = []): Element[] =>
      items.map((item) => element(kind, `${id}${joint}${item.name.value}`, item, id));
    return [
      element("type", id, node, undefined, keyword.replace("InputObject", "input").toLowerCase()),
      ...("fields" in node ? (node.fields ?? []).flatMap((child) => field(child, id)) : []),
      ...("values" in node ? listed("value", ".", node.values) : []),
      ...("types" in node ? listed("member", " = ", node.types) : []),
      ...("interfaces" in node ? listed("interface", " implements ", node.interfaces) : []),
    ];
  });
}

function definitionsIn(text: string): readonly ast.DefinitionNode[] {
  // The parser refuses a document that holds only comments.
  if (text.replace(/#.*/g, "").trim() === "") return [];
  try {
    return parse(text).definitions;
  } catch (error) {
    if (!(error instanceof GraphQLError)) throw error;
    const cause = error.message.replace(/^Syntax Error: |\.$/g, "");
    throw new Unreadable(`it is not valid GraphQL: ${cause}`, error.locations?.[0]?.line);
  }
}

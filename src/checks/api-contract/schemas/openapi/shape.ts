import type { Data } from "../../../input/yaml.js";
import type { Node } from "./documents.js";

/** A schema with its references and `allOf` folded in. */
export interface Shape {
  /** The schema itself first, and then what it is made of. */
  parts: Node[];
  /** The component that it refers to. */
  name: string | undefined;
  /** Without `null`. Empty when it allows any. */
  types: string[];
  nullable: boolean;
  properties: Map<string, Node>;
  required: Map<string, Node>;
  /** Of `oneOf` or `anyOf`, when there is a real choice. */
  variants: Node[];
  /** A part whose `$ref` cannot be followed. */
  unresolved: Node | undefined;
}

const isNull = (schema: Node): boolean => schema.text("type") === "null";

const choicesOf = (schema: Node): Node[] => (schema.get("oneOf") ?? schema.get("anyOf"))?.items ?? [];

export function shapeOf(schema: Node): Shape {
  const parts = partsOf(schema);
  const choices = parts.map(choicesOf).find((found) => found.length > 0) ?? [];
  const variants = choices.filter((choice) => !isNull(choice));
  const type = keywordOf(parts, "type");
  const types = type ? [type, ...type.items].map(({ data }) => data.text).filter(Boolean) : [];
  const reference = parts
    .slice(0, 2)
    .map((part) => part.text("$ref"))
    .find(Boolean);
  const listed = (key: string): Node[] => parts.toReversed().flatMap((part) => part.get(key) ?? []);
  return {
    parts,
    name: reference?.replace(/^.*[/#]|\.(?:ya?ml|json)$/g, ""),
    types: types.filter((name) => name !== "null").sort(),
    nullable:
      types.includes("null") ||
      choices.some(isNull) ||
      parts.some((part) => part.is("nullable") || part.is("x-nullable")),
    properties: new Map(listed("properties").flatMap(({ entries }) => entries)),
    required: new Map(listed("required").flatMap(({ items }) => items.map((item) => [item.data.text, item]))),
    variants: variants.length > 1 ? variants : [],
    unresolved: parts.map(({ resolved }) => resolved).find((part) => part.get("$ref")),
  };
}

/** The nearest part decides. */
export function keywordOf(parts: readonly Node[], key: string): Node | undefined {
  return parts.find((part) => part.data.fields.has(key))?.get(key);
}

export function isMarked(schema: Node, key: string): boolean {
  return partsOf(schema).some((part) => part.is(key));
}

function partsOf(schema: Node): Node[] {
  const parts = new Map<Data, Node>([[schema.data, schema]]);
  for (const part of parts.values()) {
    const choices = choicesOf(part).filter((choice) => !isNull(choice));
    const inner = [part.target ?? [], part.get("allOf")?.items ?? [], choices.length === 1 ? choices : []].flat();
    for (const node of inner) if (!parts.has(node.data)) parts.set(node.data, node);
  }
  return [...parts.values()];
}

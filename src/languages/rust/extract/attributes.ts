import type { SyntaxNode } from "../../toolkit/syntax-node.js";

/** A declaration with the attributes above it, which the grammar leaves as its siblings. */
export interface Item {
  node: SyntaxNode;
  attributes: SyntaxNode[];
  start: number;
  /** The innermost macro in whose arguments it stands, which may do anything with it. */
  inMacro?: string | undefined;
  /** A macro whose items follow it in the list. */
  isExpanded?: boolean;
}

// These add no members to the type that they stand on.
const INERT_ATTRIBUTES = new Set(
  "allow warn deny forbid expect cfg cfg_attr derive doc repr must_use non_exhaustive deprecated skip serde error".split(
    " ",
  ),
);

const TEST_ATTRIBUTE = /^(?:test|bench|rstest|test_case|quickcheck|proptest|\w+_test)$/;

// `cfg(test)` and `cfg(all(test, …))`, but neither `any(test, …)` nor `not(test)`.
const ONLY_IN_TESTS = /^\((?:test|all\((?:[^()]*,|not\([^()]*\),)*test[,)].*)\)$/;

export function itemsIn(list: SyntaxNode): Item[] {
  const items: Item[] = [];
  let above: SyntaxNode[] = [];
  for (const child of list.children) {
    if (child.type === "attribute_item") above.push(child);
    else if (child.named && child.type !== "inner_attribute_item") {
      const node = child.type === "expression_statement" ? (child.children[0] as SyntaxNode) : child;
      const attributes = above.flatMap((item) => item.child("attribute") ?? []);
      items.push({ node, attributes, start: (above[0] ?? child).start });
      above = [];
    }
  }
  return items;
}

/** `#![…]`, which applies to the list that it stands in. */
export function innerAttributes(list: SyntaxNode): SyntaxNode[] {
  return list.childrenOfType("inner_attribute_item").flatMap((item) => item.child("attribute") ?? []);
}

/** The last name of its path: `test` for `#[tokio::test]`. */
export function attributeName(attribute: SyntaxNode): string {
  const path = attribute.children[0];
  return (path?.field("name") ?? path)?.text ?? "";
}

/** The `(…)` of its `#[cfg]`, without white space. */
export function conditionOf(attributes: readonly SyntaxNode[]): string | undefined {
  const conditions = attributes.filter((attribute) => attributeName(attribute) === "cfg").map(argumentText);
  return conditions.length > 0 ? conditions.join("") : undefined;
}

export function marksTest(attributes: readonly SyntaxNode[]): boolean {
  return attributes.some((attribute) => {
    const name = attributeName(attribute);
    return name === "cfg" ? ONLY_IN_TESTS.test(argumentText(attribute)) : TEST_ATTRIBUTE.test(name);
  });
}

export function hasAttribute(attributes: readonly SyntaxNode[], name: string): boolean {
  return attributes.some((attribute) => attributeName(attribute) === name);
}

export function hasAttributeMacro(attributes: readonly SyntaxNode[]): boolean {
  return attributes.some((attribute) => !INERT_ATTRIBUTES.has(attributeName(attribute)));
}

/** The traits of `#[derive(…)]`, also inside `cfg_attr`, each by its last name. */
export function derivedTraits(attributes: readonly SyntaxNode[]): string[] {
  return attributes
    .flatMap((attribute) => [...attribute.text.matchAll(/\bderive\s*\(([^()]*)\)/g)])
    .flatMap((match) => (match[1] as string).split(","))
    .map((path) => path.slice(path.lastIndexOf(":") + 1).trim())
    .filter(Boolean);
}

/** The values of `#[path = "…"]`, also inside `cfg_attr`. */
export function pathsIn(text: string): string[] {
  return [...text.matchAll(/(?:#\[|^|,)\s{0,40}path\s*=\s*"([^"\n]+)"/g)].map((match) => match[1] as string);
}

function argumentText(attribute: SyntaxNode): string {
  return (attribute.field("arguments")?.text ?? "").replace(/\s+/g, "").replaceAll(",)", ")");
}

import type { Token } from "../../facts.js";
import type { Condition, Step, Structure } from "../../meaning.js";
import { tokensIn } from "../../toolkit/meaning/conditions.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";

/** Doctrine's annotations, such as `@ORM\Column(length=80)`, are read as the code runs. PHPDoc's tags are lower case. */
export const DIRECTIVE =
  /@(?!TODO|FIXME|Suppress)[A-Z](?<=^\/\*\*(?:[\s\S]*[\s*])?..)[\w\\]*(?:\((?:(?!\*\s*@[a-z])[\s\S])*\))?/g;

const INERT_ATTRIBUTE = /^\\?(?:Override|Deprecated|ReturnTypeWillChange|SensitiveParameter|Pure)\b/;

export function phpStructure(root: SyntaxNode, tokens: readonly Token[]): Structure {
  const attributes = root
    .outermost(({ type }) => type === "attribute")
    .filter(({ text }) => !INERT_ATTRIBUTE.test(text));
  const enums = root.outermost(({ type }) => type === "enum_declaration_list");
  return {
    // `cases()` lists them in the order of the text.
    sequences: enums.map((body) =>
      body.childrenOfType("enum_case").map(({ start, end }): Step => ({ start, end, effect: "acts" })),
    ),
    conditions: root.descendants(isBlock).flatMap((block) => conditionOf(block, tokens)),
    annotated: attributes.map((it) => (it.closest((node) => node.field("attributes") !== undefined) ?? it).start),
  };
}

function isBlock({ type, parent }: SyntaxNode): boolean {
  return type === "compound_statement" && !/^(?:namespace|function)_definition$|^method/.test(parent?.type ?? "");
}

/** A function under an `if`, or a route in a group, depends on all that its statement says before the block. */
function conditionOf(block: SyntaxNode, tokens: readonly Token[]): Condition[] {
  const statement = block.closest(({ type }) => type.endsWith("_statement"));
  if (!statement || !/\b(?:function|class|Route)\b|\$router\b/.test(block.text)) return [];
  const test = tokensIn(tokens, { start: statement.start, end: block.start });
  return [{ start: block.start, end: block.end, test }];
}

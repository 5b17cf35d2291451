import type { Token } from "../../facts.js";
import type { Condition, Step, Structure } from "../../meaning.js";
import { tokensIn } from "../../toolkit/meaning/conditions.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { isBlock, isMethod, isType, spanOf, statementsOf } from "../syntax.js";

// The interpreter reads these. `frozen_string_literal` makes every change to a literal fail.
export const DIRECTIVE =
  /^#!.*|^#\s*(?:-\*-.*?)?(?:frozen_string_literal|(?:en)?coding|shareable_constant_value):\s*[\w-]+/g;

/** A file and a class body run from top to bottom. */
export function rubyStructure(root: SyntaxNode, tokens: readonly Token[]): Structure {
  const loaded = (node: SyntaxNode): SyntaxNode[] =>
    isMethod(node) ? [] : [node, ...node.namedChildren.flatMap(loaded)];
  const nodes = loaded(root);
  const bodies = [root.namedChildren, ...nodes.filter((node) => isType(node) || isSection(node)).map(statementsOf)];
  return {
    sequences: bodies.map((statements) => statements.map(stepOf)),
    conditions: nodes.flatMap((node) => conditionsOf(node, tokens)),
  };
}

/** A part of a class's body that gives its statements another meaning: `class << self`, `with_options`, `included`. */
const isSection = (node: SyntaxNode): boolean =>
  node.type === "singleton_class" || (isBlock(node) && !node.parent?.field("receiver") && !!node.closest(isType));

function stepOf(node: SyntaxNode): Step {
  if (isMethod(node) || isMethod(node.field("arguments")?.namedChildren[0] ?? node))
    return { ...spanOf(node), effect: "defines", uses: [] };
  const isRead = (it: SyntaxNode): boolean => /^(?:constant|simple_symbol|identifier)$/.test(it.type);
  const evaluated = node.outermost((it) => isRead(it) || isMethod(it) || isBlock(it)).filter(isRead);
  const uses = evaluated.map(({ text }) => text.replace(/^:/, ""));
  const definesOnly = isType(node) || node.type === "identifier" || node.field("left")?.type === "constant";
  return { ...spanOf(node), effect: definesOnly ? "defines" : "acts", uses };
}

function conditionsOf(node: SyntaxNode, tokens: readonly Token[]): Condition[] {
  const opening = { start: (isBlock(node) ? (node.parent ?? node) : node).start, end: node.field("body")?.start ?? 0 };
  if (isSection(node)) return [{ start: opening.end || node.end, end: node.end, test: tokensIn(tokens, opening) }];
  const condition = node.field("condition");
  if (!condition) return [];
  const branches = node.namedChildren.filter((branch) => branch !== condition);
  return branches.map(({ start, end, role }) => {
    const side = { text: `:${node.type.replace("_modifier", "")} ${role === "alternative"}`, offset: condition.start };
    return { start, end, test: [side, ...tokensIn(tokens, condition)] };
  });
}

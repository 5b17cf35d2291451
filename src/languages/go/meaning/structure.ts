import { sortedUnique } from "../../../model/collections.js";
import type { Token } from "../../facts.js";
import type { Condition, Step, Structure } from "../../meaning.js";
import { type EffectRules, initialiserStep, LEAVES_RECEIVER, writesIn } from "../../toolkit/meaning/steps.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { setOf } from "../../toolkit/words.js";
import { specsOf } from "../extract/declarations.js";

const EFFECTS: EffectRules = {
  deferred: setOf("func_literal"),
  calls: setOf("call_expression"),
  pure: /^(?:\w*errors\.\w+|fmt\.\w+f|regexp\.MustCompile|make|new|len|\[\]\w+|string|u?int\d*|float\d+)\(/,
  reads: setOf(""),
};

export function goStructure(root: SyntaxNode, directives: readonly Token[]): Structure {
  const inits = root.childrenOfType("function_declaration").filter((node) => node.field("name")?.text === "init");
  // The compiler orders variables by what they use, and the rest by the text.
  const variables = root
    .childrenOfType("var_declaration")
    .flatMap(specsOf)
    .map((spec): Step => ({ ...initialiserStep(spec, spec.fields("value"), EFFECTS), uses: [] }));
  const statements = inits.flatMap((node) => statementsOf(node.field("body")));
  return {
    sequences: [inits.map(({ start, end }) => ({ start, end, effect: "acts", uses: [] })), variables],
    conditions: buildConstraint(root, directives),
    writes: writesIn(statements, EFFECTS.deferred, writtenBy),
  };
}

function statementsOf(body: SyntaxNode | undefined): SyntaxNode[] {
  return (body?.child("statement_list") ?? body)?.namedChildren ?? [];
}

/** By its terms alone, which its old and new spellings share. */
function buildConstraint(root: SyntaxNode, directives: readonly Token[]): Condition[] {
  const terms = directives.flatMap(
    ({ text }) => /^\/\/(?:go:| ?\+)build (.*)/.exec(text)?.[1]?.match(/!?[\w.]+/g) ?? [],
  );
  const test = sortedUnique(terms).map((text) => ({ text: `#${text}`, offset: 0 }));
  return test.length > 0 ? [{ start: 0, end: root.end, test }] : [];
}

function writtenBy(node: SyntaxNode): SyntaxNode | undefined {
  if (node.type === "assignment_statement") {
    const left = node.field("left");
    return left?.child("index_expression")?.field("operand") ?? left;
  }
  if (node.type === "inc_statement" || node.type === "dec_statement") return node.children[0];
  if (node.type !== "call_expression" || node.parent?.type !== "expression_statement") return undefined;
  const callee = node.field("function");
  if (callee?.text === "delete") return node.field("arguments")?.namedChildren[0];
  return LEAVES_RECEIVER.test(callee?.field("field")?.text ?? "") ? undefined : callee?.field("operand");
}

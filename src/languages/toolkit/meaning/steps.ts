import type { Span } from "../../facts.js";
import type { Effect, Step, Write } from "../../meaning.js";
import type { SyntaxNode } from "../syntax-node.js";

// A call whose result is dropped is there for its effect. These leave their receiver as it was.
export const LEAVES_RECEIVER =
  /^(?:log\w*|debug|info\w*|warn\w*|error|exception|trace|print\w*|write\w*|listen\w*|run|start|serve\w*|then|catch|forEach)$/i;

/** The node types by which a grammar says what an expression does. */
export interface EffectRules {
  /** Their code runs later, if at all. */
  deferred: ReadonlySet<string>;
  calls: ReadonlySet<string>;
  /** Matches the start of a call that only builds a value. */
  pure: RegExp;
  /** Such as `a.b`, whose value may have been changed. */
  reads: ReadonlySet<string>;
}

/** The step of a declaration that evaluates these values. */
export function initialiserStep({ start, end }: Span, values: readonly SyntaxNode[], rules: EffectRules): Step {
  const uses: string[] = [];
  let effect: Effect = "defines";
  const visit = (node: SyntaxNode): void => {
    if (rules.deferred.has(node.type)) return;
    if (node.type === "identifier") uses.push(node.text);
    else if (rules.calls.has(node.type) && !rules.pure.test(node.text.slice(0, 100))) effect = "acts";
    else if (rules.reads.has(node.type) && effect === "defines" && !isCallee(node, rules)) effect = "reads";
    node.children.forEach(visit);
  };
  values.forEach(visit);
  return { start, end, effect, uses };
}

function isCallee(node: SyntaxNode, { calls }: EffectRules): boolean {
  return calls.has(node.parent?.type ?? "") && node.parent?.start === node.start;
}

/** Each statement that changes something, with what `targetOf` finds in it. */
export function writesIn(
  statements: readonly SyntaxNode[],
  deferred: ReadonlySet<string>,
  targetOf: (node: SyntaxNode) => SyntaxNode | undefined,
): Write[] {
  return statements.flatMap((statement) => {
    const isEnd = (node: SyntaxNode): boolean => deferred.has(node.type) || targetOf(node) !== undefined;
    const nodes = isEnd(statement) ? [statement] : statement.outermost(isEnd);
    const targets = nodes.flatMap((node) => targetOf(node) ?? []).map(({ start, end }) => ({ start, end }));
    return targets.length > 0 ? [{ start: statement.start, end: statement.end, targets }] : [];
  });
}

/** Where the name stands of each declaration that has one of these annotations, apart from the `inert` ones. */
export function annotatedNames(root: SyntaxNode, types: ReadonlySet<string>, inert: RegExp): number[] {
  return root
    .outermost(({ type }) => types.has(type))
    .filter((annotation) => !inert.test(annotation.field("name")?.text ?? ""))
    .map(({ parent, start }) => parent?.parent?.field("name")?.start ?? start);
}

import { type Expr, ITEM_MEMBER, member, OUTSIDE, union } from "../../expression.js";
import type { SyntaxNode } from "../syntax-node.js";
import type { Rule, Walker } from "./walker.js";

/** For a node that holds names which are no uses, such as a label. */
export const skip: Rule = () => undefined;

/** Reads only the last child, as of a labelled statement. */
export const readLast: Rule = (node, walker) => void walker.read(node.children.at(-1));

export const readSelf: Rule = (_node, walker) => walker.self;

/** Has the value of its second child, as brackets do. */
export const readInner: Rule = (node, walker, expected) => walker.read(node.children[1], expected);

export const readSuper: Rule = (_node, { within }) => (within === undefined ? OUTSIDE : { op: "super", index: within });

export const readConditional: Rule = (node, walker, expected) => {
  walker.read(node.field("condition"));
  const branches = [node.field("consequence"), node.field("alternative")];
  return anyOf(branches.map((branch) => walker.read(branch, expected)));
};

/** Without the branches that give `null` or throw. */
export function anyOf(values: Expr[]): Expr {
  const telling = values.filter((value) => value !== OUTSIDE);
  return telling.length > 0 ? union(telling) : OUTSIDE;
}

export const readBlock: Rule = (node, walker) => walker.inBlock().readChildren(node);

export const readReturn: Rule = (node, walker) => {
  const value = walker.read(node.children[1], walker.returns?.declared);
  walker.returns?.values.push(value);
  return undefined;
};

/**
 * A loop over a collection, whose variable is seen in its `body` alone.
 * @param over The role of the collection.
 */
export function forEachRule(over: string, bind: (loop: SyntaxNode, item: Expr, inner: Walker) => void): Rule {
  return (node, walker) => {
    const inner = walker.inBlock();
    bind(node, member(inner.read(node.field(over)), ITEM_MEMBER), inner);
    inner.read(node.field("body"));
    return undefined;
  };
}

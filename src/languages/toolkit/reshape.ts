import { SKIPPED_BODY } from "./skipped-bodies.js";
import { SyntaxNode } from "./syntax-node.js";

/** A node that can still be changed. */
export interface Draft {
  type: string;
  role?: string | undefined;
  named: boolean;
  start: number;
  end: number;
  children: Draft[];
}

/** Changes a draft in place, or gives the one that takes its place. Its children have been through their rules. */
export type ShapeRule = (draft: Draft, text: string) => Draft | undefined;

/**
 * A copy of the tree in another shape, for a grammar that nests or names its nodes unlike the code that reads them.
 * A skipped body stays empty.
 * @param rules By the type of node.
 * @param place Where an offset lies in `text`, if another text was parsed.
 */
export function reshape(
  root: SyntaxNode,
  text: string,
  rules: Readonly<Record<string, ShapeRule>>,
  place = (at: number): number => at,
): SyntaxNode {
  const draftOf = (node: SyntaxNode): Draft => {
    const { type, role, named, start, end } = node;
    const children = type === SKIPPED_BODY ? [] : node.children.map(draftOf);
    const draft = { type, role, named, start: place(start), end: place(end), children };
    const replacement = named ? rules[type]?.(draft, text) : undefined;
    return replacement ? { ...replacement, role } : draft;
  };
  const finish = (draft: Draft, parent?: SyntaxNode): SyntaxNode => {
    const node = new SyntaxNode(draft.type, draft.role, draft.named, draft.start, draft.end, parent, text);
    for (const child of draft.children) node.append(finish(child, node));
    return node;
  };
  return finish(draftOf(root));
}

/** A draft that spans its children, of which there is at least one. */
export function wrap(type: string, children: Draft[], role?: string): Draft {
  return { type, role, named: true, start: children[0]?.start ?? 0, end: children.at(-1)?.end ?? 0, children };
}

/** Gives roles to the children of these types, and perhaps another type to the node. */
export function withRoles(roles: Readonly<Record<string, string>>, type?: string): ShapeRule {
  return (draft) => {
    for (const child of draft.children) child.role = roles[child.type] ?? child.role;
    draft.type = type ?? draft.type;
    return undefined;
  };
}

/** Gives the role to the child that follows a keyword or sign. */
export function roleAfter({ children }: Draft, sign: string, role: string): undefined {
  const next = children.find((child, at) => child.named && children[at - 1]?.type === sign);
  if (next) next.role = role;
}

import { type Arguments, type Expr, member, name, OUTSIDE, UNKNOWN } from "../../expression.js";
import type { Reference } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { classOf } from "./protocols.js";
import type { Scope } from "./scope.js";

/** A name or attribute that has been read, and whose reference waits to learn how it is used. */
export interface Mention {
  value: Expr;
  /** Undefined when it cannot lead to a symbol. */
  target?: Expr | undefined;
  offset: number;
}

export function mention(node: SyntaxNode, scope: Scope): Mention {
  const found = readMention(node, scope);
  scope.file.routeSyntax.values.set(node, found.value);
  return found;
}

function readMention(node: SyntaxNode, scope: Scope): Mention {
  if (node.type === "identifier") return mentionName(node, scope);
  const attribute = node.field("attribute");
  if (node.type !== "attribute" || !attribute) {
    return { value: scope.file.read.expression(node, scope), offset: node.start };
  }
  const object = node.field("object");
  const found = mentionMember(scope.file.read.expression(object, scope), attribute);
  const narrowed = object?.type === "identifier" ? scope.find(node.text) : undefined;
  return narrowed ? { ...found, value: narrowed } : found;
}

export function mentionMember(owner: Expr, attribute: SyntaxNode): Mention {
  if (owner.op === "outside") return { value: OUTSIDE, offset: attribute.start };
  if (attribute.text === "__class__") return { value: classOf(owner), offset: attribute.start };
  // `cls` may be a subclass just as `self` may, so its members are found and overridden in the same way.
  const target = member(owner.op === "classOf" && owner.of.op === "self" ? owner.of : owner, attribute.text);
  return { value: target, target, offset: attribute.start };
}

function mentionName(node: SyntaxNode, scope: Scope): Mention {
  const { text, start: offset } = node;
  const local = scope.find(text);
  if (local) return { value: local, target: scope.file.aliases.has(local) ? local : undefined, offset };
  // A star import may bring in a function named like a built-in one.
  if (scope.isBuiltin(text) && scope.file.facts.wildcards.length === 0) return { value: OUTSIDE, offset };
  const target = name(text);
  return { value: target, target, offset };
}

export function use(found: Mention, kind: Reference["kind"], scope: Scope, args?: Arguments): Expr {
  const { target } = found;
  if (kind !== "call" && target?.op === "member" && target.of.op === "unknown") {
    return found.value === target ? UNKNOWN : found.value;
  }
  if (target) scope.file.refer(kind, target, found.offset, args);
  return found.value;
}

/** Reads `a.b.c` where the grammar gives a flat list, as in patterns. */
export function useDotted(names: readonly SyntaxNode[], scope: Scope): Expr {
  return names.reduce(
    (owner, part, position) =>
      use(position === 0 ? mentionName(part, scope) : mentionMember(owner, part), "reference", scope),
    UNKNOWN,
  );
}

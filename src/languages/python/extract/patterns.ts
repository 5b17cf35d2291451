import { type Expr, instance, member, UNKNOWN, union } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { useDotted } from "../values/names.js";
import { narrowTo } from "../values/narrowing.js";
import { listOf, unpacked } from "../values/protocols.js";
import type { Scope } from "../values/scope.js";
import { parts } from "./syntax.js";
import { assign } from "./targets.js";

/** Binds the names that a `case` captures from `value`, and narrows the `subject` to what it matched. */
export function readPattern(node: SyntaxNode, value: Expr, scope: Scope, subject?: SyntaxNode): void {
  const matched = match(node, value, scope);
  if (subject && matched !== value) narrowTo(subject, matched, scope);
}

function match(node: SyntaxNode | undefined, value: Expr, scope: Scope): Expr {
  const items = parts(node);
  const [head, ...rest] = items;
  switch (node?.type) {
    case "case_pattern":
      return match(head, value, scope);
    case "union_pattern":
      return union(items.map((option) => match(option, value, scope)));
    case "as_pattern": {
      const matched = match(head, value, scope);
      assign(rest[0], matched, scope);
      return matched;
    }
    case "class_pattern": {
      const matched = instance(useDotted(parts(head), scope));
      for (const argument of rest) {
        const [keyword, inner] = parts(argument.child("keyword_pattern"));
        if (keyword) match(inner, member(matched, keyword.text), scope);
        else match(argument, UNKNOWN, scope);
      }
      return matched;
    }
    case "dotted_name":
      if (rest.length > 0) useDotted(items, scope);
      else assign(head, value, scope);
      return value;
    case "splat_pattern":
      assign(head, listOf(value), scope);
      return value;
    default:
      items.forEach(
        (item, at) => void match(item, node?.type === "dict_pattern" ? UNKNOWN : unpacked(value, at), scope),
      );
      return value;
  }
}

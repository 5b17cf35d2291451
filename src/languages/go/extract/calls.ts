import { type Arguments, call, type Expr, first, OUTSIDE } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Rule, Walker } from "../../toolkit/walk/walker.js";
import { BASIC_TYPES, itemOf, standardResult } from "../prelude.js";
import { mention, use } from "./names.js";
import { readType, readTypeArguments } from "./types.js";

export const CALL_RULES: Record<string, Rule> = {
  call_expression(node, walker) {
    const callee = node.field("function");
    const operands = node.field("arguments")?.namedChildren ?? [];
    if (!callee) return undefined;
    if (callee.type === "index_expression") return readIndexedCall(callee, operands, walker);
    const found = mention(callee, walker);
    const predeclared = found.at === callee ? callee.text : "";
    if (predeclared === "make") {
      return operands.map((operand, position) => (position > 0 ? walker.read(operand) : readType(operand, walker)))[0];
    }
    if (predeclared === "new" && operands.length === 1) {
      // Any file of the package may have a function of this name, which hides the built-in.
      const type = readType(operands[0], walker);
      const given = { positional: [type], spread: true };
      return first(call(use(found, "call", walker, given), given), type);
    }
    const args = readArguments(operands, walker);
    if (BASIC_TYPES.has(predeclared)) return OUTSIDE;
    use(found, "call", walker, args);
    const [head = OUTSIDE] = args.positional;
    if (predeclared === "append") return head;
    const result = call(found.value, args, readTypeArguments(node, walker));
    if (found.value.op !== "member") return result;
    const { of: receiver } = found.value;
    const standard = receiver.op === "name" ? standardResult(callee.text, head) : undefined;
    return standard ? first(result, standard) : result;
  },
  type_conversion_expression(node, walker) {
    const [type, operand] = [node.field("type"), node.field("operand")];
    if (type?.type === "generic_type" && operand) return readIndexedCall(type, [operand], walker);
    walker.read(operand);
    return readType(type, walker);
  },
};

function readArguments(operands: SyntaxNode[], walker: Walker): Arguments {
  const [only, second] = operands;
  // `f(g())` passes all the results of `g`.
  const mayExpand = !second && only?.type === "call_expression";
  const spread = mayExpand || operands.at(-1)?.type === "variadic_argument";
  return { positional: operands.map((operand) => walker.read(operand)), spread };
}

/** `Parse[T](x)` and `handlers[key](x)` look the same, so the result is that of whichever makes sense. */
function readIndexedCall(callee: SyntaxNode, operands: SyntaxNode[], walker: Walker): Expr {
  const [base = callee, brackets] = callee.namedChildren;
  const indexes = brackets?.type === "type_arguments" ? brackets.namedChildren : [brackets];
  const found = mention(base, walker);
  const typeArguments = indexes.map((index) => readType(index, walker, "reference"));
  const args = readArguments(operands, walker);
  const value = use(found, "call", walker, args);
  return first(call(itemOf(value), args), call(value, args, typeArguments));
}

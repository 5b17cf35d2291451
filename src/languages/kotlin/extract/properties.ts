import { type Expr, first, member, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Rule, Walker } from "../../toolkit/walk/walker.js";
import { readBody, readHeader } from "./functions.js";
import { inInitialiser, isLocal, jvmNameIn } from "./names.js";
import { bindPattern, patternIn } from "./statements.js";
import { readType, typeIn } from "./types.js";

/** What Java calls a property: `total`, `getTotal` and `setTotal`, or `isOpen` and `setOpen`. */
export function accessorNames(node: SyntaxNode, name: string): string[] {
  const isFlag = /^is[^a-z]/.test(name);
  const stem = isFlag ? name.slice(2) : name.charAt(0).toUpperCase() + name.slice(1);
  const renamed = (verb: string): string | undefined =>
    jvmNameIn(node.child("modifiers"), `${verb}:`) ?? jvmNameIn(node.child(`${verb}ter`)?.child("modifiers"), "");
  const setter = node.child("var") ? [renamed("set") ?? `set${stem}`] : [];
  return [...new Set([name, renamed("get") ?? (isFlag ? name : `get${stem}`), ...setter])];
}

/** A delegate from a library mostly holds its type argument: `by inject<Cart>()`. */
function readInitial(node: SyntaxNode, declared: Expr | undefined, walker: Walker): Expr {
  const delegate = node.child("property_delegate")?.children[1];
  if (!delegate) return node.field("value") ? walker.read(node.field("value"), declared) : UNKNOWN;
  const value = walker.read(delegate);
  return first(member(value, "value"), (value.op === "call" && value.typeArguments?.[0]) || UNKNOWN);
}

/** One with code of its own is a method without a signature, and one that is only stored belongs to its class. */
const readProperty: Rule = (node, walker) => {
  const [pattern, getter, setter] = [patternIn(node), node.child("getter"), node.child("setter")];
  const [name, header] = [pattern?.child("identifier")?.text ?? "", walker.inBlock()];
  const code = node.child("property_delegate") ?? getter?.child("function_body") ?? setter?.child("function_body");
  const described = readHeader(node, name, code !== undefined, header);
  const declared = readType(typeIn(pattern), header);
  const local = isLocal(node, walker);
  const isVariable = local && node.parent?.type !== "class_body";
  const initial = readInitial(node, declared, isVariable ? header : inInitialiser(header));
  if (isVariable)
    return declared ? (walker.scope.declare(name, declared) ?? undefined) : bindPattern(pattern, initial, walker);
  const stored = declared ?? (initial === UNKNOWN ? undefined : initial);
  header.scope.declare("field", stored ?? UNKNOWN);
  const value = getter?.child("function_body") ? readBody(getter.child("function_body"), stored, header) : stored;
  header.declare(setter?.child("identifier"), value ?? UNKNOWN);
  readBody(setter?.child("function_body"), undefined, header);
  const isShared = !walker.type || /object/.test(node.parent?.parent?.type ?? "");
  const kind = local
    ? "field"
    : walker.type && (code || described.abstract)
      ? "method"
      : isShared
        ? "variable"
        : "field";
  const bodyStart = (node.field("value") ?? code)?.start;
  walker.define({ ...described, kind, bodyStart, value, foreignNames: accessorNames(node, name) });
  return undefined;
};

export const PROPERTY_RULES: Record<string, Rule> = {
  variable_declarator: readProperty,
  anonymous_initializer: (node, walker) => inInitialiser(walker).readChildren(node),
};

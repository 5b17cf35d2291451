import { type Expr, first, member, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Rule, Walker } from "../../toolkit/walk/walker.js";
import { readBody, readHeader } from "./functions.js";
import { hasAnnotation, hasModifier, inInitialiser, isLocal, jvmNameIn } from "./names.js";
import { implyCall } from "./operators.js";
import { bindPattern, patternIn } from "./statements.js";
import { readType, typeIn } from "./types.js";

/** What Java calls a property: `getTotal` and `setTotal`, `isOpen` and `setOpen`, or `total` where it is a field. */
export function accessorNames(node: SyntaxNode, name: string): string[] {
  const isFlag = /^is[^a-z]/.test(name);
  const stem = isFlag ? name.slice(2) : name.charAt(0).toUpperCase() + name.slice(1);
  const renamed = (verb: string): string | undefined =>
    jvmNameIn(node.child("modifiers"), `${verb}:`) ?? jvmNameIn(node.child(`${verb}ter`)?.child("modifiers"), "");
  const isSettable = node.child("var") && !hasModifier(node.child("setter"), /private/);
  const getter = renamed("get") ?? (isFlag ? name : `get${stem}`);
  if (hasModifier(node, /const/) || hasAnnotation(node, "JvmField")) return [name];
  // A record and an annotation name their getters after the property.
  const type = node.closest(({ type }) => type === "class_declaration");
  if (hasModifier(type, /annotation/) || hasAnnotation(type, "JvmRecord")) return [name, getter];
  const field = hasModifier(node, /lateinit/) ? [name] : [];
  return [...field, getter, ...(isSettable ? [renamed("set") ?? `set${stem}`] : [])];
}

/** A delegate from a library mostly holds its type argument: `by inject<Cart>()`. */
function readInitial(node: SyntaxNode, declared: Expr | undefined, walker: Walker): Expr {
  const delegate = node.child("property_delegate")?.children[1];
  if (!delegate) return node.field("value") ? walker.read(node.field("value"), declared) : UNKNOWN;
  const value = walker.read(delegate);
  for (const name of ["provideDelegate", "getValue", "setValue"]) implyCall(value, name, delegate, walker);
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
  const isMethod = walker.type && (code || described.abstract);
  const kind = local || !(isMethod || isShared) ? "field" : isMethod ? "method" : "variable";
  const bodyStart = (node.field("value") ?? code)?.start;
  walker.define({ ...described, kind, bodyStart, value, foreignNames: accessorNames(node, name) });
  return undefined;
};

export const PROPERTY_RULES: Record<string, Rule> = {
  variable_declarator: readProperty,
  anonymous_initializer: (node, walker) => inInitialiser(walker).readChildren(node),
};

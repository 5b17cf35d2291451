import { builtin, CALL_MEMBER, definition, type Expr, OUTSIDE, UNKNOWN } from "../../expression.js";
import type { Parameter, Signature } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { functionOf, type Rule, type Walker } from "../../toolkit/walk/walker.js";
import { functionKey, readConstruction } from "./calls.js";
import { addReceiver, declareThis, describe, hasAnnotation, hasModifier, isLocal, jvmNameIn } from "./names.js";
import { OPERATOR } from "./operators.js";
import { declareTypeParameters, erased, readType, receiverIn, typeIn } from "./types.js";

const isParameter = ({ type }: SyntaxNode): boolean => type === "parameter" || type === "class_parameter";

/** Java passes every argument unless overloads are made for it, and one more to a function that suspends. */
function signatureOf(node: SyntaxNode, parameters: Parameter[], returns: Expr): Signature {
  const defaults = parameters.filter(({ optional }) => optional).length;
  const all = parameters.length + Number(hasModifier(node, /suspend/));
  const skippable = hasAnnotation(node, "JvmOverloads") || hasModifier(node, /override|actual/) ? defaults : 0;
  const counts = Array.from({ length: skippable + 1 }, (_, passed) => all - skippable + passed);
  if (node.type === "primary_constructor" && defaults === all && counts[0] !== 0) counts.unshift(0);
  if (parameters.some(({ rest }) => rest)) return { parameters, returns, checked: counts[0] === parameters.length };
  return { parameters, returns, checked: true, foreignCounts: counts };
}

/** Puts them in scope as well. A function's modifiers and defaults stand beside its parameters, and a class's inside. */
function readParameters(list: SyntaxNode | undefined, walker: Walker): Parameter[] {
  let afterRest = false;
  return (list?.children ?? []).flatMap((node, at, all) => {
    if (!isParameter(node)) return [];
    const modifiers = all[at - 1]?.named ? all[at - 1] : node.child("modifiers");
    const initial = node.child("=") ? node.children.at(-1) : all[at + 1]?.type === "=" ? all[at + 2] : undefined;
    const [named, value, keywordOnly] = [node.child("identifier"), walker.read(typeIn(node)), afterRest];
    const isRest = modifiers?.children.some(({ text }) => text === "vararg") ?? false;
    walker.read(modifiers);
    walker.read(initial, value);
    walker.declare(named, isRest ? builtin("Array", value) : value);
    afterRest ||= isRest;
    return {
      name: named?.text ?? "",
      value,
      optional: initial !== undefined,
      rest: isRest ? "positional" : undefined,
      keywordOnly,
      nameable: true,
    };
  });
}

/** `(Int,List)`: the erased types, which tell overloads apart. */
function variantOf(node: SyntaxNode): string {
  const types = [receiverIn(node), ...(node.field("parameters")?.children.filter(isParameter).map(typeIn) ?? [])];
  return `(${types.map(erased).filter(Boolean).join(",")})`;
}

/** Reads what functions and properties have before their name, and says what it makes of them. */
export function readHeader(node: SyntaxNode, name: string, hasCode: boolean, header: Walker) {
  header.read(node.child("modifiers"));
  const typeParameters = declareTypeParameters(node, header);
  const receiver = readType(receiverIn(node), header);
  if (receiver) addReceiver(receiver, header);
  if (receiver) declareThis(receiver, name, header);
  const inInterface = header.type?.kind === "type";
  const abstract = inInterface ? !hasCode : hasModifier(node, /abstract/);
  const final = hasModifier(node, /final|private/) || !(inInterface || hasModifier(node, /open|abstract|override/));
  const owner = receiver && !header.type ? erased(receiverIn(node)) : undefined;
  const optional = inInterface && hasCode;
  const isStatic = hasModifier(node, /const|lateinit/) || /@[\w.:[\s]*Jvm(?:Static|Field)\b/.test(node.text);
  const needsInstance = /object/.test(node.parent?.parent?.type ?? "") && !isStatic;
  return { ...describe(node, name, header), typeParameters, receiver, owner, abstract, final, optional, needsInstance };
}

/** Gives the declared result, or else that of an expression body. */
export function readBody(body: SyntaxNode | undefined, declared: Expr | undefined, walker: Walker): Expr {
  const value = walker.inFunction(declared).read(body?.children.at(-1), declared);
  return declared ?? (body?.child("=") ? value : OUTSIDE);
}

const readFunction: Rule = (node, walker) => {
  const [name, body, header] = [node.field("name")?.text ?? "", node.field("body"), walker.inBlock()];
  const [local, key] = [isLocal(node, walker), functionKey(name)];
  const isMember = node.parent?.type === "class_body";
  if (local && !isMember) walker.announceFunction(key);
  const described = readHeader(node, name, body !== undefined, header);
  const parameters = readParameters(node.field("parameters"), header);
  const returns = readBody(body, readType(typeIn(node), header), header);
  // An override has the defaults of its base, and an `actual` those that are expected.
  const inheritsDefaults = hasModifier(node, /override|actual/);
  if (inheritsDefaults) for (const parameter of parameters) parameter.optional = true;
  const signature = { ...signatureOf(node, parameters, returns), explicitReceiver: Boolean(described.receiver) };
  if (local && !isMember) return walker.completeFunction(key, signature);
  if (local) return void walker.define({ ...described, kind: "field", value: functionOf(signature), signature });
  const jvmName = jvmNameIn(node.child("modifiers"), "");
  const index = walker.define({
    ...described,
    kind: walker.type ? "method" : "function",
    variant: variantOf(node),
    bodyStart: body?.start,
    value: described.receiver,
    foreignNames: jvmName ? [jvmName] : undefined,
    unspoken: hasModifier(node, /operator|override/) && OPERATOR.test(name),
    signature,
  });
  if (!walker.type || !hasModifier(node, /operator/)) return undefined;
  // Its class stands for the uses in files that do not name the class.
  walker.refer("reference", definition(index), walker.type);
  if (name === "invoke") walker.defineHidden(CALL_MEMBER, functionOf(signature));
  return undefined;
};

/** A primary or a secondary one. Gives its parameters. */
export function readConstructor(node: SyntaxNode, walker: Walker): Parameter[] {
  const { type, within = -1 } = walker;
  walker.read(node.child("modifiers"));
  const parameters = readParameters(node.field("parameters"), walker);
  const [body, chained] = [node.field("body"), node.child("constructor_delegation_call")];
  const signature = type?.conditional ? { parameters, returns: OUTSIDE } : signatureOf(node, parameters, OUTSIDE);
  const details = { variant: variantOf(node), bodyStart: body?.start, signature, constructs: true };
  if (type?.kind === "class") walker.define({ ...describe(node, type.name, walker), kind: "method", ...details });
  const base = type?.bases?.find((it) => it.op === "instance")?.type ?? UNKNOWN;
  if (chained) readConstruction(chained.child("this") ? definition(within) : base, chained, chained, walker);
  walker.read(body);
  return parameters;
}

export const FUNCTION_RULES: Record<string, Rule> = {
  function_declaration: readFunction,
  anonymous_function: readFunction,
  secondary_constructor: (node, walker) => void readConstructor(node, walker.inBlock()),
};

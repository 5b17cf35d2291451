import { builtin, call, type Expr, first, instance, member, OUTSIDE, UNKNOWN } from "../../expression.js";
import { arrayOf, awaited, isOpaque, itemOf, listOf, merged } from "./values.js";

/** @param subject The first argument. */
type Rule = (subject: Expr, args: readonly Expr[]) => Expr;

const same: Rule = (subject) => subject;

/** Built-in functions whose results the prelude cannot declare. */
const BUILT_INS = new Map<string, Rule>([
  ["Array.from", (subject, [, map]) => arrayOf(map ? call(map) : itemOf(subject))],
  ["Object.assign", (_, args) => merged(args.toReversed())],
  ["Object.create", (subject) => (isOpaque(subject) ? UNKNOWN : merged([subject]))],
  ["Object.freeze", same],
  ["Object.values", (subject) => arrayOf(itemOf(subject))],
  ["Object.entries", (subject) => arrayOf(listOf([OUTSIDE, itemOf(subject)]))],
  ["Promise.all", (subject) => builtin("Promise", allAwaited(subject))],
  ["Proxy", same],
  ["Set", (subject) => builtin("Set", itemOf(subject))],
  ["structuredClone", same],
]);

/** The functions through which React and Angular hand a project its own objects. Their packages are never read. */
const FRAMEWORKS = new Map<string, (subject: Expr, type: Expr | undefined) => Expr>([
  ["inject", (token, type) => type ?? (token.op === "name" ? instance(token) : UNKNOWN)],
  ["createContext", (initial, type) => holding("<context>", type ?? initial)],
  ["useContext", (context) => member(context, "<context>")],
  ["useMemo", (create, type) => type ?? call(create)],
  ["useRef", (initial, type) => holding("current", type ?? initial)],
  ["useState", (initial, type) => holding("0", type ?? (initial.op === "function" ? call(initial) : initial))],
]);

/** What a call returns, where the callee's name says more than its declaration can. */
export function knownResult({
  callee,
  arguments: args,
  typeArguments,
}: Extract<Expr, { op: "call" }>): Expr | undefined {
  if (callee.op !== "name" && callee.op !== "member") return undefined;
  const declared = (): Expr => call(callee, args, typeArguments);
  if (callee.op === "member" && callee.name === "bind") return first(declared(), callee.of);
  const owner = callee.op === "name" ? "" : callee.of.op === "name" ? `${callee.of.name}.` : undefined;
  if (owner === undefined) return undefined;
  const subject = args.positional[0] ?? UNKNOWN;
  const framework = owner === "" || owner === "React." ? FRAMEWORKS.get(callee.name) : undefined;
  if (framework) return first(declared(), framework(subject, typeArguments?.[0]));
  return typeArguments ? undefined : BUILT_INS.get(owner + callee.name)?.(subject, args.positional);
}

function holding(name: string, value: Expr): Expr {
  return { op: "record", fields: new Map([[name, value]]) };
}

function allAwaited(list: Expr): Expr {
  return list.op === "record" ? listOf([...list.fields.values()].map(awaited)) : arrayOf(awaited(itemOf(list)));
}

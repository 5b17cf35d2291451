import type { RouteFact } from "../../routing.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { literalText } from "../extract/syntax.js";
import { argumentsOf, calledName, entriesOf, textsIn } from "./syntax.js";

/** Each action's name, method and path, where `*` stands for the parameter of one item. */
const ACTIONS = [
  ["index", "GET", ""],
  ["create", "GET", "create"],
  ["store", "POST", ""],
  ["show", "GET", "*"],
  ["edit", "GET", "*/edit"],
  ["update", "PUT", "*"],
  ["update", "PATCH", "*"],
  ["destroy", "DELETE", "*"],
] as const;

/** The methods that Laravel calls on a controller which a route names only by its class. */
export const ACTION_METHODS = /^(?:index|create|store|show|edit|update|destroy|__invoke)$/;

/** Only a parameter's name depends on it, so the regular plurals will do. */
function singular(word: string): string {
  return word.replace(/ies$/, "y").replace(/(?<=ss|x|ch|sh|tus)es$|(?<![su])s$/, "");
}

/**
 * The path and actions of `Route::resource('photos.comments', …)`.
 * @param kind `resource`, `apiResource`, `singleton` or `apiSingleton`.
 * @param chain The calls that may narrow it, such as `only`.
 */
export function resourceRoutes(
  kind: string,
  name: string,
  options: SyntaxNode | undefined,
  chain: readonly SyntaxNode[],
): { path: string; members: NonNullable<RouteFact["members"]> } {
  const given = (key: string): (SyntaxNode | undefined)[] => [
    entriesOf(options).get(key),
    ...chain.filter((call) => calledName(call) === key).flatMap(argumentsOf),
  ];
  const has = (method: string): boolean => chain.some((call) => calledName(call) === method);
  const renamed = new Map(given("parameters").flatMap((node) => [...entriesOf(node)]));
  const parameter = (part: string): string =>
    `{${literalText(renamed.get(part)) ?? singular(part).replaceAll("-", "_")}}`;
  const prefix = name.slice(0, name.lastIndexOf("/") + 1);
  const parents = name.slice(prefix.length).split(".");
  const own = parents.pop() ?? "";
  const nested = [...parents.flatMap((parent) => [parent, parameter(parent)]), own].join("/");
  const isSingleton = /singleton/i.test(kind);
  const [only, except] = [textsIn(given("only")), textsIn(given("except"))];
  if (kind.startsWith("api")) except.push("create", "edit");
  if (isSingleton) except.push("index");
  if (isSingleton && !has("creatable")) except.push("create", "store", ...(has("destroyable") ? [] : ["destroy"]));
  const kept = ACTIONS.filter(([action]) => (only.length === 0 || only.includes(action)) && !except.includes(action));
  const members = kept.map(([action, method, rest]) => {
    const start = has("shallow") && rest.startsWith("*") ? own : nested;
    return { name: action, method, path: `${start}/${rest.replace("*", isSingleton ? "" : parameter(own))}` };
  });
  return { path: prefix, members };
}

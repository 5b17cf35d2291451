import { type Expr, lastName } from "../../languages/expression.js";
import type { RouteFact } from "../../languages/routing.js";
import type { SourceFile } from "../../source/source-file.js";
import type { MiddlewareReader } from "./middleware.js";

/** The fact with the reading that its types bear out, or undefined when it leads to a router. */
export function withReading(fact: RouteFact, file: SourceFile, reader: MiddlewareReader): RouteFact | undefined {
  if (!fact.readings) return fact;
  const { options, takes, gives } = fact.readings;
  const isHandler = (value: Expr | undefined): boolean => {
    const entity = value && reader.entityOf(value, file);
    if (!entity) return false;
    const { signature, value: held } = entity.definition;
    const isOfType = (type: Expr | undefined, pattern: RegExp): boolean =>
      pattern.test((type && lastName(type, [])) ?? "");
    if (!signature) return entity.isType ? gives.test(entity.name) : isOfType(held, gives);
    if (value.op === "call") return signature.returns.op === "function" || isOfType(signature.returns, gives);
    return signature.parameters.some((parameter) => isOfType(parameter.value, takes));
  };
  const chosen = options.find(({ certain, handler }) => certain || isHandler(handler)) ?? options.at(-1);
  if (options.some(({ handler, mounted }) => mounted && reader.isRouter(handler, file))) return undefined;
  return { ...fact, handler: chosen?.handler, middleware: chosen?.middleware };
}

import { type Expr, lastName } from "../../expression.js";
import type { Facts } from "../../facts.js";

const HANDLER_METHODS = ["Handle", "HandleAsync"];

export const MEDIATR = {
  senders: ["Send", "Publish", "CreateStream", "SendAsync", "PublishAsync", "AddDomainEvent", "RaiseDomainEvent"],
  handlerWords: HANDLER_METHODS,
};

/**
 * Notes the message of each `Handle` whose class is a handler of its first parameter's type. That covers
 * `IRequestHandler<T, R>` and `INotificationHandler<T>`, and a project's own `ICommandHandler<T>` over them.
 */
export function markHandlers({ definitions }: Facts): void {
  const nameOf = (type: Expr | undefined): string | undefined => type && lastName(type, definitions);
  for (const method of definitions) {
    const message = HANDLER_METHODS.includes(method.name) ? method.signature?.parameters[0]?.value : undefined;
    if (message?.op !== "instance") continue;
    const isItsHandler = (base: Expr): boolean =>
      base.op === "instance" &&
      /Handler/.test(nameOf(base) ?? "") &&
      nameOf(base.typeArguments?.[0]) === nameOf(message);
    if (definitions[method.parent ?? -1]?.bases?.some(isItsHandler)) method.handles = [message];
  }
}

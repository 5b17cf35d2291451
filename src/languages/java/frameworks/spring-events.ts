import { type Expr, instance, name } from "../../expression.js";
import type { Definition, Facts } from "../../facts.js";

const LISTENER_ANNOTATIONS = ["EventListener", "TransactionalEventListener", "ApplicationModuleListener"];
const LISTENER_METHOD = "onApplicationEvent";
const ANNOTATION = new RegExp(`@(?:[\\w.]+\\.)?(?:${LISTENER_ANNOTATIONS.join("|")})\\b(?:\\(([^)]*)\\))?`);

export const SPRING_EVENTS = {
  senders: ["publishEvent", "multicastEvent", "registerEvent", "andEvent"],
  handlerWords: [...LISTENER_ANNOTATIONS, LISTENER_METHOD],
};

/** Notes the events of each listener: those that its annotation lists, or else its parameter. */
export function markListeners(text: string, { definitions }: Facts): void {
  if (!SPRING_EVENTS.handlerWords.some((word) => text.includes(word))) return;
  for (const method of definitions) if (method.kind === "method") method.handles = eventsOf(method, text);
}

function eventsOf(method: Definition, text: string): Expr[] | undefined {
  const annotation = ANNOTATION.exec(text.slice(method.start, method.bodyStart ?? method.end));
  if (!annotation && method.name !== LISTENER_METHOD) return undefined;
  const listed = [...(annotation?.[1] ?? "").matchAll(/([\w$]+)(?:\.|::)class\b/g)];
  if (listed.length > 0) return listed.map(([, type = ""]) => instance(name(type, method.parent)));
  return method.signature?.parameters.slice(0, 1).map(({ value }) => value);
}

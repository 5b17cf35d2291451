import { definition, type Expr, instance, lastName, member, OUTSIDE, UNKNOWN } from "../../expression.js";
import type { Definition, Facts } from "../../facts.js";
import type { Platform } from "../../frontend.js";
import type { FileReading } from "../../toolkit/routes/file-reading.js";
import { setOf } from "../../toolkit/words.js";
import { attributesOf, type ClassReading, calledName, classNamedBy, returnedBy } from "./syntax.js";

/** Laravel's jobs and events, and Symfony's messages and events. */
export const MESSAGES: NonNullable<Platform["messages"]> = {
  senders: ["dispatch", "dispatchSync", "dispatch_sync", "event"],
  handlerWords: ["handle", "AsMessageHandler", "AsEventListener"],
};

/** All that Laravel's bases of controllers bring, so that any other member is certainly the repository's. */
const CONTROLLER_BASES = new Map([
  ["Illuminate.Routing.Controller", "$middleware middleware getMiddleware callAction"],
  [
    "Illuminate.Foundation.Auth.Access.AuthorizesRequests",
    `authorize authorizeForUser authorizeResource parseAbilityAndArguments normalizeGuessedAbilityName
     resourceAbilityMap resourceMethodsWithoutModels`,
  ],
  ["Illuminate.Foundation.Validation.ValidatesRequests", "validate validateWith validateWithBag getValidationFactory"],
  ["Illuminate.Foundation.Bus.DispatchesJobs", "dispatch dispatchSync dispatchNow"],
]);

function addField(facts: Facts, name: string, details: Partial<Definition>): number {
  const start = facts.definitions[details.parent ?? -1]?.start ?? 0;
  return facts.definitions.push({ name, kind: "field", start, end: start, ...details }) - 1;
}

/** Gives a method's class a member whose use runs that method. */
export function addMagicMember(facts: Facts, method: number, name: string, value: Expr): void {
  addField(facts, name, { parent: facts.definitions[method]?.parent, value, runs: method });
}

/** Puts the known members of a library's base in its place. */
export function closeControllerBases({ index }: ClassReading, { facts }: FileReading): void {
  const bases = facts.definitions[index]?.bases ?? [];
  for (const [position, base] of bases.entries()) {
    const type = base.op === "instance" ? base.type : base;
    const name = type.op === "member" && type.of.op === "module" ? `${type.of.specifier}.${type.name}` : "";
    const members = CONTROLLER_BASES.get(name);
    if (members === undefined) continue;
    const parent = addField(facts, `<${name}>`, {});
    for (const known of setOf(members)) addField(facts, known, { parent, value: UNKNOWN });
    bases[position] = definition(parent);
  }
}

/** A facade passes every call on to the class that it stands for, also those that its doc comment lists. */
export function readFacade({ index, methods }: ClassReading, reading: FileReading): void {
  const accessor = methods.find(({ name }) => name === "getFacadeAccessor");
  const service = accessor && classNamedBy(returnedBy(accessor.node)[0], reading);
  if (accessor) reading.describe(index, { open: true });
  if (!service) return;
  const { definitions } = reading.facts;
  definitions[index]?.bases?.push(instance(service));
  for (const listed of definitions.filter(({ parent, kind }) => parent === index && kind === "field"))
    listed.value = member(instance(service), listed.name);
}

/** A job handles itself. A listener handles what its first parameter takes. */
export function readHandlers({ node, index: type, methods }: ClassReading, reading: FileReading): void {
  const { namespace = "", bases = [] } = reading.facts.definitions[type] ?? {};
  const isMarked = (it: ClassReading["node"]): boolean =>
    attributesOf(it).some((attribute) => /^As(?:MessageHandler|EventListener)$/.test(calledName(attribute)));
  const isListener = /\bListeners\b/.test(namespace);
  const isQueued = bases.some((base) => /^(?:Dispatchable|Queueable|ShouldQueue)$/.test(lastName(base, []) ?? ""));
  for (const { node: method, name, index } of methods) {
    const message = reading.facts.definitions[index]?.signature?.parameters[0]?.value;
    if (isMarked(method) || (name === "__invoke" && isMarked(node)) || (name === "handle" && isListener))
      reading.describe(index, { handles: [message ?? UNKNOWN] });
    else if (name === "handle" && (isQueued || /\bJobs\b/.test(namespace))) {
      reading.describe(index, { handles: [instance(definition(type))] });
      for (const sender of setOf("dispatch dispatchSync dispatchIf dispatchUnless dispatchAfterResponse"))
        addMagicMember(reading.facts, index, sender, OUTSIDE);
    }
  }
}

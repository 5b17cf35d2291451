import { builtin, definition, type Expr, instance, UNKNOWN } from "../../expression.js";
import type { FileReading } from "../../toolkit/routes/file-reading.js";
import { returning } from "../../toolkit/walk/walker.js";
import { addMagicMember } from "./magic-members.js";
import {
  argumentsOf,
  attributesOf,
  type ClassReading,
  calledName,
  chainOf,
  classNamedBy,
  returnedBy,
} from "./syntax.js";

const RELATION = /(?:^|\\)(?:(?:has|morph)(?:One|Many)(?:Through)?|(?:belongs|morph)To(?:Many)?|morphedByMany)$/i;

/** The names that a model answers to in place of its methods: relations, scopes and accessors. */
export function readModel({ index: model, methods }: ClassReading, reading: FileReading): void {
  const query = builtin("Builder", { op: "self", declared: instance(definition(model)) });
  for (const { node, name, index } of methods) {
    const add = (alias: string, value: Expr): void => addMagicMember(reading.facts, index, alias, value);
    const signature = reading.facts.definitions[index]?.signature;
    const declared = node.field("return_type")?.text ?? "";
    const made = returnedBy(node)
      .flatMap(chainOf)
      .find((call) => call.field("object") && RELATION.test(calledName(call)));
    const [, scope] = /^scope([A-Z]\w*)$/.exec(name) ?? [];
    const [, access, attribute] = /^([gs])et(\w+)Attribute$/.exec(name) ?? [];
    if (signature && (made || RELATION.test(declared))) {
      const related = classNamedBy(argumentsOf(made)[0], reading);
      const one = related ? instance(related) : UNKNOWN;
      if (related) signature.returns = builtin("Builder", one);
      add(`$${name}`, /Many/.test(made ? calledName(made) : declared) ? builtin("Collection", one) : one);
    } else if (scope) add(scope.charAt(0).toLowerCase() + scope.slice(1), returning(query));
    else if (attribute) add(propertyOf(attribute), access === "g" ? (signature?.returns ?? UNKNOWN) : UNKNOWN);
    else if (/(?:^|\\)Attribute$/.test(declared)) add(propertyOf(name), UNKNOWN);
    else if (signature && attributesOf(node).some((it) => calledName(it) === "Scope")) {
      // Laravel passes the query, which its callers leave out.
      Object.assign(signature, { parameters: signature.parameters.slice(1), returns: query });
    }
  }
}

/** `$full_name` for `FullName`. */
function propertyOf(name: string): string {
  return `$${name.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase()}`;
}

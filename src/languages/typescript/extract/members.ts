import { type Expr, UNKNOWN } from "../../expression.js";
import type { Definition } from "../../facts.js";
import { anyOf, functionOf } from "../values/values.js";
import type { Extractor } from "./extractor.js";
import type { Receiver } from "./place.js";

/** Takes the members of a class or type. Gives the member's index when it becomes a definition. */
export type MemberSink = (member: Definition) => number | undefined;

export function definitionsUnder(x: Extractor, parent: number): MemberSink {
  return (member) => {
    member.parent = parent;
    return x.define(member);
  };
}

/** For a local or anonymous type, whose members are no symbols. */
export function fieldsOf(fields: Map<string, Expr>): MemberSink {
  return ({ name, value, signature }) => {
    const held = value ?? (signature ? functionOf(signature) : UNKNOWN);
    const overload = fields.get(name);
    fields.set(name, overload ? anyOf([overload, held]) : held);
    return undefined;
  };
}

/** What tells a method from its namesakes, and what reading a getter gives. */
export function accessorParts(kind: string, returns: Expr): Pick<Definition, "variant" | "value"> {
  if (kind === "get") return { variant: "(get)", value: returns };
  return kind === "set" ? { variant: "(set)" } : {};
}

/** JavaScript declares a field by assigning to it. */
export function addAssignedFields(
  { assigned }: Receiver,
  isDeclared: (name: string) => boolean,
  sink: MemberSink,
): void {
  for (const [name, field] of assigned ?? []) if (!isDeclared(name)) sink({ name, kind: "field", ...field });
}

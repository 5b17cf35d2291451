import type { Expr } from "../../languages/expression.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import { mapOptions, namedIn, type Value } from "./value.js";

/*
 * The languages of a family may know one definition by different names. What is a property in one is a getter and a
 * setter in another.
 */

/** Whether a definition that was found under the expression's name is known by it in this file's language. */
export function answersTo(entity: Entity, expr: Extract<Expr, { op: "name" | "member" }>, from: SourceFile): boolean {
  const { foreignNames, signature } = entity.definition;
  const isMethod = !entity.isType && signature !== undefined;
  if (!foreignNames) return !(isMethod && expr.access);
  const isListed = foreignNames.includes(expr.name);
  const isOwnName = entity.name === expr.name;
  if (entity.file.language === from.language) return (isOwnName || !isListed) && !(isMethod && expr.access);
  if (!isMethod || !isListed) return isListed;
  if (expr.access) return signature.parameters.length === (expr.access === "write" ? 1 : 0);
  // A language with properties calls an accessor only by its own name.
  return isOwnName || !(expr.receivers ?? expr.extension);
}

/** Whether another language asks a class for a member that only an instance has: the object's, or the companion's. */
export function lacksInstance({ definition, file, parent }: Entity, owner: () => Value, from: SourceFile): boolean {
  if (!definition.needsInstance || file.language === from.language) return false;
  const isCompanion = (type: Entity): boolean => type === parent && type.parent?.definition.companion === type.index;
  return namedIn(owner()).some(({ entity }) => entity.isType && !isCompanion(entity));
}

/** Marks the getters among what a property's name led to. */
export function asProperties(found: Value): Value {
  return mapOptions(found, (option) =>
    option.is === "named" && option.entity.isCallable ? { ...option, asProperty: true } : option,
  );
}

/** Whether it is a property, which a call from this file only reads. */
export function isCalledAsGetter({ definition, file }: Entity, from: SourceFile): boolean {
  return definition.foreignNames !== undefined && !definition.signature && file.language !== from.language;
}

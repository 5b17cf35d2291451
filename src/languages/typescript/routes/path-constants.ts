import type * as t from "@babel/types";
import { type Expr, OUTSIDE } from "../../expression.js";
import type { Scope } from "../../toolkit/walk/scope.js";
import { keyName, stringOf } from "../syntax/nodes.js";

// The resolver keeps nothing of a string, so those that may be paths are noted here.

const VALUE = "value";

/** `{ users: "/users" }`. */
export function notePathFields(node: t.ObjectExpression, record: Expr): void {
  for (const property of node.properties) {
    if (property.type !== "ObjectProperty" || record.op !== "record") continue;
    const text = stringOf(property.value);
    const key = text?.startsWith("/") ? keyName(property.key, property.computed) : undefined;
    if (text !== undefined && key !== undefined)
      record.paths = (record.paths ?? new Map<string, string>()).set(key, text);
  }
}

/** `const prefix = "api"` inside a function. */
export function noteLocalText({ id, init }: t.VariableDeclarator, scope: Scope): void {
  const text = stringOf(init);
  if (text === undefined || id.type !== "Identifier") return;
  scope.declare(textKey(id.name), { op: "record", fields: new Map(), paths: new Map([[VALUE, text]]) });
}

export function localText(name: string, scope: Scope): string | undefined {
  const noted = scope.find(name) === OUTSIDE ? scope.find(textKey(name)) : undefined;
  return noted?.op === "record" ? noted.paths?.get(VALUE) : undefined;
}

function textKey(name: string): string {
  return `text ${name}`;
}

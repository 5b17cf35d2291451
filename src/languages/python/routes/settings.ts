import { member, moduleOf } from "../../expression.js";
import type { MiddlewareFact } from "../../routing.js";
import { addRouting } from "../../toolkit/routes/routing-facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { PythonFile } from "../extract/file.js";
import { finalName, positionalArguments, stringValue } from "../extract/syntax.js";
import { DJANGO, POLICIES, URL_TABLE } from "../frameworks/django.js";
import { receiverOf, targetOf } from "./route-syntax.js";

const MIDDLEWARE = /^MIDDLEWARE(?:_CLASSES)?$/;

/** Reads Django's root table, its middleware, and the default policies of Django REST Framework. */
export function readSettings(file: PythonFile): void {
  const { routeSyntax: syntax, facts } = file;
  const seen = new Set<SyntaxNode>();
  const use = (router: string, list: SyntaxNode | undefined): void => {
    // In `MIDDLEWARE = [first] + MIDDLEWARE` the earlier items have been read already.
    const items = syntax.itemsOf(list).filter((item) => !seen.has(item));
    for (const item of items) seen.add(item);
    const middleware = items.flatMap((item) => namedBy(item, file));
    if (list) addRouting(facts, { kind: "use", offset: list.start, router, middleware });
  };
  for (const assignment of syntax.assignments) {
    const [setting, value] = [targetOf(assignment), assignment.field("right")];
    const root = setting === "ROOT_URLCONF" && stringValue(value);
    if (root)
      addRouting(facts, {
        kind: "mount",
        offset: assignment.start,
        router: DJANGO,
        child: member(moduleOf(root), URL_TABLE),
      });
    if (MIDDLEWARE.test(setting)) use(DJANGO, value);
    if (!setting.startsWith("REST_FRAMEWORK")) continue;
    for (const policy of POLICIES) {
      const key = `DEFAULT_${policy.toUpperCase()}`;
      const pair = value?.childrenOfType("pair").find((it) => stringValue(it.field("key")) === key);
      use(policy, setting.includes(key) ? value : pair?.field("value"));
    }
  }
  for (const call of syntax.calls) {
    const adds = /^(?:append|extend|insert)$/.test(finalName(call)) && MIDDLEWARE.test(finalName(receiverOf(call)));
    if (adds) use(DJANGO, positionalArguments(call).at(-1));
  }
}

/** `"desk.middleware.Audit"` is a use of that class. */
function namedBy(item: SyntaxNode, file: PythonFile): MiddlewareFact[] {
  const [name, module, last] = /^([\w.]+)\.(\w+)$/.exec(stringValue(item) ?? "") ?? [];
  if (!name || !module || !last) return [];
  const value = member(moduleOf(module), last);
  file.refer("reference", value, item.start + item.text.lastIndexOf(last));
  return [{ name, value, start: item.start, end: item.end }];
}

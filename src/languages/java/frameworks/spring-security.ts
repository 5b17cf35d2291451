import type { MiddlewareFact, PathText } from "../../routing.js";
import { argumentText } from "../../toolkit/routes/file-reading.js";
import { addUse } from "../../toolkit/routes/routing-facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { type ConfigurationMethod, calledName, nextCall } from "./configuration.js";
import { SERVLETS, STAGES, securedPaths } from "./filters.js";

const MATCHER = /^(?:(?:request|ant|mvc|path)Matchers|any(?:Request|Exchange))$/;

const DECISION = /^(?:permitAll|denyAll|authenticated|fullyAuthenticated|anonymous|rememberMe|access|has[A-Z]\w+)$/;

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "ANY"];

const EVERY_PATH: PathText[] = [["/**"]];

interface AccessRule {
  method: string | undefined;
  paths: PathText[];
  decision: MiddlewareFact;
}

/** `requestMatchers("/admin/**").hasRole("ADMIN")` wraps the routes that it fits and no earlier rule does. */
export function readAccessRules(configuration: ConfigurationMethod): void {
  const rules = configuration.callsOf(MATCHER).flatMap((matcher) => ruleOf(matcher, configuration) ?? []);
  for (const method of METHODS) {
    const except: PathText[] = [];
    for (const { paths, decision } of rules.filter((rule) => (rule.method ?? method) === method)) {
      const scope = { only: paths, except: [...except], methods: [method], stage: STAGES.accessRule };
      addUse(configuration.reading.facts, SERVLETS, { ...scope, offset: decision.start, middleware: [decision] });
      except.push(...paths);
    }
  }
}

function ruleOf(matcher: SyntaxNode, configuration: ConfigurationMethod): AccessRule | undefined {
  const call = nextCall(matcher);
  if (!call || !DECISION.test(calledName(call))) return undefined;
  const items = configuration.itemsOf([matcher]);
  const patterns = items.filter((item) => !methodIn(item));
  const paths = patterns.length > 0 ? configuration.patternsIn(patterns) : (securedPaths(configuration) ?? EVERY_PATH);
  const [start, end] = [(call.field("name") ?? call).start, call.end];
  const decision = { name: calledName(call), arguments: argumentText(call.field("arguments")), start, end };
  return { method: items.map(methodIn).find(Boolean), paths, decision };
}

function methodIn({ text }: SyntaxNode): string | undefined {
  const word = text.replace(/^HttpMethod\.|\.name\(\)$|"/g, "");
  return METHODS.includes(word) ? word : undefined;
}

import type { MiddlewareFact, PathText } from "../../routing.js";
import { argumentText } from "../../toolkit/routes/file-reading.js";
import { addUse } from "../../toolkit/routes/routing-facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { argumentsOf, type ConfigurationMethod, calledName, nextCall } from "./configuration.js";
import { SERVLETS, STAGES, securedPaths } from "./filters.js";

const MATCHER = /^(?:(?:request|ant|mvc|path)Matchers|any(?:Request|Exchange)|authorize)$/;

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

/** Kotlin's configuration writes the decision as a last argument: `authorize("/admin/**", hasRole("ADMIN"))`. */
function ruleOf(matcher: SyntaxNode, configuration: ConfigurationMethod): AccessRule | undefined {
  const call = calledName(matcher) === "authorize" ? argumentsOf(matcher).at(-1) : nextCall(matcher);
  const name = calledName(call) || (call?.text ?? "");
  if (!call || !DECISION.test(name)) return undefined;
  const items = configuration.itemsOf([matcher]).filter((item) => item !== call && !MATCHER.test(item.text));
  const patterns = items.filter((item) => !methodIn(item));
  const paths = patterns.length > 0 ? configuration.patternsIn(patterns) : (securedPaths(configuration) ?? EVERY_PATH);
  const [start, end] = [(call.field("name") ?? call).start, call.end];
  const decision = { name, arguments: argumentText(call.field("arguments")), start, end };
  return { method: items.map(methodIn).find(Boolean), paths, decision };
}

function methodIn({ text }: SyntaxNode): string | undefined {
  const word = text.replace(/^HttpMethod\.|\.name\(\)$|"/g, "");
  return METHODS.includes(word) ? word : undefined;
}

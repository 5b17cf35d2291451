import { definition } from "../../expression.js";
import type { PathText } from "../../routing.js";
import type { FileReading } from "../../toolkit/routes/file-reading.js";
import { addRouting, addUse } from "../../toolkit/routes/routing-facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { annotationName, annotationsOf } from "../extract/modifiers.js";
import { annotated, middlewareOn, pathOf, valuesOf } from "./annotations.js";
import { argumentsOf, type ConfigurationMethod, calledName, nextCall } from "./configuration.js";
import { JAKARTA, SPRING } from "./controllers.js";

/** A request passes these in order, wherever each is set up. */
export const STAGES = { filter: 0, accessRule: 1, interceptor: 2 };

const SERVLET_FILTER = /\b(?:Filter|HttpFilter|WebFilter|OncePerRequestFilter|GenericFilterBean)\b/;

const RESOURCE_FILTER = /\bContainer(?:Request|Response)Filter\b/;

const BEAN = /^(?:Component|Service|Configuration|Named|WebFilter)$/;

// Any other annotation on a resource filter is taken for a name binding.
const BINDS_NOTHING = /^(?:Provider|Priority|PreMatching|Order|Dependent|Configuration|Conditional\w*|\w+Profile)$/;

/** What the servlet container runs stands before both frameworks. */
export const SERVLETS = [SPRING, JAKARTA];

/** A filter that its annotations register, and Jakarta REST's `@ApplicationPath`. */
export function readFilterClass(type: SyntaxNode, index: number, reading: FileReading): void {
  const [offset, named] = [type.start, type.field("name") ?? type];
  const [root] = valuesOf(annotated(type, "ApplicationPath"), "value");
  if (root) addRouting(reading.facts, { kind: "prefix", router: JAKARTA, prefix: pathOf(root, reading), offset });
  const bases = [type.field("superclass"), type.field("interfaces")]
    .map((list) => list?.text.replace(/<.*>/, ""))
    .join();
  const middleware = [{ name: named.text, value: definition(index), start: named.start, end: named.end }];
  const isBean = annotationsOf(type).some((annotation) => BEAN.test(annotationName(annotation)));
  const webFilter = annotated(type, "WebFilter");
  if (RESOURCE_FILTER.test(bases) && (isBean || annotated(type, "Provider"))) {
    const markedWith = middlewareOn(type, reading).flatMap(({ name }) => (BINDS_NOTHING.test(name) ? [] : name));
    addUse(reading.facts, [JAKARTA], { offset, middleware, markedWith, stage: STAGES.interceptor });
  } else if (webFilter || (isBean && SERVLET_FILTER.test(bases))) {
    const patterns = valuesOf(webFilter, "value", "urlPatterns").map((value) => pathOf(value, reading));
    addUse(reading.facts, SERVLETS, { offset, middleware, only: servletPatterns(patterns) });
  }
}

/** Filters and interceptors that a method registers. */
export function readRegistrations(method: ConfigurationMethod): void {
  const { reading } = method;
  const patternsOf = (calls: SyntaxNode[]): PathText[] => method.patternsIn(method.itemsOf(calls));
  const isDisabled = method.callsOf(/^setEnabled$/).some((call) => argumentsOf(call)[0]?.text === "false");
  for (const call of method.callsOf(
    /^(?:addInterceptor|addWebRequestInterceptor|setFilter|FilterRegistrationBean|addFilter(?:Before|After|At)?)$/,
  )) {
    const [added] = argumentsOf(call);
    if (!added || isDisabled) continue;
    const use = { offset: added.start, middleware: [method.middlewareOf(added)] };
    if (!calledName(call).endsWith("Interceptor")) {
      const limits = method.callsOf(/^(?:(?:add|set)UrlPatterns)$/);
      const only = limits.length > 0 ? servletPatterns(patternsOf(limits)) : securedPaths(method);
      addUse(reading.facts, SERVLETS, { ...use, only });
    } else if (/\bInterceptorRegistry\b/.test(method.node.text)) {
      const settings = settingsOf(call, method);
      const named = (name: string): SyntaxNode[] => settings.filter((setting) => calledName(setting) === name);
      const only = named("addPathPatterns").length > 0 ? patternsOf(named("addPathPatterns")) : undefined;
      const except = patternsOf(named("excludePathPatterns"));
      addUse(reading.facts, [SPRING], { ...use, only, except, stage: STAGES.interceptor });
    }
  }
}

/** The paths that a chain of Spring Security is limited to, if any. */
export function securedPaths(method: ConfigurationMethod): PathText[] | undefined {
  const limits = method.callsOf(/^(?:securityMatcher|antMatcher)$/).filter((call) => !call.closest(isArguments));
  return limits.length > 0 ? method.patternsIn(method.itemsOf(limits)) : undefined;
}

function isArguments({ type }: SyntaxNode): boolean {
  return type === "argument_list";
}

/** The calls chained to a registration, and those on the variable that holds it. */
function settingsOf(call: SyntaxNode, method: ConfigurationMethod): SyntaxNode[] {
  const variable = call.closest(({ type }) => type === "variable_declarator")?.field("name")?.text;
  const settings = new Set([
    call,
    ...method.calls.filter((other) => variable && other.field("object")?.text === variable),
  ]);
  for (const setting of settings) settings.add(nextCall(setting) ?? setting);
  return [...settings];
}

/** In a servlet's pattern, a final `/*` stands for any number of segments. */
function servletPatterns(patterns: PathText[]): PathText[] | undefined {
  const widen = (part: PathText[number]) => (typeof part === "string" ? part.replace(/(^|\/)\*$/, "/**") : part);
  return patterns.length > 0 ? patterns.map((pattern) => pattern.map(widen)) : undefined;
}

import { remember } from "../../../model/collections.js";
import type { MiddlewareFact, PathText } from "../../routing.js";
import { argumentText, type FileReading } from "../../toolkit/routes/file-reading.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { annotationName, annotationsOf, membersOf } from "../extract/modifiers.js";
import { lastPart } from "../extract/types.js";

/** Annotations that make or describe a route or a bean, and run nothing around it. */
const DESCRIBES = new RegExp(
  `^(?:${[
    "(?:Get|Post|Put|Patch|Delete|Request)Mapping|(?:Rest)?Controller|Response(?:Body|Status)|Component|Service|SpringBootApplication",
    "GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|Path|Produces|Consumes|Singleton|Named|\\w+Scoped",
    "Override|Deprecated|Suppress(?:Warnings)?|OptIn|Throws|Jvm\\w+|Generated|Nullable|Non[Nn]ull",
    "Slf4j|Log\\w*4j2?|\\w+ArgsConstructor|Getter|Setter|Data|SneakyThrows",
    "Api|(?:Api)?Operation|(?:Api|API)Responses?|ApiImplicitParams?|Tags?|Parameters?|Hidden|SecurityRequirements?",
  ].join("|")})$`,
);

// Spring fills `${api.base}` in from its configuration.
const PROPERTY = /\\?\$\{([^{}:]+)(?::[^{}]*)?\}/;

const fields = new WeakMap<SyntaxNode, Map<string | undefined, SyntaxNode>>();

export function annotated(declaration: SyntaxNode, name: string): SyntaxNode | undefined {
  return annotationsOf(declaration).find((annotation) => annotationName(annotation) === name);
}

/** What an annotation gives for these elements, whether as one value or as an array. */
export function valuesOf(annotation: SyntaxNode | undefined, ...elements: string[]): SyntaxNode[] {
  return (annotation?.field("arguments")?.namedChildren ?? []).flatMap((argument) => {
    const key = argument.field("key");
    const value = key ? argument.field("value") : argument;
    if (!value || !elements.includes(key?.text ?? "value")) return [];
    return value.type.endsWith("array_initializer") ? value.namedChildren : [value];
  });
}

export function middlewareOn(declaration: SyntaxNode, reading: FileReading): MiddlewareFact[] {
  return annotationsOf(declaration).flatMap((annotation) => {
    const [name, named] = [annotationName(annotation), annotation.field("name")];
    if (!named || DESCRIBES.test(name)) return [];
    const { start, end } = annotation;
    const value = reading.targetOf(lastPart(named));
    return [{ name, arguments: argumentText(annotation.field("arguments")), value, start, end }];
  });
}

/** What a string holds, or a piece of one with templates. */
export function literalIn({ type, text }: SyntaxNode): string | undefined {
  return type === "string_literal" ? text.slice(1, -1) : type === "string_content" ? text : undefined;
}

/** Whether its text is that of its parts, joined. */
export function isJoined({ type }: SyntaxNode): boolean {
  return type === "binary_expression" || type === "string_template";
}

export function pathOf(value: SyntaxNode, reading: FileReading): PathText {
  const parts = literalIn(value)?.split(PROPERTY);
  if (parts) return parts.map((part, position) => (position % 2 === 0 ? part : { written: part }));
  if (isJoined(value) || value.type === "parenthesized_expression")
    return value.namedChildren.flatMap((part) => pathOf(part, reading));
  return [{ written: value.text, value: reading.targetOf(lastPart(value)) }];
}

/** The declarators of a class's fields, by name. */
export function fieldsOf(type: SyntaxNode): ReadonlyMap<string | undefined, SyntaxNode> {
  return remember(fields, type, () => {
    const declarators = membersOf(type).flatMap((member) => member.fields("declarator"));
    return new Map(declarators.map((declarator) => [declarator.field("name")?.text, declarator]));
  });
}

import type { MiddlewareFact, PathText } from "../../routing.js";
import { argumentText, type FileReading } from "../../toolkit/routes/file-reading.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { membersOf } from "../extract/modifiers.js";
import { lastPart, nameIn } from "../extract/types.js";
import { fieldsOf, pathOf } from "./annotations.js";

const LIST_FACTORY = /^(?:of|asList|singletonList|antMatcher|AntPathRequestMatcher)$/;

const MAX_INDIRECTION = 4;

export function calledName(call: SyntaxNode | undefined): string {
  const type = call?.type === "object_creation_expression" ? call.field("type") : undefined;
  return (type ? lastPart(nameIn(type)) : call?.field("name"))?.text ?? "";
}

export function argumentsOf(call: SyntaxNode): SyntaxNode[] {
  return call.field("arguments")?.namedChildren ?? [];
}

/** The call that is made on this one's result. */
export function nextCall(call: SyntaxNode): SyntaxNode | undefined {
  return call.role === "object" && call.parent?.type === "method_invocation" ? call.parent : undefined;
}

/** One method of a class that sets up filters, interceptors or security. */
export class ConfigurationMethod {
  /** In the order in which their names are written. */
  readonly calls: SyntaxNode[];

  constructor(
    readonly node: SyntaxNode,
    private readonly type: SyntaxNode,
    readonly reading: FileReading,
  ) {
    const placeOf = (call: SyntaxNode): number => call.field("arguments")?.start ?? call.start;
    this.calls = node
      .descendants(({ type }) => type === "method_invocation" || type === "object_creation_expression")
      .sort((a, b) => placeOf(a) - placeOf(b));
  }

  callsOf(name: RegExp): SyntaxNode[] {
    return this.calls.filter((call) => name.test(calledName(call)));
  }

  /** The arguments of the calls, with lists and arrays of this class taken apart. */
  itemsOf(calls: readonly SyntaxNode[]): SyntaxNode[] {
    return calls.flatMap(argumentsOf).flatMap((argument) => this.expand(argument, MAX_INDIRECTION));
  }

  /** A pattern for a kind of file, such as `*.css`, is left out: it would be taken to fit any segment. */
  patternsIn(items: readonly SyntaxNode[]): PathText[] {
    return items.filter(({ text }) => !/\*\.\w/.test(text)).map((item) => pathOf(item, this.reading));
  }

  /** A filter or interceptor, named after its class where the file shows that. */
  middlewareOf(value: SyntaxNode): MiddlewareFact {
    const made = this.declaratorOf(value.text)?.field("value");
    const creation = [value, made].find((node) => node?.type === "object_creation_expression");
    const type = creation?.field("type") ?? this.declaredTypeOf(value);
    const named = type && lastPart(nameIn(type));
    const name = named?.text ?? (value.type === "lambda_expression" ? "" : calledName(value) || value.text);
    const written = argumentText((creation ?? value).field("arguments"));
    return {
      name,
      arguments: written,
      value: named && this.reading.targetOf(named),
      start: value.start,
      end: value.end,
    };
  }

  private expand(value: SyntaxNode, depthLimit: number): SyntaxNode[] {
    const held = depthLimit > 0 ? this.declaratorOf(value.text)?.field("value") : undefined;
    if (held) return this.expand(held, depthLimit - 1);
    const array = value.type === "array_creation_expression" ? value.field("value") : value;
    const listed = LIST_FACTORY.test(calledName(value)) ? argumentsOf(value) : undefined;
    const items = array?.type === "array_initializer" ? array.namedChildren : listed;
    return items?.flatMap((item) => this.expand(item, depthLimit)) ?? [value];
  }

  private declaredTypeOf(value: SyntaxNode): SyntaxNode | undefined {
    const isNamed = (node: SyntaxNode, name: string): boolean => node.field("name")?.text === name;
    if (value.type === "method_invocation")
      return membersOf(this.type)
        .find((member) => isNamed(member, calledName(value)))
        ?.field("type");
    const name = lastPart(value).text;
    const parameter = this.node.field("parameters")?.namedChildren.find((node) => isNamed(node, name));
    return (parameter ?? this.declaratorOf(name)?.parent)?.field("type");
  }

  private declaratorOf(name: string): SyntaxNode | undefined {
    const isLocal = (node: SyntaxNode): boolean =>
      node.type === "variable_declarator" && node.field("name")?.text === name;
    return this.node.outermost(isLocal)[0] ?? fieldsOf(this.type).get(name);
  }
}

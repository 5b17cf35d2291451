import type { MiddlewareFact, PathText } from "../../routing.js";
import { argumentText, type FileReading } from "../../toolkit/routes/file-reading.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { attributesOf } from "../extract/declarations.js";
import { identifierOf } from "../extract/types.js";

/** Attributes that make or describe a route, and run nothing around it. */
const DESCRIBES = new RegExp(
  `^(?:${[
    "Http(?:Get|Post|Put|Patch|Delete|Head|Options)|AcceptVerbs|Route|RoutePrefix|Area|ActionName|ApiController",
    "Produces\\w*|Consumes|ResponseType|Swagger\\w+|OpenApi\\w+|ApiExplorerSettings|(?:MapTo)?ApiVersion|Tags",
    "Endpoint(?:Name|Summary|Description)|Obsolete|SuppressMessage|ExcludeFromCodeCoverage|Description",
  ].join("|")})$`,
);

/** These run the class that they are given. */
const RUNS_A_CLASS = /^(?:ServiceFilter|TypeFilter|MiddlewareFilter)$/;

export function nameOf(attribute: SyntaxNode): string {
  return identifierOf(attribute.field("name") ?? attribute).text.replace(/Attribute$/, "");
}

export function attributesNamed(declaration: SyntaxNode, ...names: string[]): SyntaxNode[] {
  return attributesOf(declaration).filter((attribute) => names.includes(nameOf(attribute)));
}

/** The values of a call's or an attribute's arguments, without those that set a property. */
export function argumentsOf(node: SyntaxNode): SyntaxNode[] {
  const list = node.child("attribute_argument_list") ?? node.field("arguments");
  const values = list?.namedChildren.flatMap((argument) => (argument.child("=") ? [] : argument.children.slice(-1)));
  return values?.filter(({ type }) => type !== "assignment_expression") ?? [];
}

export function middlewareOn(declaration: SyntaxNode, reading: FileReading): MiddlewareFact[] {
  return attributesOf(declaration).flatMap((attribute) => {
    const [name, named] = [nameOf(attribute), attribute.field("name") ?? attribute];
    if (DESCRIBES.test(name)) return [];
    const { start, end } = attribute;
    const filter = RUNS_A_CLASS.test(name) ? classGivenTo(named, attribute, reading) : undefined;
    const own = {
      name,
      arguments: argumentText(attribute.child("attribute_argument_list")) ?? typeArgumentText(named),
    };
    return [{ ...own, value: reading.targetOf(identifierOf(named)), ...filter, start, end }];
  });
}

/** The class in `Add<Audit>()`, `Add(typeof(Audit))` or `Add(new Audit(1))`, with the other arguments. */
export function classGivenTo(
  named: SyntaxNode,
  call: SyntaxNode,
  reading: FileReading,
): Omit<MiddlewareFact, "start" | "end"> | undefined {
  const list = call.child("attribute_argument_list") ?? call.field("arguments");
  const [given] = argumentsOf(call);
  const generic = named.child("type_argument_list")?.namedChildren.at(-1);
  const isClass = given?.type === "typeof_expression" || given?.type === "object_creation_expression";
  const type = generic ?? (isClass ? given.field("type") : undefined);
  if (!type) return undefined;
  const others = list?.namedChildren.slice(generic ? 0 : 1).map(({ text }) => text) ?? [];
  const made = generic ? [] : [argumentText(given?.field("arguments")), given?.field("initializer")?.text];
  const written = [...made, ...others].filter(Boolean).join(", ");
  return {
    name: identifierOf(type).text,
    arguments: written || undefined,
    value: reading.targetOf(identifierOf(type)),
  };
}

export function typeArgumentText(named: SyntaxNode): string | undefined {
  return argumentText(named.child("type_argument_list"));
}

/** A path as its own file shows it. A constant stays as its name, in angle brackets. */
export function writtenText(value: SyntaxNode): string {
  if (value.type.endsWith("string_literal")) return value.text.replace(/^@?"+/, "").replaceAll('"', "");
  if (value.type === "binary_expression") return value.namedChildren.map(writtenText).join("");
  return `<${value.text.replace(/\s/g, "")}>`;
}

export function pathOf(value: SyntaxNode, reading: FileReading): PathText {
  if (value.type.endsWith("string_literal")) return [writtenText(value)];
  if (value.type === "string_content") return [value.text.replace(/([{}])\1/g, "$1")];
  if (/^interpolation_|^raw_string_/.test(value.type) || /^string\.Empty$/i.test(value.text)) return [];
  if (/^(?:binary_expression|parenthesized_expression|interpolated_string_expression|interpolation)$/.test(value.type))
    return value.namedChildren.flatMap((part) => pathOf(part, reading));
  const [named] = value.field("function")?.text === "nameof" ? argumentsOf(value) : [];
  if (named) return [identifierOf(named).text];
  const local = value.type === "identifier" ? localNamed(value)?.children.at(-1) : undefined;
  if (local?.type.endsWith("string_literal")) return [writtenText(local)];
  return [{ written: value.text, value: reading.targetOf(identifierOf(value)) }];
}

/** The parameter or variable declarator that an identifier names. */
export function localNamed({ text, start, parent }: SyntaxNode): SyntaxNode | undefined {
  for (let scope = parent; scope; scope = scope.parent) {
    const statements = scope.children.map((child) => (child.type === "global_statement" ? child.children[0] : child));
    const declared = statements.flatMap((node) => {
      if (node?.type === "implicit_parameter") return [node];
      if (node?.type === "parameter_list") return node.namedChildren;
      if (node?.type !== "local_declaration_statement" || node.end > start) return [];
      return node.child("variable_declaration")?.childrenOfType("variable_declarator") ?? [];
    });
    const found = declared.find((node) => identifierOf(node).text === text);
    if (found) return found;
  }
  return undefined;
}

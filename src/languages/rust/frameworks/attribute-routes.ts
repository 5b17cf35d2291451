import { definition, name as named } from "../../expression.js";
import type { MiddlewareFact } from "../../routing.js";
import { argumentText, type FileReading } from "../../toolkit/routes/file-reading.js";
import { addDecorators, addHandlerRoutes, addRouting, routeName } from "../../toolkit/routes/routing-facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { attributeName, hasAttributeMacro } from "../extract/attributes.js";
import { methodsIn, VERB } from "./endpoints.js";
import { literalText } from "./syntax.js";

/** Attribute macros that make or describe a handler, and run nothing around it. */
const DESCRIBES = /^(?:routes?|path|debug_handler|instrument|inline|api_operation|api_v2_operation|main)$/;

const WRAP = /\bwrap\s*=\s*"((?:[^"\\]|\\.)*)"/g;

/** actix-web's `#[get("/x")]` makes its function a service, which a scope or the application then mounts. */
export function readHandlerAttributes(attributes: SyntaxNode[], handler: number, reading: FileReading): void {
  const { facts } = reading;
  const router = definition(handler);
  const mappings = attributes.filter((attribute) => methodsOf(attribute).length > 0);
  const others = attributes.filter((it) => !mappings.includes(it) && hasAttributeMacro([it]));
  const around = others.filter((it) => !DESCRIBES.test(attributeName(it))).map(asMiddleware);
  const wraps = mappings.flatMap((attribute) => wrapsOf(attribute, facts.definitions[handler]?.parent, reading));
  addDecorators(facts, handler, [...wraps, ...around]);
  if (mappings[0]) addRouting(facts, { kind: "router", value: router, offset: mappings[0].start });
  for (const attribute of mappings) {
    const path = pathIn(attribute) ?? "";
    const routes = methodsOf(attribute).map((method) => {
      return { name: routeName(method, path), router, methods: [method], path: [path] };
    });
    addHandlerRoutes(facts, routes, attribute, handler);
  }
}

function pathIn(attribute: SyntaxNode): string | undefined {
  const [path] = attribute.field("arguments")?.namedChildren ?? [];
  return path && literalText(path);
}

function methodsOf(attribute: SyntaxNode): string[] {
  const name = attributeName(attribute);
  if (pathIn(attribute) === undefined) return [];
  return name === "route" ? methodsIn(attribute.text) : VERB.test(name) ? [name.toUpperCase()] : [];
}

function asMiddleware(attribute: SyntaxNode): MiddlewareFact {
  const { start, end } = attribute;
  return { name: attributeName(attribute), arguments: argumentText(attribute.field("arguments")), start, end };
}

/** `wrap = "Auth::new()"` holds code in a string. The last is the outermost. */
function wrapsOf(
  { text, start, end }: SyntaxNode,
  within: number | undefined,
  { facts }: FileReading,
): MiddlewareFact[] {
  return [...text.matchAll(WRAP)].reverse().map(([, code = ""]) => {
    const [, name = code, args] =
      /^(?:[\w:]*from_fn\()?([\w:]+?)(?:::new|::default)?(?:\((.*)\))?\)?$/s.exec(code) ?? [];
    const value = /^\w+$/.test(name) ? named(name, within) : undefined;
    if (value) facts.references.push({ kind: "reference", target: value, offset: start + text.indexOf(name) });
    return { name, arguments: args || undefined, value, start, end };
  });
}

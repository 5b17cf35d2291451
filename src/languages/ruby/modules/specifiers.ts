import { type Expr, member, moduleOf } from "../../expression.js";
import type { Declaration } from "../../modules.js";
import { lastPart } from "../../toolkit/modules/namespaces.js";

/** A constant as it is written at one place. Names are dotted. */
export interface ConstantPath {
  /** The classes and modules around the place, innermost first. */
  nesting: readonly string[];
  path: string;
}

/** Ruby has no imports, so the specifier holds the whole question, and its module is the namespace that answers. */
export function constant(nesting: readonly string[], path: string): Expr {
  return member(moduleOf(`${nesting.join(" ")}|${path}`), lastPart(path));
}

export function parseSpecifier(specifier: string): ConstantPath {
  const [nesting = "", path = ""] = specifier.split("|");
  return { nesting: nesting === "" ? [] : nesting.split(" "), path };
}

/** The constant that an expression names, or is an instance of. */
export function constantIn(expr: Expr | undefined): ConstantPath | undefined {
  if (expr?.op === "instance") return constantIn(expr.type);
  return expr?.op === "member" && expr.of.op === "module" ? parseSpecifier(expr.of.specifier) : undefined;
}

const DECLARATION =
  /\b(?:class|module)[ \t]+[\w:]*\b([A-Z]\w*)|\b([A-Z]\w*)(?=[ \t]*(?:\|\|)?=[^=~>]|(?:, *[A-Z]\w*)+ *= |\.class_eval)|\b(?:def|class <<) [\w:]*\b([A-Z]\w*)|^def (\w+[?!]?)/gm;

/** Only parsing tells their namespaces, since indentation may lie. */
export function scanDeclarations(text: string): Declaration[] {
  const names = [...text.matchAll(DECLARATION)].map((match) => match.slice(1).join(""));
  return [...new Set(names)].map((name) => ({ name, namespace: "" }));
}

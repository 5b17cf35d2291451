import { UNKNOWN } from "../../expression.js";
import type { Parameter, Signature } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Context } from "./context.js";
import { bindPattern } from "./patterns.js";
import { readType, valueOfType } from "./types.js";

/** Reads a function's parameters and result, and declares the parameters as locals. */
export function readSignature(node: SyntaxNode, context: Context): Signature {
  const signature: Signature = { parameters: [], returns: readType(node.field("return_type"), context), checked: true };
  for (const parameter of node.field("parameters")?.namedChildren ?? []) {
    // A parameter under `#[cfg]` may or may not be there.
    if (parameter.type === "attribute_item") signature.checked = false;
    else if (parameter.type === "self_parameter" || parameter.field("pattern")?.type === "self") {
      signature.explicitReceiver = true;
      context.locals.declare("self", valueOfType(context.names.find("Self") ?? UNKNOWN));
    } else signature.parameters.push(readParameter(parameter, context));
  }
  return signature;
}

function readParameter(node: SyntaxNode, context: Context): Parameter {
  if (node.type === "variadic_parameter") return { name: "", value: UNKNOWN, rest: "positional" };
  const pattern = node.field("pattern");
  const value = readType(node.type === "parameter" ? node.field("type") : node, context);
  bindPattern(pattern, value, context);
  return { name: pattern?.type === "identifier" ? pattern.text : "", value };
}

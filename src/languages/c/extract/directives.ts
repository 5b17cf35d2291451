import { moduleOf, UNKNOWN } from "../../expression.js";
import type { Parameter, Signature } from "../../facts.js";
import { nest } from "../syntax/brackets.js";
import { isIdentifier } from "../syntax/keywords.js";
import { type Lexeme, splitAt } from "../syntax/lexer.js";
import { BodyReader } from "./bodies.js";
import { define, type File, memberOf, type View } from "./file.js";

/** Reads macros, includes and conditions. */
export function readDirectives(directives: readonly Lexeme[], file: File): void {
  for (const [position, directive] of directives.entries()) {
    if (directive.text === "#define") readMacro(directive, file);
    else if (directive.text === "#include") readInclude(directive, file);
    else if (/^#(?:el)?if/.test(directive.text)) {
      // `#ifndef SIZE` above `#define SIZE 8` is part of that definition, not a use of it.
      const next = directives[position + 1];
      const defaulted = next?.text === "#define" ? next.items[0]?.text : undefined;
      for (const { text, start } of directive.items.filter(isIdentifier)) {
        if (text !== defaulted)
          file.facts.references.push({ kind: "reference", target: memberOf("tested", text), offset: start });
      }
    }
  }
  file.facts.wildcards.push({ value: moduleOf("linked" satisfies View), offset: 0, visible: "both" });
}

/** `"a.h"` or `<a.h>`. Undefined when a macro names the file. */
export function includedBy({ items }: Lexeme): string | undefined {
  const written = items.map(({ text }) => text).join("");
  return /^["<]/.test(written) ? written : undefined;
}

function readInclude(directive: Lexeme, { facts }: File): void {
  const specifier = includedBy(directive);
  if (specifier === undefined) return;
  const [value, offset] = [moduleOf(specifier), directive.start];
  facts.wildcards.push({ value, offset, visible: "inside" });
  facts.references.push({ kind: "import", target: value, offset });
}

function readMacro({ items, start, end, branch }: Lexeme, file: File): void {
  const [name, next] = items;
  if (name?.kind !== "name") return;
  const takesArguments = next?.text === "(" && next.start === name.end;
  const bodyAt = takesArguments ? items.findIndex(({ text }) => text === ")") + 1 : 1;
  const parameters = takesArguments ? items.slice(2, bodyAt - 1) : [];
  const signature = takesArguments ? signatureOf(parameters) : undefined;
  const kind = takesArguments ? "function" : "variable";
  define(file, { ...name, branch }, { kind, start, end, bodyStart: items[bodyAt]?.start, signature });
  // A space there would make the brackets part of the body.
  if (takesArguments) file.notes.set(next.start, ":parameters");
  const reader = new BodyReader(file);
  for (const parameter of parameters) reader.declareLocal(parameter);
  reader.readBlock(nest(items.slice(bodyAt), "").items);
}

function signatureOf(written: readonly Lexeme[]): Signature {
  const list = splitAt(written, ",");
  const parameters = list.map(
    (parameter): Parameter => ({
      name: parameter[0]?.text ?? "",
      value: UNKNOWN,
      rest: parameter.at(-1)?.text === "..." ? "positional" : undefined,
      // `MACRO()` passes one empty argument.
      optional: list.length === 1,
    }),
  );
  return { parameters, returns: UNKNOWN, checked: true };
}

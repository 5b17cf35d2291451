import type * as t from "@babel/types";
import type { Token } from "../../facts.js";
import { startOf } from "./nodes.js";

/** An element's children as they are rendered: runs of text joined, and the layout between lines gone. */
export function jsxChildren(element: t.JSXElement | t.JSXFragment): (t.Node | Token)[] {
  const children: (t.Node | Token)[] = [];
  let run: Token | undefined;
  for (const child of element.children) {
    const text = renderedText(child);
    if (text === undefined) {
      run = undefined;
      children.push(child);
    } else if (run) run.text += text;
    else if (text !== "") {
      run = { text, offset: startOf(child) };
      children.push(run);
    }
  }
  return children;
}

function renderedText(child: t.Node): string | undefined {
  if (child.type === "JSXText") return joinLines(child.value);
  if (child.type !== "JSXExpressionContainer") return undefined;
  if (child.expression.type === "JSXEmptyExpression") return "";
  return child.expression.type === "StringLiteral" ? child.expression.value : undefined;
}

/** Splits at every run of blanks, and drops a run with a line break that starts or ends the text. */
function joinLines(text: string): string {
  return text.replace(/[ \t\n]+/g, (blanks, at: number) => {
    if (!blanks.includes("\n")) return blanks;
    return at === 0 || at + blanks.length === text.length ? "" : " ";
  });
}

import { offered } from "../../expression.js";
import type { Facts } from "../../facts.js";
import type { Offer, Project } from "../../modules.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { fileNameOf } from "../../toolkit/templates/markup.js";
import { literalText, STRINGS } from "../extract/syntax.js";
import { argumentsOf, calledName, isCall } from "./syntax.js";

const VIEW_FILE = /^(?:.*\/)?views\/(.+)\.blade\.php$/i;
const COMPONENT_CLASS = /(?:^|\/)View\/Components\/(.+)\.php$/;
const RENDERS = /^(?:view|markdown|loadView)$/;

/** Matches every text in which `readViewNames` finds one. */
export const NAMES_VIEW = /\b(?:view|markdown|loadView)\s*[(:]|View::/;

/** Records a use of the view `books.show`, `books/show` or `shop::books.show`. */
export function referToView(written: string, offset: number, facts: Facts): void {
  const name = written.replace(/^.*::/, "").replaceAll("/", ".");
  facts.references.push({ kind: "reference", target: offered(`<view ${name}>`), offset });
}

/** Records a use of `<x-forms.input>`, given its tag. */
export function referToComponent(tag: string, offset: number, facts: Facts): void {
  facts.references.push({ kind: "reference", target: offered(`<${tag}>`), offset });
}

/** The views that code names: in `view()`, `View::make()`, `Route::view()` and a mail's `markdown:`. */
export function readViewNames(root: SyntaxNode, facts: Facts): void {
  const namesOne = (node: SyntaxNode): boolean =>
    (isCall(node) || node.type === "argument") &&
    (RENDERS.test(calledName(node)) || /^(?:\\?View::|view\(\)->)make\(/.test(node.text));
  for (const node of root.descendants(namesOne)) {
    const position = node.text.startsWith("Route::") ? 1 : 0;
    const given = isCall(node) ? argumentsOf(node)[position] : node.field("name") && node.namedChildren.at(-1);
    const options = given?.type === "conditional_expression" ? given.namedChildren.slice(1) : [given];
    for (const option of options) {
      if (option && STRINGS.has(option.type)) referToView(literalText(option) ?? "", option.start, facts);
    }
  }
}

/** Each view by its dotted name, and each component by its tag. */
export function viewOffers({ templates, sources }: Project): Offer[] {
  if (templates.length === 0) return [];
  const component = (name: string, path: string, target: string): Offer => {
    const tag = `x-${name
      .replace(/(?<=\w)[A-Z]/g, "-$&")
      .replaceAll("/", ".")
      .toLowerCase()}`;
    return { name: `<${tag}>`, words: [tag], path, target, scope: "" };
  };
  const views = templates.flatMap((path) => {
    const [slashed = "", target] = [VIEW_FILE.exec(path)?.[1], fileNameOf(path)];
    const dotted = slashed.replaceAll("/", ".");
    const view = { name: `<view ${dotted}>`, words: [dotted, slashed], path, target, scope: "" };
    const tagged = /^components\/(.+?)(?:\/index)?$/.exec(slashed)?.[1];
    return tagged ? [view, component(tagged, path, target)] : [view];
  });
  const classes = sources.flatMap((path) => {
    const name = COMPONENT_CLASS.exec(path)?.[1];
    return name ? [component(name, path, fileNameOf(name))] : [];
  });
  return [...views, ...classes];
}

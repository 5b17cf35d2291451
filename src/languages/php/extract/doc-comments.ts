import { type Expr, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { declareGenerics } from "../../toolkit/walk/functions.js";
import { returning, type Walker } from "../../toolkit/walk/walker.js";
import { className } from "./names.js";
import { documentedType } from "./types.js";

// Static analysers have their own spelling of each tag, as in `@phpstan-return`.
const TAG = /@(?:phpstan-|psalm-)?(?:template-(?=extends|implements|use))?([a-z]+)[\w-]*([^@]*)/g;

const ANNOTATION = /(?<=[\s*({,]@)[A-Z][\w\\]*/g;

/** The PHPDoc comment right above a declaration or statement. */
export class DocComment {
  private readonly tags: RegExpExecArray[];
  readonly text: string;
  readonly start: number;

  constructor({ parent, start }: SyntaxNode) {
    const before = parent?.text.slice(0, start - parent.start).trimEnd() ?? "";
    const opening = before.endsWith("*/") ? before.lastIndexOf("/*") : before.length;
    this.text = before.slice(opening, -2);
    this.start = (parent?.start ?? 0) + opening;
    this.tags = [...this.text.replace(/^\s*\*/gm, "").matchAll(TAG)];
  }

  /** Doctrine finds the class of `@Assert\NotBlank` through the file's imports. */
  referToAnnotations(walker: Walker): void {
    for (const { 0: written, index } of this.text.startsWith("/**") ? this.text.matchAll(ANNOTATION) : []) {
      const offset = this.start + index + written.lastIndexOf("\\") + 1;
      walker.facts.references.push({ kind: "reference", target: className(written, walker), offset });
    }
  }

  /** What follows each tag of this name. */
  texts(tag: string): string[] {
    return this.tags.flatMap(([, name, text = ""]) => (name === tag ? text.trim() : []));
  }

  /** Each tag's type, with the variable that it names, if any. */
  typed(tag: string, walker: Walker): { type: Expr; variable: string | undefined }[] {
    return this.texts(tag).map((text) => {
      const { type, following } = documentedType(text, walker);
      return { type, variable: /^[&. ]*\$ \w+/.exec(following.join(" "))?.[0].replace(/[&. ]/g, "") };
    });
  }

  /** Of the last such tag, since an analyser's follows the plain one. */
  type(tag: string, walker: Walker, name?: string): Expr | undefined {
    return this.typed(tag, walker).findLast(({ variable }) => !name || (variable ?? name) === name)?.type;
  }

  /** Puts its `@template`s in scope, and gives their names. */
  declareTemplates(walker: Walker): string[] {
    const written = this.texts("template").map((text) => /^(\w*)(?:\s+(?:of|as)\s+(.*))?/.exec(text) ?? []);
    const bounds = new Map(written.map(([, name = "", bound]) => [name, bound ? [bound] : []]));
    const boundsOf = (name: string): Expr[] => bounds.get(name)?.map((it) => documentedType(it, walker).type) ?? [];
    return declareGenerics([...bounds.keys()], walker, boundsOf);
  }

  /** The members that a class answers for by magic. */
  defineMagicMembers(inner: Walker): void {
    for (const { type, variable } of this.typed("property", inner)) if (variable) inner.defineHidden(variable, type);
    for (const text of this.texts("method")) {
      const [, result, name] = /^(?:static\s+(?!\w+\())?(.*?)(\w+)\(/.exec(text) ?? [];
      if (name) inner.defineHidden(name, returning(result ? documentedType(result, inner).type : UNKNOWN));
    }
  }
}

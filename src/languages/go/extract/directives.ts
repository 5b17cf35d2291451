import type { Definition, Token } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { SyntaxTree } from "../../toolkit/tree-sitter.js";

// The toolchain's own, those of generators (`//encore:api`, `// +kubebuilder:…`), and the routes of API descriptions.
const DIRECTIVE =
  /^\/\/(?:(?!nolint|lint|revive|gosec|nosec|exhaustive|todo|note|fixme)[a-z\d]+:[a-z\d]|(?:export|extern|line|sys|sysnb)\s| ?\+(?!build\b)[a-z][\w-]*(?:[:=]|$)|\s*@(?:Router|Security)\b)/;

// gofmt writes the newer `//go:build` above such a line, and `go fix` then removes it.
const OLD_CONSTRAINT = /^\/\/ *\+build /;

const ABOUT_THE_FILE = /^\/\/(?:go:(?:build|generate|debug)| *\+build)/;

/** The comments that the toolchain reads: directives, and the C code above `import "C"`. */
export function directivesIn({ root, comments }: SyntaxTree): Token[] {
  const hasConstraint = comments.some(({ text }) => text.startsWith("//go:build"));
  const cgo = root.childrenOfType("import_declaration").findLast(({ text }) => text.includes('"C"'));
  const packageEnd = root.child("package_clause")?.end ?? 0;
  const isDirective = ({ text, start }: SyntaxNode): boolean =>
    DIRECTIVE.test(text) ||
    (!hasConstraint && OLD_CONSTRAINT.test(text)) ||
    (start > packageEnd && start < (cgo?.end ?? 0));
  return comments.filter(isDirective).map(({ text, start }) => ({
    text: text
      .trim()
      .replace(/^\/\/\s*(?=[+@])/, "// ")
      .replace(/\s+/g, " "),
    offset: start,
  }));
}

/** Stretches each definition over the directives directly above it, such as `//go:embed`. */
export function coverDirectives(definitions: Definition[], directives: readonly Token[], text: string): void {
  const attached = directives.filter(
    (directive) => DIRECTIVE.test(directive.text) && !ABOUT_THE_FILE.test(directive.text),
  );
  if (attached.length === 0) return;
  const byStart = new Map(definitions.filter(({ kind }) => kind !== "field").map((entry) => [entry.start, entry]));
  const comments = /(?:\/\/.*\s*)+/y;
  for (const { offset } of attached) {
    comments.lastIndex = offset;
    const below = byStart.get(offset + (comments.exec(text)?.[0].length ?? 0));
    if (below) below.start = Math.min(below.start, offset);
  }
}

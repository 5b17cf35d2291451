import type { Token } from "../../facts.js";
import type { Step } from "../../meaning.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { finalName } from "../extract/syntax.js";
import { STANDARD_MODULES } from "../standard-library.js";

// How authors tell a linter that an import which looks unused is meant.
const MEANT = /#.*(?:noqa(?!:)|F401|unused-import|W0611)/i;

// The standard modules that do something when they are imported.
const STANDARD_WITH_EFFECTS = new Set(["readline", "rlcompleter", "site"]);

export function isImport({ type }: SyntaxNode): boolean {
  return type === "import_statement" || type === "import_from_statement";
}

export function isTypeChecking(node: SyntaxNode | undefined): boolean {
  return node?.type === "if_statement" && finalName(node.field("condition")) === "TYPE_CHECKING";
}

/** One for each name, since sorters split and merge the statements. */
export function importSteps(statement: SyntaxNode): Step[] {
  const names = statement.child("wildcard_import") ? [statement] : statement.fields("name");
  return names.map((name) => ({
    start: name.start,
    end: name.end,
    effect: "imports",
    key: name === statement ? `${statement.field("module_name")?.text}.*` : pathOf(statement, name),
    uses: [],
  }));
}

function pathOf(statement: SyntaxNode, name: SyntaxNode): string {
  return [...statement.fields("module_name"), name.field("name") ?? name].map(({ text }) => text).join(".");
}

/** The unused imports that are marked as meant, and those of a whole library. The others are leftovers. */
export function effectImports(root: SyntaxNode, imports: readonly SyntaxNode[], tokens: readonly Token[]): string[] {
  const used = new Set(tokens.map(({ text }) => text));
  const { text } = root;
  return imports.flatMap((statement) => {
    const lineEnd = text.indexOf("\n", statement.end - root.start);
    const isMarked = MEANT.test(text.slice(statement.start - root.start, lineEnd < 0 ? undefined : lineEnd));
    // Any name in the file may come from a star import, even that of a built-in.
    if (statement.child("wildcard_import")) return importSteps(statement).flatMap(({ key }) => key ?? []);
    return statement.fields("name").flatMap((name) => {
      const path = pathOf(statement, name);
      const [top = ""] = path.split(".");
      const [local = ""] = (name.field("alias") ?? name).text.split(".");
      if (used.has(local) || (STANDARD_MODULES.has(top) && !STANDARD_WITH_EFFECTS.has(top))) return [];
      return isMarked || (statement.type === "import_statement" && !name.field("alias")) ? [path] : [];
    });
  });
}

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Language, Parser, type TreeCursor } from "web-tree-sitter";
import type { SyntaxNode } from "../../../src/languages/toolkit/syntax-node.js";
import { loadParser } from "../../../src/languages/toolkit/tree-sitter.js";
import { readWasm } from "../../../src/model/assets.js";

const textsIn = (folder: string, ending: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(ending))
    .sort()
    .map((path) => readFileSync(join(folder, path), "utf8"));

const GRAMMARS = textsIn("src", ".ts")
  .flatMap((text) => [...text.matchAll(/loadParser\(\s*readWasm\("([^"]+)"/g)])
  .map((match) => match[1] as string);

// Each grammar also gets the other languages' code, which makes it skip and invent text.
const SAMPLES = readdirSync("fixtures/languages").flatMap((language) =>
  textsIn(
    join("fixtures/languages", language),
    `.${{ csharp: "cs", python: "py", rust: "rs", ruby: "rb", kotlin: "kt" }[language] ?? language}`,
  )
    .sort((a, b) => b.length - a.length)
    .slice(0, 1)
    .map((text) => text.slice(0, 1500)),
);

function byCursor(
  cursor: TreeCursor,
  found = { nodes: [] as string[], comments: [] as number[], errors: [] as number[] },
) {
  const { nodeType, nodeIsNamed, currentFieldName, startIndex, endIndex, currentDepth } = cursor;
  if (nodeType === "ERROR" || cursor.nodeIsMissing) found.errors.push(startIndex);
  if (nodeIsNamed && nodeType.endsWith("comment")) {
    found.comments.push(startIndex);
    return found;
  }
  found.nodes.push(`${currentDepth} ${currentFieldName ?? ""}: ${nodeType} ${nodeIsNamed} ${startIndex}-${endIndex}`);
  if (!nodeIsNamed || !cursor.gotoFirstChild()) return found;
  do byCursor(cursor, found);
  while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return found;
}

const listed = (node: SyntaxNode, depth = 0): string[] => [
  `${depth} ${node.role ?? ""}: ${node.type} ${node.named} ${node.start}-${node.end}`,
  ...node.children.flatMap((child) => listed(child, depth + 1)),
];

describe("a tree that is read from tree-sitter's memory", () => {
  it("is checked for the grammars in use", () => {
    expect(GRAMMARS).toContain("tree-sitter-go/tree-sitter-go.wasm");
  });

  it.each([...new Set(GRAMMARS)])("is the one that the cursor shows, for %s", async (path) => {
    const parse = await loadParser(readWasm(path));
    const parser = new Parser().setLanguage(await Language.load(new Uint8Array(await readWasm(path))));
    for (const text of [...SAMPLES, "", '\n\n  a = "é😀" # b\r\nc { d = f(1) }\n']) {
      const { root, comments, errors } = parse(text);
      const tree = parser.parse(text);
      expect({
        nodes: listed(root),
        comments: comments.map(({ start }) => start),
        errors: errors.map(({ start }) => start),
      }).toEqual(byCursor(tree?.walk() as TreeCursor));
      tree?.delete();
    }
  });
});

import type { SyntaxNode } from "../../languages/toolkit/syntax-node.js";
import { loadParser } from "../../languages/toolkit/tree-sitter.js";
import { readWasm } from "../../model/assets.js";
import { lineFinder } from "../../model/text.js";
import { Unreadable } from "../input/text.js";
import type { Part, Setting } from "./parts.js";

type ReadTerraform = (text: string, file: string) => Part[];

let loaded: Promise<ReadTerraform> | undefined;

/** Gives each block as a part, named by its address. The attributes of a file of variables are one part. */
export function loadTerraformReader(): Promise<ReadTerraform> {
  loaded ??= loadParser(readWasm("@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm")).then(
    (parse) => (text, file) => {
      const { root, errors } = parse(text);
      const lineAt = lineFinder(text);
      if (errors[0]) throw new Unreadable("of a syntax error", lineAt(errors[0].start));
      const blocks = (root.child("body")?.childrenOfType("block") ?? []).map((block) => ({
        name: addressOf(block),
        file,
        line: lineAt(block.start),
        settings: settingsIn(block, "", lineAt),
      }));
      const variables = root.child("body")?.child("attribute") ? [settingsIn(root, "", lineAt)] : [];
      return [...blocks, ...variables.map((settings) => ({ name: file, file, line: 1, settings }))];
    },
  );
  return loaded;
}

/** `aws_s3_bucket.logs` for a resource, and `module.network` for other blocks. */
function addressOf(block: SyntaxNode): string {
  const words = block.children.filter(({ type }) => type === "identifier" || type === "string_lit");
  return words
    .map(({ text }) => text.replaceAll('"', ""))
    .join(".")
    .replace(/^resource\./, "");
}

function settingsIn(owner: SyntaxNode, prefix: string, lineAt: (offset: number) => number): Setting[] {
  return (owner.child("body")?.children ?? []).flatMap((node) => {
    if (node.type === "block") return settingsIn(node, `${prefix}${addressOf(node)}.`, lineAt);
    const [key, value] = [node.child("identifier")?.text, node.child("expression")];
    return key && value && key !== "description"
      ? [{ key: prefix + key, value: spelled(value), line: lineAt(node.start) }]
      : [];
  });
}

/** Without comments, layout or commas. */
function spelled(node: SyntaxNode): string {
  if (node.children.length === 0 || /^(?:string_lit|heredoc_template|quoted_template)$/.test(node.type))
    return node.text;
  return node.children
    .filter(({ type }) => type !== ",")
    .map(spelled)
    .join("");
}

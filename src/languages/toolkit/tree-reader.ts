import type { Annotation } from "../control-flow.js";
import { emptyFacts, type Facts } from "../facts.js";
import type { Reader } from "../frontend.js";
import type { SyntaxNode } from "./syntax-node.js";
import { controlFlowOf } from "./tree-control-flow.js";
import { type OutlineRules, outlineOf } from "./tree-outline.js";
import { type SyntaxTree, spansOf } from "./tree-sitter.js";

/** A file that has been parsed. Its facts start with nothing but its comments and errors. */
export type ParsedFile<Tree = SyntaxTree> = Tree & { text: string; facts: Facts };

export type Compared = Pick<Facts, "tokens" | "structure">;

export interface TreeRules<Tree> {
  /** Fills in the facts. */
  read(file: ParsedFile<Tree>): void;
  /** Asked after `read`, and only of files that are compared. */
  compare(file: ParsedFile<Tree>): Compared;
  outline?: OutlineRules;
  /** What annotates a function, besides what `controlFlowOf` knows. */
  annotationsOf?(node: SyntaxNode): Annotation[];
}

/** The part of a frontend that parses, for a language with a tree-sitter grammar. */
export function treeReader<Tree extends SyntaxTree>(parse: (text: string) => Tree, rules: TreeRules<Tree>): Reader {
  const { outline } = rules;
  return {
    extract(text, _path, { tokens }) {
      const tree = parse(text);
      const facts = { ...emptyFacts(), comments: spansOf(tree.comments), unparsed: tree.errors };
      const file = { ...tree, text, facts };
      rules.read(file);
      return Object.assign(facts, tokens && rules.compare(file));
    },
    controlFlow: (text) => controlFlowOf(parse(text), rules.annotationsOf),
    ...(outline && { outline: (text) => outlineOf(parse(text), outline) }),
  };
}

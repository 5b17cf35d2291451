import type { Annotation, ControlFlow } from "../control-flow.js";
import { emptyFacts, type Facts } from "../facts.js";
import type { Reader } from "../frontend.js";
import type { BodyRules } from "./body-finder.js";
import { Skeleton } from "./skipped-bodies.js";
import type { SyntaxNode } from "./syntax-node.js";
import { controlFlowOf } from "./tree-control-flow.js";
import { type OutlineRules, outlineOf } from "./tree-outline.js";
import { type Parse, type SyntaxTree, spansOf } from "./tree-sitter.js";

/** A file that has been parsed. Its facts start with nothing but its comments and errors. */
export type ParsedFile<Tree = SyntaxTree> = Tree & { text: string; facts: Facts };

export type Compared = Pick<Facts, "tokens" | "structure">;

export interface TreeRules<Tree> {
  /** Fills in the facts. */
  read(file: ParsedFile<Tree>): void;
  /** Asked after `read`, and only of files that are compared. */
  compare(file: ParsedFile<Tree>): Compared;
  outline?: OutlineRules;
  /** With these, function bodies are parsed only when needed. `read` then meets nodes of the type `SKIPPED_BODY`. */
  bodies?: BodyRules;
  /** What annotates a function, besides what `controlFlowOf` knows. */
  annotationsOf?(node: SyntaxNode): Annotation[];
  /** For a grammar whose nodes `controlFlowOf` does not know. */
  controlFlow?(tree: Tree): ControlFlow;
}

/** The part of a frontend that parses, for a language with a tree-sitter grammar. */
export function treeReader<Tree extends SyntaxTree>(parse: Parse<Tree>, rules: TreeRules<Tree>): Reader {
  const { outline, bodies } = rules;
  const flowOf = rules.controlFlow ?? ((tree: Tree): ControlFlow => controlFlowOf(tree, rules.annotationsOf));
  const read = (tree: Tree, text: string): ParsedFile<Tree> => {
    const facts = { ...emptyFacts(), comments: spansOf(tree.comments), unparsed: tree.errors };
    const file = { ...tree, text, facts };
    rules.read(file);
    return file;
  };
  const readWithoutBodies = (text: string): Facts | undefined => {
    const skeleton = bodies && Skeleton.of(text, parse, bodies);
    return skeleton?.complete(read(skeleton.tree, text).facts);
  };
  return {
    extract(text, _path, { tokens, controlFlow }) {
      if (!tokens) return readWithoutBodies(text) ?? read(parse(text), text).facts;
      const file = read(parse(text), text);
      if (controlFlow) file.facts.controlFlow = flowOf(file);
      return Object.assign(file.facts, rules.compare(file));
    },
    controlFlow: (text) => flowOf(parse(text)),
    ...(outline && { outline: (text) => outlineOf(parse(text), outline) }),
  };
}

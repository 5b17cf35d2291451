import type { Definition } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Walker } from "../../toolkit/walk/walker.js";

export function modifiersOf(declaration: SyntaxNode): string[] {
  return declaration.childrenOfType("modifier").map(({ text }) => text);
}

export function attributesOf(declaration: SyntaxNode): SyntaxNode[] {
  return declaration.childrenOfType("attribute_list").flatMap((list) => list.childrenOfType("attribute"));
}

export function readAttributes(declaration: SyntaxNode, walker: Walker): void {
  for (const attribute of attributesOf(declaration)) walker.read(attribute);
}

/** What follows `=` in a declarator or parameter. */
export function initializerOf(node: SyntaxNode): SyntaxNode | undefined {
  return node.child("=") && node.children.at(-1);
}

/** The place and visibility of a type or member. */
export function describe(node: SyntaxNode, name: string, walker: Walker): Omit<Definition, "kind"> {
  const { type: owner } = walker;
  const modifiers = modifiersOf(node);
  const has = (modifier: string): boolean => modifiers.includes(modifier);
  const isImplied = owner?.kind === "type" || node.child("explicit_interface_specifier") !== undefined;
  const isOpen = has("public") || has("protected") || (isImplied && !has("private") && !has("internal"));
  return {
    name,
    start: node.start,
    end: node.end,
    parent: walker.within,
    static: has("static") || has("const"),
    internal: !isOpen,
    // The other parts of a partial type see its private members.
    confined: owner ? !isOpen && !has("internal") && !isInPartialType(node) : has("file"),
  };
}

function isInPartialType(member: SyntaxNode): boolean {
  for (let node = member.parent; node; node = node.parent) {
    if (node.type === "declaration_list" && modifiersOf(node.parent as SyntaxNode).includes("partial")) return true;
  }
  return false;
}

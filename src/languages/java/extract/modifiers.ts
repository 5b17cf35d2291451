import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { lastPart } from "./types.js";

export function hasModifier(declaration: SyntaxNode, keyword: string): boolean {
  return declaration.child("modifiers")?.child(keyword) !== undefined;
}

export function annotationsOf(declaration: SyntaxNode): SyntaxNode[] {
  return declaration.child("modifiers")?.namedChildren ?? [];
}

/** Without its package. */
export function annotationName(annotation: SyntaxNode): string {
  const named = annotation.field("name");
  return named ? lastPart(named).text : "";
}

export function isInInterface(declaration: SyntaxNode): boolean {
  return declaration.parent?.type === "interface_body" || declaration.parent?.type === "annotation_type_body";
}

/** Who can use a declaration. */
export function accessOf(declaration: SyntaxNode): { confined: boolean; internal: boolean } {
  const confined = hasModifier(declaration, "private");
  const isOpen =
    hasModifier(declaration, "public") || hasModifier(declaration, "protected") || isInInterface(declaration);
  return { confined, internal: confined || !isOpen };
}

/** The declarations in a class's body, which an enum keeps after its constants. */
export function membersOf(type: SyntaxNode): SyntaxNode[] {
  const body = type.field("body");
  return (body?.child("enum_body_declarations") ?? body)?.namedChildren ?? [];
}

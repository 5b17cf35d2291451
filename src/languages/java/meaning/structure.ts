import type { Step, Structure } from "../../meaning.js";
import {
  annotatedNames,
  type EffectRules,
  initialiserStep,
  LEAVES_RECEIVER,
  writesIn,
} from "../../toolkit/meaning/steps.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { setOf } from "../../toolkit/words.js";
import { hasModifier } from "../extract/modifiers.js";

const EFFECTS: EffectRules = {
  deferred: setOf("lambda_expression class_body"),
  calls: setOf("method_invocation object_creation_expression update_expression assignment_expression"),
  pure: /^(?:[\w.]*(?:getLogger|getLog|compile|\.of\w*|\.valueOf|\.asList)\(|new \w*(?:List|Map|Set|Object)\b)/,
  reads: setOf(""),
};

// Only compilers and linters read these.
const INERT_ANNOTATIONS =
  /(?:^|\.)(?:Override|Deprecated|Suppress\w*|SafeVarargs|FunctionalInterface|Nullable|NonNull|Nonnull|NullMarked|CheckReturnValue|CanIgnoreReturnValue|VisibleForTesting|Contract)$/;

// Source launchers and preprocessors read these. The compiler ends a comment at an escaped line break.
export const DIRECTIVE =
  /^\/\/(?:(?:DEPS|JAVA|JAVA_OPTIONS|SOURCES|FILES|REPOS) |#(?:if|el|endif)).*|^\/\/.*\\u+000[ad].*/gi;

export function javaStructure(root: SyntaxNode): Structure {
  const bodies = root.descendants(({ type }) =>
    /^(?:class_body|interface_body|enum_body|enum_body_declarations)$/.test(type),
  );
  const records = root.descendants(({ type }) => type === "record_declaration");
  const blocks = bodies.flatMap((body) => body.childrenOfType("static_initializer"));
  const statements = blocks.flatMap((block) => block.child("block")?.namedChildren ?? []);
  return {
    sequences: [...bodies.map((body) => body.namedChildren.flatMap(stepsOf)), ...records.map(componentOrder)],
    writes: writesIn(statements, EFFECTS.deferred, writtenBy),
    annotated: annotatedNames(root, setOf("annotation marker_annotation"), INERT_ANNOTATIONS),
  };
}

/** A record's constructor and patterns take its components by position. */
function componentOrder(record: SyntaxNode): Step[] {
  const components = record.field("parameters")?.namedChildren ?? [];
  return components.map(({ start, end }) => ({ start, end, effect: "acts" }));
}

/** Instance fields and their blocks are the class's own tokens, which are compared in order. */
function stepsOf(member: SyntaxNode): Step[] {
  const { type, start, end } = member;
  if (type === "enum_constant" || type === "static_initializer") return [{ start, end, effect: "acts" }];
  const isStatic = type === "constant_declaration" || (type === "field_declaration" && hasModifier(member, "static"));
  if (!isStatic) return [];
  return member
    .fields("declarator")
    .map((declarator) => initialiserStep(declarator, declarator.fields("value"), EFFECTS));
}

function writtenBy(node: SyntaxNode): SyntaxNode | undefined {
  if (node.type === "assignment_expression") return node.field("left")?.field("array") ?? node.field("left");
  if (node.type !== "method_invocation" || node.parent?.type !== "expression_statement") return undefined;
  return LEAVES_RECEIVER.test(node.field("name")?.text ?? "") ? undefined : node.field("object");
}

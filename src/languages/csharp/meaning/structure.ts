import type { Step, Structure } from "../../meaning.js";
import { preprocessorConditions } from "../../toolkit/meaning/conditions.js";
import {
  annotatedNames,
  type EffectRules,
  initialiserStep,
  LEAVES_RECEIVER,
  writesIn,
} from "../../toolkit/meaning/steps.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { setOf } from "../../toolkit/words.js";
import { modifiersOf } from "../extract/declarations.js";

const EFFECTS: EffectRules = {
  deferred: setOf("lambda_expression anonymous_method_expression"),
  calls: setOf("invocation_expression object_creation_expression assignment_expression postfix_unary_expression"),
  pure: /^(?:null|default|nameof|[\w.]*(?:Logger|ForContext|TimeSpan\.\w+|Array\.Empty)|new (?:Regex|object|\w*(?:List|Dictionary|Set)))\b/,
  reads: setOf(""),
};

// Only compilers, debuggers and linters read these.
const INERT_ATTRIBUTES =
  /(?:^|\.)(?:Obsolete|SuppressMessage|MethodImpl|Debugger\w+|Pure|ExcludeFromCodeCoverage|EditorBrowsable|Flags|(?:Not|Maybe|Allow)Null\w*|MemberNotNull\w*|DoesNotReturn)$/;

const CONDITIONAL = /^[ \t]*#[ \t]*(if|elif|else|endif)\b((?:(?!\/\/).)*)/gm;

export function csharpStructure(root: SyntaxNode, text: string): Structure {
  const bodies = root.descendants(({ type }) => type === "declaration_list");
  const records = root.descendants(({ type }) => type === "record_declaration");
  const constructors = bodies.flatMap((body) => body.childrenOfType("constructor_declaration")).filter(isStatic);
  const statements = constructors.flatMap((node) => node.field("body")?.namedChildren ?? []);
  const directives = [...text.matchAll(CONDITIONAL)].map(({ 0: line, 1: name = "", 2: test = "", index }) => ({
    name,
    test,
    start: index,
    end: index + line.length,
  }));
  return {
    sequences: [...bodies.map((body) => body.namedChildren.flatMap(stepsOf)), ...records.map(parameterOrder)],
    conditions: preprocessorConditions(directives),
    writes: writesIn(statements, EFFECTS.deferred, writtenBy),
    annotated: annotatedNames(root, setOf("attribute"), INERT_ATTRIBUTES),
  };
}

/** A record is built and taken apart by the position of its parameters. */
function parameterOrder(record: SyntaxNode): Step[] {
  const parameters = record.child("parameter_list")?.namedChildren ?? [];
  return parameters.map(({ start, end }) => ({ start, end, effect: "acts" }));
}

function isStatic(member: SyntaxNode): boolean {
  return modifiersOf(member).includes("static");
}

/** Instance fields are the class's own tokens, which are compared in order. Constants need no order. */
function stepsOf(member: SyntaxNode): Step[] {
  if (member.type === "property_declaration" && member.field("accessors")) {
    // A struct's properties are laid out in memory in the order of the text.
    const isStored =
      member.parent?.parent?.type === "struct_declaration" &&
      /StructLayout/.test(member.parent.parent.child("attribute_list")?.text ?? "");
    const step = initialiserStep(member, isStatic(member) ? member.fields("value") : [], EFFECTS);
    return [isStored ? { ...step, effect: "acts" } : step];
  }
  if (member.type !== "field_declaration" || !isStatic(member)) return [];
  const declarators = member.child("variable_declaration")?.childrenOfType("variable_declarator") ?? [];
  return declarators.map((declarator) => initialiserStep(declarator, declarator.namedChildren.slice(1), EFFECTS));
}

function writtenBy(node: SyntaxNode): SyntaxNode | undefined {
  if (node.type === "assignment_expression") {
    const left = node.field("left");
    return left?.type === "element_access_expression" ? left.field("expression") : left;
  }
  if (node.type !== "invocation_expression" || node.parent?.type !== "expression_statement") return undefined;
  const callee = node.field("function");
  return LEAVES_RECEIVER.test(callee?.field("name")?.text ?? "") ? undefined : callee?.field("expression");
}

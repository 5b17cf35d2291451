import { remember } from "../../../model/collections.js";
import { type Expr, OUTSIDE } from "../../expression.js";
import type { Definition } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { returning, type Walker } from "../../toolkit/walk/walker.js";
import { annotationName, annotationsOf, membersOf } from "./modifiers.js";

// Other annotation processors can only write new files, never members of a class that is in the source.
const ADDS_MEMBERS =
  /^(?:Data|Value|Getter|Setter|With(?:er|By)?|(?:Super)?Builder|Delegate|\w+ArgsConstructor|EqualsAndHashCode|FieldNameConstants|StandardException)$/;

const ADDS_CONSTRUCTOR = /Constructor$|Builder$|^(?:Data|Value|StandardException)$/;

const ADDS_LOGGER = /^(?:X?Slf4j|Log|Log4j2?|CommonsLog|JBossLog|Flogger|CustomLog)$/;

const usesLombok = new WeakMap<object, boolean>();

/** Opens a class to which Lombok adds members, and types those that calls are chained on. */
export function addLombokMembers(node: SyntaxNode, inner: Walker): void {
  const annotations = [node, ...membersOf(node).filter(isNoType)].flatMap(annotationsOf);
  const used = annotations.filter((annotation) => isLomboks(annotation, inner)).map(annotationName);
  const type = inner.type as Definition;
  if (used.some((name) => ADDS_LOGGER.test(name))) inner.defineHidden("log", OUTSIDE);
  if (!used.some((name) => ADDS_MEMBERS.test(name))) return;
  type.open = true;
  if (used.some((name) => ADDS_CONSTRUCTOR.test(name))) inner.defineHiddenConstructor();
  const fields = inner.members.filter(({ kind, start, end }) => kind === "field" && end > start);
  const self = inner.self;
  for (const { name, value = OUTSIDE } of fields) {
    const property = name.charAt(0).toUpperCase() + name.slice(1);
    inner.defineHidden(`get${property}`, returning(value));
    if (used.includes("With")) inner.defineHidden(`with${property}`, returning(self));
  }
  if (used.some((name) => name.endsWith("Builder"))) {
    const builder = builderOf(self, fields);
    for (const name of ["builder", "toBuilder"]) inner.defineHidden(name, returning(builder));
  }
}

function isNoType(member: SyntaxNode): boolean {
  return member.type === "field_declaration" || member.field("parameters") !== undefined;
}

function isLomboks(annotation: SyntaxNode, { facts }: Walker): boolean {
  if (annotation.field("name")?.text.startsWith("lombok.")) return true;
  return remember(usesLombok, facts, () =>
    [...facts.bindings, ...facts.wildcards].some(({ value }) => isInLombok(value)),
  );
}

function isInLombok(imported: Expr): boolean {
  if (imported.op === "member") return isInLombok(imported.of);
  return imported.op === "module" && /^lombok(?:\.|$)/.test(imported.specifier);
}

function builderOf(built: Expr, fields: readonly Definition[]): Expr {
  const steps = new Map<string, Expr>();
  const builder: Expr = { op: "record", fields: steps };
  for (const { name } of fields) steps.set(name, returning(builder));
  steps.set("build", returning(built));
  return builder;
}

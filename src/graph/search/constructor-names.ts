// A constructor is called through its class, an alias or an heir, and seldom by its own name, which most files hold.
import { lastName } from "../../languages/expression.js";
import { holdsWord } from "../../model/text.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";

const CLASS_OR_SUPER = /\b(?:super\([^()]*\)|parent|[A-Z]+[a-z]\w*)(?:\.|::)$/;

// A class's heading, an import, a line of a list of bases, or a further alias at the top level.
const MAY_EXTEND = /\b(?:class|extends|import)\b|^\s*(?:[\w.]+, ?)*[\w.]*(?:\):)?\s*(?:#|$)|^\w+ = [\w.:]+\s*(?:#|$)/;

/**
 * The files in which a name may lead to a constructor.
 * @param carrier What bears the name: the constructor, a class that has it, or an alias of one.
 */
export function thoseConstructing(files: readonly SourceFile[], name: string, carrier: Entity): readonly SourceFile[] {
  const isOwnName = carrier.definition.constructs && name === carrier.name && name !== carrier.parent?.name;
  const isAlias = !carrier.definition.constructs && !carrier.isType;
  if (!isOwnName && !isAlias) return files;
  const leadsThere = (line: string): boolean => (isAlias ? mayExtend(line, name) : callsOnValue(line, name));
  return files.filter(({ source }) => [...source.linesHolding(name)].some(leadsThere));
}

/** Whether it calls a constructor by its own name, such as `__init__`, on something other than a class or `super`. */
function callsOnValue(line: string, name: string): boolean {
  const receivers = line.split(name).slice(0, -1);
  return receivers.some((before) => /(?:\.|->|::)$/.test(before) && !CLASS_OR_SUPER.test(before));
}

function mayExtend(line: string, alias: string): boolean {
  return holdsWord(line, alias) && MAY_EXTEND.test(line);
}

/** The variables and fields that hold what is written as one of `names`, as `Model = Base` does. */
export function aliasesIn(file: SourceFile, names: ReadonlySet<string>): Entity[] {
  return file.entities.filter(
    ({ definition: { value } }) => (value?.op === "name" || value?.op === "member") && names.has(value.name),
  );
}

/** The classes with a base that is written as one of `names`. */
export function classesBasedOn(file: SourceFile, names: ReadonlySet<string>): Entity[] {
  const { definitions } = file.facts;
  return file.entities.filter(
    ({ kind, definition }) =>
      kind === "class" && definition.bases?.some((base) => names.has(lastName(base, definitions) ?? "")),
  );
}

// A constructor is called through its class, an alias or an heir, and seldom by its own name, which most files hold.
import { lastName } from "../../languages/expression.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";

const CLASS_OR_SUPER = /\b(?:super\([^()]*\)|parent|[A-Z]+[a-z]\w*)(?:\.|::)$/;

/** The files that call a constructor by its own name, such as `__init__`, on something other than a class or `super`. */
export function thoseCallingOnValue(files: readonly SourceFile[], name: string): SourceFile[] {
  const callsIt = (line: string): boolean =>
    line
      .split(name)
      .slice(0, -1)
      .some((before) => /(?:\.|->|::)$/.test(before) && !CLASS_OR_SUPER.test(before));
  return files.filter(({ source }) => [...source.linesHolding(name)].some(callsIt));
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

import { remember } from "../../model/collections.js";
import { type Entity, textOf } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";

const WORD = /\w+/g;

/** A function that is inside no other. */
interface WrittenFunction {
  entity: Entity;
  /** What stands between it and the function before it, such as imports or `export`. */
  lead: string;
}

/**
 * The functions of a changed file that read the same on its other side, and name no function that was edited, even
 * through others. There are none when anything outside functions differs, since an import or a variable can change
 * what any of them means.
 */
export function untouchedFunctions(file: SourceFile, otherSide: SourceFile | undefined): Entity[] {
  if (!otherSide) return [];
  const [own, others] = [functionsOf(file), functionsOf(otherSide)];
  if (textAround(own, file) !== textAround(others, otherSide)) return [];
  const edited = [...missingFrom(others, own), ...missingFrom(own, others)];
  const variables = file.entities.filter(({ kind }) => kind === "variable" || kind === "field");
  const touched = withUsers(edited, [...own.map(({ entity }) => entity), ...variables]);
  return own.map(({ entity }) => entity).filter((entity) => !touched.has(entity));
}

function functionsOf({ entities, source }: SourceFile): WrittenFunction[] {
  const isInFunction = ({ parent }: Entity): boolean =>
    parent !== undefined && (parent.isCallable || isInFunction(parent));
  const functions = entities.filter((entity) => entity.isCallable && !isInFunction(entity));
  return functions.map((entity, index) => ({
    entity,
    lead: source.text.slice(functions[index - 1]?.definition.end ?? 0, entity.definition.start).trim(),
  }));
}

function textAround(functions: readonly WrittenFunction[], { source }: SourceFile): string {
  const rest = source.text.slice(functions.at(-1)?.entity.definition.end ?? 0);
  return functions.map(({ lead }) => lead).join("") + rest.trim();
}

function missingFrom(side: readonly WrittenFunction[], functions: readonly WrittenFunction[]): Entity[] {
  const keyOf = ({ entity, lead }: WrittenFunction): string => `${entity.id} ${lead} ${textOf(entity)}`;
  const present = new Set(side.map(keyOf));
  return functions.filter((it) => !present.has(keyOf(it))).map(({ entity }) => entity);
}

function withUsers(edited: readonly Entity[], candidates: readonly Entity[]): Set<Entity> {
  const touched = new Set(edited);
  const byWord = new Map<string, Entity[]>();
  for (const candidate of candidates) {
    for (const word of new Set(textOf(candidate).match(WORD))) remember(byWord, word, () => []).push(candidate);
  }
  // The loop also visits what it adds.
  for (const { name, definition, parent } of touched) {
    const calledAs = definition.constructs && parent ? parent.name : name;
    const word = calledAs.match(WORD)?.[0] ?? "";
    for (const user of byWord.get(word) ?? []) touched.add(user);
    byWord.delete(word);
  }
  return touched;
}

import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Comparison, SymbolPair } from "../comparison.js";
import { swapped } from "./order.js";
import { conventionsOf, editedFiles, structureOf, withSuccessor } from "./structure.js";

// `:id`, `{id}`, `<id>`, `[id]`, `*` and regular expressions.
const VARIABLE_SEGMENT = /[:{<[*(]/;
const TAKES_THE_REST = /\*|<path:|:path\}|\.\.\./;

/** The routes that changed places with one that fits some of the same requests. */
export function reorderedRoutes(comparison: Comparison): SymbolPair[] {
  return editedFiles(comparison).flatMap(({ before, after }) => {
    if (!conventionsOf(before).routesInOrder) return [];
    const routes = before.symbols
      .filter(({ kind }) => kind === "route")
      .sort((a, b) => a.definition.start - b.definition.start)
      .flatMap((route) => withSuccessor(comparison, route));
    const swaps = swapped(
      routes.filter((route) => route.after.file === after),
      (route) => route.after.definition.start,
    );
    return swaps.filter(([a, b]) => overlap(a.after.name, b.after.name)).flat();
  });
}

/** For names such as `GET /users/:id`. */
function overlap(a: string, b: string): boolean {
  const [[verbsA = "", pathA = ""], [verbsB = "", pathB = ""]] = [a.split(" "), b.split(" ")];
  const anyVerb = [verbsA, verbsB].some((verbs) => /^(?:ALL|ANY|USE|\*)$/.test(verbs));
  if (!anyVerb && !verbsA.split("|").some((verb) => verbsB.split("|").includes(verb))) return false;
  const [left, right] = [pathA.split("/"), pathB.split("/")];
  for (let at = 0; at < Math.max(left.length, right.length); at++) {
    const segments = [left[at], right[at]];
    if (segments.some((segment) => TAKES_THE_REST.test(segment ?? ""))) return true;
    if (segments.includes(undefined)) return false;
    if (left[at] !== right[at] && !segments.some((segment) => VARIABLE_SEGMENT.test(segment ?? ""))) return false;
  }
  return true;
}

/** The enum members that others pushed to another position, where some code reads that position. */
export function shiftedMembers(comparison: Comparison): SymbolPair[] {
  return editedFiles(comparison).flatMap(({ before, after }) => {
    const { positionReaders } = conventionsOf(after);
    if (!positionReaders) return [];
    const { project } = comparison.head.searchFor(after);
    const isRead = ({ name }: Entity): boolean =>
      project
        .filesMentioning(name, "production")
        .some(({ path }) => positionReaders.some((word) => project.mentions(path, word)));
    const now = positionsIn(after);
    return [...positionsIn(before)]
      .flatMap(([member, position]) =>
        withSuccessor(comparison, member).filter((pair) => now.get(pair.after) !== position),
      )
      .filter((pair) => pair.after.parent && isRead(pair.after.parent));
  });
}

function positionsIn(file: SourceFile): Map<Entity, number> {
  const { sequences = [] } = structureOf(file);
  const lists = sequences.map((steps) => steps.map(({ start }) => file.symbolAt(start)).filter(isEnumMember));
  return new Map(lists.flatMap((members) => members.map((member, position) => [member, position] as const)));
}

/** A constant whose declaration names no type. */
export function isEnumMember({ kind, definition, parent, file }: Entity): boolean {
  if (kind !== "variable" || !parent?.isType) return false;
  const { start, bodyStart = definition.start } = parent.definition;
  const header = file.source.text.slice(start, bodyStart);
  return (
    /\benum\s/.test(header) &&
    !/\bstatic\b/.test(file.source.text.slice(definition.start, definition.bodyStart ?? definition.start))
  );
}

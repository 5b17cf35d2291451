import { groupBy, sortedUnique } from "../../model/collections.js";
import type { Location } from "../../model/finding.js";
import { capitalised, listNames } from "../../model/text.js";
import type { Data } from "../input/yaml.js";

/** One value in a file, under the dotted path of its keys. */
export interface Setting {
  key: string;
  value: string;
  line: number;
}

/** Something that is deployed or run as a whole: a resource, a manifest, a job. */
export interface Part {
  name: string;
  file: string;
  line: number;
  settings: readonly Setting[];
}

export interface PartEdit {
  before: Part | undefined;
  after: Part | undefined;
  /** The settings that only one side has in this form. */
  lost: Setting[];
  gained: Setting[];
}

/** Pairs parts by name, so that one which moves to another file or place is no edit. */
export function editedParts(before: readonly Part[], after: readonly Part[]): PartEdit[] {
  const old = groupBy(before, ({ name }) => name);
  const paired = after.map((part) => ({ before: old.get(part.name)?.shift(), after: part }));
  const removed = [...old.values()].flat().map((part) => ({ before: part, after: undefined }));
  return [...paired, ...removed]
    .map((sides) => ({ ...sides, lost: onlyIn(sides.before, sides.after), gained: onlyIn(sides.after, sides.before) }))
    .filter((edit) => !edit.before || !edit.after || edit.lost.length + edit.gained.length > 0);
}

function onlyIn(part: Part | undefined, other: Part | undefined): Setting[] {
  const spell = ({ key, value }: Setting): string => `${key}=${value}`;
  const others = groupBy(other?.settings ?? [], spell);
  return (part?.settings ?? []).filter((setting) => !others.get(spell(setting))?.pop());
}

/** The items of a list share their key, so that one which is inserted does not change the others. */
export function settingsOf({ text, line, items, fields }: Data, key = ""): Setting[] {
  if (items.length + fields.size === 0) return [{ key, value: text, line }];
  const inFields = [...fields].flatMap(([name, value]) => settingsOf(value, key ? `${key}.${name}` : name));
  return [...inFields, ...items.flatMap((item) => settingsOf(item, key))];
}

export function locationOf({ before, after, gained }: PartEdit): Location {
  if (after) return { file: after.file, line: (before && gained[0]?.line) ?? after.line };
  return { file: before?.file ?? "", line: before?.line, at: "mergeBase" };
}

/** "Removes `a`, changes `image` in `b` and adds `c`." Values are left out, since some are secrets. */
export function describeEdits(edits: readonly PartEdit[]): string {
  const namesOf = (some: readonly PartEdit[]): string =>
    listNames(some.map(({ before, after }) => (after ?? before)?.name ?? ""));
  const [removed, added] = [edits.filter(({ after }) => !after), edits.filter(({ before }) => !before)];
  const changed = edits.filter(({ before, after }) => before && after);
  const keys = sortedUnique(
    changed.flatMap(({ lost, gained }) => [...lost, ...gained].map(({ key }) => lastKeys(key))),
  );
  const clauses = [
    removed.length > 0 && `removes ${namesOf(removed)}`,
    changed.length > 0 && `changes ${listNames(keys)} in ${namesOf(changed)}`,
    added.length > 0 && `adds ${namesOf(added)}`,
  ];
  return `${capitalised(clauses.filter(Boolean).join("; "))}.`;
}

function lastKeys(key: string): string {
  return key.split(".").slice(-2).join(".");
}

import type { Comparison } from "../../../diff/comparison.js";
import type { Codebase } from "../../../graph/codebase.js";
import type { Route } from "../../../graph/routes/route.js";
import { routesServedBy } from "../../../graph/routes/routes.js";
import { firstOfEach, remember } from "../../../model/collections.js";
import { capitalised, listNames } from "../../../model/text.js";
import type { Entity } from "../../../source/entity.js";
import type { CheckContext } from "../../check.js";
import { formerPlaceOf, joinReviews, placeOf, type Review } from "../drafts.js";
import { mayBecome } from "../routes/edits.js";
import { parameterNamesOf } from "../routes/urls.js";
import type { ContractDraft } from "../rules.js";
import { declarationOf, declaredFields, type Field, type Fields } from "./declared.js";
import { type Exposure, exposuresOf } from "./exposure.js";
import { listedFields, listsFields } from "./listed.js";

type Entry = [name: string, field: Field];

interface FieldEdits {
  removed: Entry[];
  added: Entry[];
  required: Entry[];
  /** The old and the new, when they differ. */
  policies?: string[] | undefined;
}

type EditKind = "removed" | "added" | "required";

const NO_EDITS: FieldEdits = { removed: [], added: [], required: [] };

const MAX_EVIDENCE = 5;

/** Routes are looked for only once a type's fields are seen to differ. */
export function reviewFields(context: CheckContext): Review {
  const { comparison } = context.diff;
  const known = new Map<Entity, FieldEdits>();
  const editsOf = (type: Entity): FieldEdits => remember(known, type, () => fieldEdits(type, comparison));
  const { drafts, additions } = joinReviews(
    editedSymbols(context).map((symbol) => reviewSymbol(symbol, editsOf, comparison)),
  );
  // An edit of a base shows again in each subclass that the change also edits.
  const perEdit = firstOfEach(drafts, ({ file, line, at, message }) =>
    [file, line, at, message.replace(/^`\w+`|, which may.*/g, "")].join(),
  );
  // A type and the schema that validates it say the same of one route.
  return { drafts: firstOfEach(perEdit, ({ message }) => message.replace(/^(?:`\w+`|A schema)/, "")), additions };
}

/** A type's fields may be symbols of their own, as C#'s properties are, so its text tells whether it changed. */
function editedSymbols({ diff: { comparison }, files }: CheckContext): Entity[] {
  const isRewritten = (type: Entity): boolean => {
    const successor = comparison.successorOf(type);
    return successor !== undefined && declarationOf(successor) !== declarationOf(type);
  };
  const types = comparison.pairs.flatMap(({ before }) => before?.entities.filter(({ isType }) => isType) ?? []);
  const modified = comparison.changes.flatMap(({ change, before }) => (before && change === "modified" ? before : []));
  return [...new Set([...types.filter(isRewritten), ...modified])].filter(
    ({ isTest, file }) => !isTest && files.isInside(file.path) && files.kinds.of(file.path) === "source",
  );
}

function reviewSymbol(symbol: Entity, editsOf: (type: Entity) => FieldEdits, comparison: Comparison): Review {
  const edits = editsOf(symbol);
  const differs = edits.removed.length + edits.added.length + edits.required.length > 0 || edits.policies;
  const remains = ({ route }: Exposure): boolean => {
    const heirs = heirsOf(route, comparison);
    return heirs !== undefined && (heirs.length === 0 || heirs.some((heir) => mayBecome(route, heir)));
  };
  // A client fills a path by position, so a parameter's name is not its concern.
  const isInPath = (name: string, route: Route): boolean =>
    [route, ...(heirsOf(route, comparison) ?? [])].some(({ path }) => parameterNamesOf(path).includes(name));
  const exposures = differs ? exposuresOf(symbol, comparison.base).filter(remains) : [];
  // A field that moves from a base into its subclass is no change to a route that has the subclass.
  const showing = (kind: EditKind, [name]: Entry): Exposure[] =>
    exposures.filter(
      ({ type, takes, route }) =>
        (takes ? !isInPath(name, route) : kind !== "required") && editsOf(type)[kind].some(([other]) => other === name),
    );
  const shown = (kind: EditKind): Entry[] => edits[kind].filter((entry) => showing(kind, entry).length > 0);
  const [removed, added, required] = [shown("removed"), shown("added"), shown("required")];
  const affected = [
    ...removed.flatMap((entry) => showing("removed", entry)),
    ...required.flatMap((entry) => showing("required", entry)),
  ];
  if (edits.policies) affected.push(...exposures);
  if (affected.length > 0)
    return { drafts: [describe(symbol, { ...edits, removed, added, required }, affected)], additions: [] };
  const prefix = symbol.isType ? `${symbol.name}.` : "";
  return { drafts: [], additions: added.map(([name, field]) => ({ name: prefix + name, ...placeOf(field) })) };
}

/** What the route's handler serves at the head. Undefined when the handler is gone. */
function heirsOf({ handler, symbol }: Route, comparison: Comparison): Route[] | undefined {
  const heir = comparison.successorOf(handler ?? symbol);
  return heir && routesServedBy(comparison.head, heir);
}

function fieldsOf(symbol: Entity, codebase: Codebase): Fields | undefined {
  if (listsFields(symbol)) return listedFields(symbol);
  return symbol.isType ? declaredFields(symbol, codebase) : undefined;
}

function fieldEdits(before: Entity, comparison: Comparison): FieldEdits {
  const after = before.kind === "module" ? undefined : comparison.successorOf(before);
  const old = after && fieldsOf(before, comparison.base);
  const now = old && fieldsOf(after, comparison.head);
  if (!old || !now || now.byName.size === 0) return NO_EDITS;
  const gainsUnseen = now.unseen.some((source) => !old.unseen.includes(source));
  const losesUnseen = old.unseen.some((source) => !now.unseen.includes(source));
  // A nested field is compared only while both sides spell out the object around it.
  const isListedIn = ({ byName }: Fields, name: string): boolean => {
    const parent = name.slice(0, name.lastIndexOf(".") + 1);
    return [...byName.keys()].some((other) => other.startsWith(parent));
  };
  const hasGetter = (name: string): boolean =>
    after.membersNamed(`get${capitalised(name)}`).length > 0 ||
    after.membersNamed(name).some(({ isCallable, definition }) => isCallable && definition.signature);
  const isNewlyRequired = ([name, { required }]: Entry): boolean =>
    required && !old.byName.get(name)?.required && isListedIn(old, name) && (old.byName.has(name) || !losesUnseen);
  const isKept = ([name, field]: Entry): boolean =>
    now.byName.has(name) ||
    !isListedIn(now, name) ||
    (hasGetter(name) && ![...now.byName.values()].some((other) => other.name === field.name));
  return {
    removed: gainsUnseen ? [] : [...old.byName].filter((entry) => !isKept(entry)),
    added: [...now.byName].filter(([name]) => !old.byName.has(name)),
    required: [...now.byName].filter(isNewlyRequired),
    policies: old.policy === now.policy ? undefined : [old.policy ?? "", now.policy ?? ""],
  };
}

function describe(
  symbol: Entity,
  { removed, added, required, policies }: FieldEdits,
  exposures: readonly Exposure[],
): ContractDraft {
  const routes = [...new Map(exposures.map(({ route }) => [route.name, route])).values()];
  const names = (entries: readonly Entry[]): string => listNames(entries.map(([name]) => name));
  const [old, now] = [removed[0]?.[1], added[0]?.[1]];
  const isRename = removed.length === 1 && added.length === 1 && (old?.name === now?.name || old?.line === now?.line);
  const others = isRename ? required.filter(([, field]) => field !== now) : required;
  const events = [
    removed.length > 0 && (isRename ? `renames ${names(removed)} to ${names(added)}` : `loses ${names(removed)}`),
    others.length > 0 && `now requires ${names(others)}`,
    policies && (policies[1] ? `is now serialised with \`${policies[1]}\`` : `loses \`${policies[0]}\``),
  ].filter(Boolean);
  const isNamed = symbol.isType || (symbol.kind === "variable" && symbol.name !== "schema");
  const subject = isNamed ? `\`${symbol.name}\`` : "A schema";
  const users = `\`${routes[0]?.name}\`${routes.length > 1 ? ` and ${routes.length - 1} more` : ""}`;
  const newest = isRename ? now : required[0]?.[1];
  return {
    rule: "field-changed",
    about: symbol.id,
    message: `${subject} ${events.join(" and ")}, which may break clients of ${users}.`,
    ...(newest ? placeOf(newest) : formerPlaceOf(old ?? { file: symbol.file.path, line: symbol.symbol.startLine })),
    evidence: routes.slice(0, MAX_EVIDENCE).map((route) => ({ ...formerPlaceOf(route), text: `\`${route.name}\`` })),
    causes: [symbol.file.path],
  };
}

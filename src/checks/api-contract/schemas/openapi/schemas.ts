import { remember } from "../../../../model/collections.js";
import { capitalised } from "../../../../model/text.js";
import { Unreadable } from "../../../input/text.js";
import type { Data } from "../../../input/yaml.js";
import { placeOf, type Review, unreadable } from "../../drafts.js";
import type { ContractDraft } from "../../rules.js";
import { breaks, mayBreak, removal } from "../breaks.js";
import type { Node } from "./documents.js";
import { isMarked, keywordOf, type Shape, shapeOf } from "./shape.js";
import { compareValues, type Direction, typesFit } from "./values.js";

// Recursive schemas that were rearranged can pair each with every other.
const MAX_PAIRS = 200_000;

/** One schema on both sides, and where a client meets it. */
export interface SchemaPair {
  old: Node;
  now: Node;
  direction: Direction;
  /** `POST /orders`. */
  operation: string;
  /** `Order.items[]`. Empty for a body that is no component. */
  path: string;
}

/** For a `$ref` that leads nowhere. One that the change leaves as it was hides no change. */
export function unfollowed(old: Node | undefined, now: Node | undefined): ContractDraft[] {
  const [before, after] = [old?.text("$ref"), now?.text("$ref")];
  const node = after === undefined ? old : now;
  if (before === after || !node) return [];
  const error = new Unreadable(`\`${after ?? before}\` leads to nothing that can be read in the repository`, node.line);
  return [unreadable({ file: node.file, ...(node === old && { at: "mergeBase" }) }, error)];
}

/** Each pair of schemas is compared once in each direction, which ends cycles and reports a shared component once. */
export function compareSchemas(roots: readonly SchemaPair[]): Review {
  const review: Review = { drafts: [], additions: [] };
  const seen = { request: new Map<Data, Set<Data>>(), response: new Map<Data, Set<Data>>() };
  const queue = [...roots];
  for (const pair of queue) {
    if (queue.length > MAX_PAIRS) {
      review.drafts.push(unreadable(placeOf(pair.now), new Unreadable("its schemas are too many to compare")));
      break;
    }
    const [oldData, newData] = [identityOf(pair.old), identityOf(pair.now)];
    const partners = remember(seen[pair.direction], oldData, () => new Set<Data>());
    if (partners.has(newData)) continue;
    partners.add(newData);
    queue.push(...comparePair(pair, review));
  }
  return review;
}

const identityOf = (schema: Node): Data => (schema.data.fields.size === 1 ? schema.resolved : schema).data;

/** Adds to the review, and returns the pairs within. */
function comparePair(given: SchemaPair, review: Review): SchemaPair[] {
  const [old, now] = [shapeOf(given.old), shapeOf(given.now)];
  if (old.unresolved || now.unresolved) {
    review.drafts.push(...unfollowed(old.unresolved, now.unresolved));
    if (old.unresolved?.text("$ref") !== now.unresolved?.text("$ref")) return [];
  }
  const pair = { ...given, path: old.properties.size > 0 ? (old.name ?? given.path) : given.path };
  const hasChoice = old.variants.length + now.variants.length > 0;
  if (hasChoice && (old.variants.length === 0 || now.variants.length === 0))
    return compareVariants(pair, old, now, review);
  const differences = compareValues(old, now, pair.direction);
  for (const { keyword, text, where, certain } of differences) {
    const message = `${capitalised(subjectOf(pair))} ${text}.${certain ? "" : " Existing clients may not expect that."}`;
    review.drafts.push((certain ? breaks : mayBreak)(`${aboutOf(pair)} ${keyword}`, message, where));
  }
  if (differences.some(({ keyword }) => keyword === "type")) return [];
  const inner = Object.entries({ items: "[]", additionalProperties: ".*" }).flatMap(([key, step]) => {
    const [before, after] = [keywordOf(old.parts, key), keywordOf(now.parts, key)];
    return before && after ? { ...pair, old: before, now: after, path: pair.path + step } : [];
  });
  const variants = hasChoice ? compareVariants(pair, old, now, review) : [];
  return [...inner, ...variants, ...compareProperties(pair, old, now, review)];
}

function subjectOf({ path, direction, operation }: SchemaPair): string {
  return `${path && `\`${path}\` in `}the ${direction} of \`${operation}\``;
}

const aboutOf = ({ operation, direction, path }: SchemaPair): string => `${operation} ${direction} ${path}`;

function compareProperties(pair: SchemaPair, old: Shape, now: Shape, { drafts, additions }: Review): SchemaPair[] {
  const isRequest = pair.direction === "request";
  const travels = (schema: Node | undefined): boolean =>
    !schema || !isMarked(schema, isRequest ? "readOnly" : "writeOnly");
  const at = (name: string): SchemaPair => ({ ...pair, path: pair.path ? `${pair.path}.${name}` : name });
  for (const [name, where] of isRequest ? now.required : []) {
    if (old.required.has(name) || !travels(now.properties.get(name))) continue;
    const message = `${capitalised(subjectOf(at(name)))} is now required.`;
    drafts.push(breaks(aboutOf(at(name)), message, where, "Keep it optional, with a default."));
  }
  for (const [name, schema] of now.properties) {
    if (!old.properties.has(name)) additions.push({ name: at(name).path, ...placeOf(schema) });
  }
  return [...old.properties].flatMap(([name, before]) => {
    const [after, property] = [now.properties.get(name), at(name)];
    if (!travels(before)) return [];
    if (!after || (!isRequest && !travels(after))) {
      drafts.push(removal(aboutOf(property), subjectOf(property), before, isMarked(before, "deprecated")));
      return [];
    }
    if (!isRequest && old.required.has(name) && !now.required.has(name)) {
      drafts.push(breaks(aboutOf(property), `${capitalised(subjectOf(property))} can now be left out.`, after));
    }
    return { ...property, old: before, now: after };
  });
}

/** Every form that a client could send must still be taken, and every form that it gets must have been possible. */
function compareVariants(pair: SchemaPair, old: Shape, now: Shape, { drafts }: Review): SchemaPair[] {
  const isRequest = pair.direction === "request";
  const formsOf = (shape: Shape): Shape[] => (shape.variants.length > 0 ? shape.variants.map(shapeOf) : [shape]);
  const [needed, offered] = isRequest ? [formsOf(old), formsOf(now)] : [formsOf(now), formsOf(old)];
  return needed.flatMap((form) => {
    const match = closest(form, offered);
    if (match) {
      const [before, after] = (isRequest ? [form, match] : [match, form]).map(({ parts }) => parts[0]) as [Node, Node];
      return { ...pair, old: before, now: after };
    }
    const label = `\`${form.name ?? (form.types.join(" | ") || "anything")}\``;
    const text = isRequest ? `may no longer take ${label}` : `may now be ${label}`;
    drafts.push(mayBreak(`${aboutOf(pair)} ${label}`, `${capitalised(subjectOf(pair))} ${text}.`, pair.now));
    return [];
  });
}

/** By its name, or else the only one that has its type and properties, or its type. */
function closest(form: Shape, among: readonly Shape[]): Shape | undefined {
  const outline = ({ properties, parts }: Shape): string =>
    [...properties]
      .map(([key, value]) => `${key}=${value.text("const") ?? value.get("enum")?.items[0]?.data.text}`)
      .sort()
      .join() + (keywordOf(parts, "const") ?? keywordOf(parts, "enum")?.items[0])?.data.text;
  const ofType = among.filter((other) => typesFit(form, other));
  const unnamed = ofType.filter(({ name }) => !name || !form.name);
  return (
    among.find(({ name }) => name !== undefined && name === form.name) ??
    ofType.find((other) => outline(other) === outline(form)) ??
    (unnamed.length === 1 ? unnamed[0] : undefined)
  );
}

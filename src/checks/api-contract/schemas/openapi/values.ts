import { listNames } from "../../../../model/text.js";
import type { Node } from "./documents.js";
import { keywordOf, type Shape } from "./shape.js";

export type Direction = "request" | "response";

/** How a schema differs, in words that follow its name. */
export interface Difference {
  keyword: string;
  text: string;
  where: Node;
  certain: boolean;
}

const UPPER_BOUNDS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"];
const LOWER_BOUNDS = ["minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"];

/** Whether every type of `narrow` is among those of `wide`. */
export function typesFit(narrow: Shape, wide: Shape): boolean {
  const allows = (type: string): boolean =>
    wide.types.includes(type) || (type === "integer" && wide.types.includes("number"));
  return wide.types.length === 0 || narrow.types.every(allows);
}

/** A request may come to allow more values, and a response fewer. These are the other changes. */
export function compareValues(old: Shape, now: Shape, direction: Direction): Difference[] {
  const isRequest = direction === "request";
  const differs = (keyword: string, text: string, certain = true): Difference => {
    const where = keywordOf(now.parts, keyword) ?? (now.parts[0] as Node);
    return { keyword, text, where, certain };
  };
  const [narrow, wide] = isRequest ? [old, now] : [now, old];
  if (!typesFit(narrow, wide)) {
    return [differs("type", `changes its type from \`${old.types.join(" | ")}\` to \`${now.types.join(" | ")}\``)];
  }
  const found: Difference[] = [];
  const [before, after] = [old, now].map((shape) => (key: string) => keywordOf(shape.parts, key)?.data.text) as [
    Lookup,
    Lookup,
  ];
  if (narrow.nullable && !wide.nullable && wide.types.length > 0) {
    found.push(differs("nullable", isRequest ? "no longer takes null" : "can now be null"));
  }
  if (before("format") && after("format") && before("format") !== after("format")) {
    const isWider = /^(?:int64|double)$/.test((isRequest ? after : before)("format") ?? "");
    if (!isWider)
      found.push(differs("format", `changes its format from \`${before("format")}\` to \`${after("format")}\``, false));
  }
  const [allowed, possible] = [valuesOf(wide), valuesOf(narrow)];
  const excess = possible?.filter((value) => allowed && !allowed.includes(value)) ?? [];
  if (excess.length > 0) {
    found.push(differs("enum", `${isRequest ? "no longer takes" : "can now be"} ${listNames(excess)}`, isRequest));
  } else if (allowed && !possible) {
    found.push(
      differs("enum", `${isRequest ? "now takes only" : "is no longer limited to"} ${listNames(allowed)}`, isRequest),
    );
  }
  if (!isRequest) return found;

  for (const key of [...UPPER_BOUNDS, ...LOWER_BOUNDS].filter((bound) =>
    isTighter(bound, before(bound), after(bound)),
  )) {
    found.push(differs(key, `now has a \`${key}\` of ${after(key)}`));
  }
  if (after("pattern") && after("pattern") !== before("pattern")) {
    found.push(differs("pattern", "must match a new pattern", before("pattern") === undefined));
  }
  if (after("additionalProperties") === "false" && before("additionalProperties") !== "false") {
    found.push(differs("additionalProperties", "now refuses properties that it does not list"));
  }
  return found;
}

type Lookup = (key: string) => string | undefined;

function valuesOf({ parts }: Shape): string[] | undefined {
  const only = keywordOf(parts, "const");
  const values = only ? [only] : keywordOf(parts, "enum")?.items;
  return values?.map(({ data }) => data.text).filter((text) => text !== "null");
}

function isTighter(key: string, before: string | undefined, after: string | undefined): boolean {
  if (after === undefined) return false;
  if (UPPER_BOUNDS.includes(key)) return Number(after) < Number(before ?? Number.POSITIVE_INFINITY);
  return Number(after) > Number(before ?? (key.endsWith("inimum") ? Number.NEGATIVE_INFINITY : 0));
}

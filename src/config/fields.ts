// The kinds of value that a setting can have, each forgiving of how people type it.
import * as z from "zod/mini";
import { didYouMean } from "../model/errors.js";

export const MAX_PATTERN_LENGTH = 1000;

export const SWITCH_WORDS = new Map([
  ...["true", "yes", "on"].map((word) => [word, true] as const),
  ...["false", "no", "off"].map((word) => [word, false] as const),
]);

/** Lets `tidy` forgive the way a value was typed before `schema` judges it. */
export function tidied<Schema extends z.ZodMiniType>(tidy: (value: unknown) => unknown, schema: Schema) {
  return z.pipe(z.transform(tidy), schema as z.ZodMiniType<z.output<Schema>>);
}

function tidiedText<Schema extends z.ZodMiniType>(tidy: (text: string) => unknown, schema: Schema) {
  return tidied((value) => (typeof value === "string" ? tidy(value.trim()) : value), schema);
}

/** Keys match in any letter case, and a key with no value counts as left out. `advice` follows an unknown key. */
export function section<Shape extends Record<string, z.ZodMiniType>>(shape: Shape, advice?: string) {
  const keys = Object.keys(shape);
  const spellings = new Map(keys.map((key) => [key.toLowerCase(), key]));
  const respell = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
    const entries = Object.entries(value).map(([key, item]) => {
      const known = spellings.get(key.trim().toLowerCase());
      return known ? [known, item ?? undefined] : [key, item];
    });
    return Object.fromEntries(entries);
  };
  // Unknown keys come as one issue, whose message has a line of advice for each.
  const error = (issue: z.core.$ZodRawIssue): string => {
    if (issue.code !== "unrecognized_keys") return `must hold keys such as "${keys[0]}:"`;
    return issue.keys
      .map((key) => didYouMean(key, keys).trim() || (advice ?? `The keys here are ${keys.join(", ")}.`))
      .join("\n");
  };
  return tidied(respell, z.strictObject(shape, { error }));
}

export function optionalSection<Shape extends Record<string, z.ZodMiniType>>(shape: Shape, advice?: string) {
  return z.prefault(section(shape, advice), {});
}

/** One item may stand for a list of it. */
export function list<Item extends z.ZodMiniType>(item: Item) {
  return tidied((value) => [value].flat().filter((entry) => entry !== null && entry !== undefined), z.array(item));
}

export function optionalList<Item extends z.ZodMiniType>(item: Item) {
  return z.prefault(list(item), []);
}

export function wholeNumber(least: number, most: number, fallback: number) {
  const error = `must be a whole number from ${least} to ${most}`;
  const number = z.int({ error }).check(z.gte(least, error), z.lte(most, error));
  return z.prefault(
    tidiedText((typed) => (/^\d+$/.test(typed) ? Number(typed) : typed), number),
    fallback,
  );
}

export function oneOf<const Word extends string>(words: readonly Word[]) {
  return tidiedText((word) => word.toLowerCase(), z.enum(words, { error: `must be one of ${words.join(", ")}` }));
}

export function text(maxLength: number) {
  const error = `must be text of 1 to ${maxLength} characters`;
  return z.string({ error }).check(z.trim(), z.minLength(1, error), z.maxLength(maxLength, error));
}

export const toggle = tidiedText(
  (word) => SWITCH_WORDS.get(word.toLowerCase()) ?? word,
  z.boolean({ error: "must be true or false" }),
);

export const path = tidiedText(
  (typed) => typed.replace(/\\(?![[\](){}])/g, "/").replace(/^\.\//, ""),
  text(MAX_PATTERN_LENGTH),
);

export const glob = path.check(
  z.refine((pattern) => !pattern.startsWith("!"), 'must name what it covers: "!" patterns are not supported'),
);

const ACCOUNT_ERROR = 'must be a GitHub login or team, such as "@LOGIN" or "@ORG/TEAM"';
export const account = tidiedText(
  (name) => (name.startsWith("@") ? name : `@${name}`),
  z.string({ error: ACCOUNT_ERROR }).check(z.regex(/^@[\w-]+(\/[\w.-]+)?$/, ACCOUNT_ERROR)),
);

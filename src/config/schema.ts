import * as z from "zod/mini";
import { didYouMean } from "../model/errors.js";
import { LEVELS } from "../model/level.js";
import { type ApprovalRule, DEFAULT_SETTINGS as DEFAULTS, MAX_DEPTH, type Settings } from "./settings.js";

// GitHub refuses longer label names. The prefix must leave room for "critical".
const MAX_LABEL_LENGTH = 50;
const MAX_PATTERN_LENGTH = 1000;

const SWITCH_WORDS = new Map([
  ...["true", "yes", "on"].map((word) => [word, true] as const),
  ...["false", "no", "off"].map((word) => [word, false] as const),
]);

/** Lets `tidy` forgive the way a value was typed before `schema` judges it. */
function tidied<Schema extends z.ZodMiniType>(tidy: (value: unknown) => unknown, schema: Schema) {
  return z.pipe(z.transform(tidy), schema as z.ZodMiniType<z.output<Schema>>);
}

function tidiedText<Schema extends z.ZodMiniType>(tidy: (text: string) => unknown, schema: Schema) {
  return tidied((value) => (typeof value === "string" ? tidy(value.trim()) : value), schema);
}

/** Keys match in any letter case, and a key with no value counts as left out. */
function section<Shape extends Record<string, z.ZodMiniType>>(shape: Shape) {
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
    return issue.keys.map((key) => didYouMean(key, keys).trim() || `The keys here are ${keys.join(", ")}.`).join("\n");
  };
  return tidied(respell, z.strictObject(shape, { error }));
}

function optionalSection<Shape extends Record<string, z.ZodMiniType>>(shape: Shape) {
  return z.prefault(section(shape), {});
}

/** One item may stand for a list of it. */
function list<Item extends z.ZodMiniType>(item: Item) {
  return tidied((value) => [value].flat().filter((entry) => entry !== null && entry !== undefined), z.array(item));
}

function optionalList<Item extends z.ZodMiniType>(item: Item) {
  return z.prefault(list(item), []);
}

function wholeNumber(least: number, most: number, fallback: number) {
  const error = `must be a whole number from ${least} to ${most}`;
  const number = z.int({ error }).check(z.gte(least, error), z.lte(most, error));
  return z.prefault(
    tidiedText((typed) => (/^\d+$/.test(typed) ? Number(typed) : typed), number),
    fallback,
  );
}

function oneOf<const Word extends string>(words: readonly Word[]) {
  return tidiedText((word) => word.toLowerCase(), z.enum(words, { error: `must be one of ${words.join(", ")}` }));
}

function text(maxLength: number) {
  const error = `must be text of 1 to ${maxLength} characters`;
  return z.string({ error }).check(z.trim(), z.minLength(1, error), z.maxLength(maxLength, error));
}

const toggle = tidiedText(
  (word) => SWITCH_WORDS.get(word.toLowerCase()) ?? word,
  z.boolean({ error: "must be true or false" }),
);

const path = tidiedText(
  (typed) => typed.replace(/\\(?![[\](){}])/g, "/").replace(/^\.\//, ""),
  text(MAX_PATTERN_LENGTH),
);

const glob = path.check(
  z.refine((pattern) => !pattern.startsWith("!"), 'must name what it covers: "!" patterns are not supported'),
);

const ACCOUNT_ERROR = 'must be a GitHub login or team, such as "@LOGIN" or "@ORG/TEAM"';
const account = tidiedText(
  (name) => (name.startsWith("@") ? name : `@${name}`),
  z.string({ error: ACCOUNT_ERROR }).check(z.regex(/^@[\w-]+(\/[\w.-]+)?$/, ACCOUNT_ERROR)),
);

function approval({ count }: ApprovalRule) {
  return optionalSection({ count: wholeNumber(0, 10, count), from: optionalList(account) });
}

const levels = optionalSection({
  medium: wholeNumber(1, 101, DEFAULTS.levels.medium),
  high: wholeNumber(1, 101, DEFAULTS.levels.high),
  critical: wholeNumber(1, 101, DEFAULTS.levels.critical),
}).check(
  z.superRefine(({ medium, high, critical }, context) => {
    if (medium <= high && high <= critical) return;
    context.addIssue(`must rise from medium (${medium}) to high (${high}) to critical (${critical})`);
  }),
);

const scope = section({
  decision: tidied((value) => (typeof value === "number" ? String(value) : value), path),
  paths: optionalList(glob),
  symbols: optionalList(text(MAX_PATTERN_LENGTH)),
  exclude: optionalList(glob),
  owners: optionalList(account),
  severity: z.optional(oneOf(["info", "warning", "critical"])),
});

const rule = section({
  paths: list(glob).check(z.minLength(1, "must list at least one path")),
  level: oneOf(LEVELS),
});

export const settingsSchema = section({
  depth: wholeNumber(1, MAX_DEPTH, DEFAULTS.depth),
  exhaustive: z.prefault(toggle, DEFAULTS.exhaustive),
  ignore: optionalList(glob),
  tests: optionalList(glob),
  levels,
  history: optionalSection({ days: wholeNumber(0, 36_500, DEFAULTS.history.days) }),
  knowledge: optionalList(path),
  decisions: optionalSection({ paths: z.optional(list(glob)), scopes: optionalList(scope) }),
  rules: optionalList(rule),
  approvals: optionalSection({
    medium: approval(DEFAULTS.approvals.medium),
    high: approval(DEFAULTS.approvals.high),
    critical: approval(DEFAULTS.approvals.critical),
  }),
  labels: optionalSection({
    adrReview: z.prefault(text(MAX_LABEL_LENGTH), DEFAULTS.labels.adrReview),
    levelPrefix: z.prefault(text(MAX_LABEL_LENGTH - "critical".length), DEFAULTS.labels.levelPrefix),
  }),
}) satisfies z.ZodMiniType<Settings>;

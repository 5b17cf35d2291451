import * as z from "zod/mini";
import type { CheckInfo } from "../model/finding.js";
import { LEVELS } from "../model/level.js";
import { checksSchema } from "./checks-schema.js";
import { constraintsSchema } from "./constraints-schema.js";
import {
  account,
  glob,
  list,
  MAX_PATTERN_LENGTH,
  oneOf,
  optionalList,
  optionalSection,
  path,
  section,
  text,
  tidied,
  toggle,
  wholeNumber,
} from "./fields.js";
import { type ApprovalRule, DEFAULT_SETTINGS as DEFAULTS, MAX_DEPTH, type Settings } from "./settings.js";

// GitHub refuses longer label names. The prefix must leave room for "critical".
const MAX_LABEL_LENGTH = 50;
const MAX_REASON_LENGTH = 200;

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
  always: z.prefault(toggle, false),
  constraints: z.prefault(constraintsSchema, []),
});

const rule = section({
  paths: optionalList(glob),
  symbols: optionalList(text(MAX_PATTERN_LENGTH)),
  level: oneOf(LEVELS),
  reason: z.optional(text(MAX_REASON_LENGTH)),
  owners: optionalList(account),
}).check(z.refine(({ paths, symbols }) => paths.length + symbols.length > 0, "must list at least one path or symbol"));

export function settingsSchema(checks: readonly CheckInfo[]) {
  return section({
    depth: wholeNumber(1, MAX_DEPTH, DEFAULTS.depth),
    exhaustive: z.prefault(toggle, DEFAULTS.exhaustive),
    ignore: optionalList(glob),
    tests: optionalList(glob),
    levels,
    history: optionalSection({ days: wholeNumber(0, 36_500, DEFAULTS.history.days) }),
    knowledge: optionalList(path),
    decisions: optionalSection({ paths: z.optional(list(glob)), scopes: optionalList(scope) }),
    rules: optionalList(rule),
    checks: checksSchema(checks),
    guards: optionalList(text(MAX_PATTERN_LENGTH)),
    approvals: optionalSection({
      medium: approval(DEFAULTS.approvals.medium),
      high: approval(DEFAULTS.approvals.high),
      critical: approval(DEFAULTS.approvals.critical),
      keepAcrossRebase: z.prefault(toggle, DEFAULTS.approvals.keepAcrossRebase),
    }),
    labels: optionalSection({
      adrReview: z.prefault(text(MAX_LABEL_LENGTH), DEFAULTS.labels.adrReview),
      levelPrefix: z.prefault(text(MAX_LABEL_LENGTH - "critical".length), DEFAULTS.labels.levelPrefix),
    }),
  }) satisfies z.ZodMiniType<Settings>;
}

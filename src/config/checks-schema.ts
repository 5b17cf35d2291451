import * as z from "zod/mini";
import { type CheckInfo, type RuleInfo, ruleIdOf } from "../model/finding.js";
import { isAtLeast, LEVELS } from "../model/level.js";
import { account, glob, oneOf, optionalList, optionalSection, SWITCH_WORDS, section, tidied } from "./fields.js";
import type { CheckSetting } from "./settings.js";

const LOCKED = "cannot be lowered, switched off or given exclusions, or a change could loosen its own gate unseen";

/** `false` and `no` mean `off`. `on` and its like leave the levels as they are. */
function asLevel(value: unknown): unknown {
  const isOn = typeof value === "string" ? SWITCH_WORDS.get(value.trim().toLowerCase()) : value;
  return typeof isOn === "boolean" ? (isOn ? undefined : "off") : value;
}

/** A level alone stands for `{ level }`. */
const setting = tidied(
  (value) => (typeof value === "object" ? value : { level: value }),
  section({
    level: z.optional(tidied(asLevel, z.optional(oneOf(["off", ...LEVELS])))),
    owners: optionalList(account),
    exclude: optionalList(glob),
  }),
);

function settingOf(check: CheckInfo, rules: readonly RuleInfo[]) {
  const loosens = ({ level, exclude }: CheckSetting): boolean =>
    exclude.length > 0 ||
    level === "off" ||
    (level !== undefined && !rules.some((rule) => isAtLeast(level, rule.level)));
  return z.optional(check.locked ? setting.check(z.refine((value) => !loosens(value), LOCKED)) : setting);
}

/** The `checks` setting, which has a key for each check and for each of its rules. */
export function checksSchema(checks: readonly CheckInfo[]): z.ZodMiniType<Record<string, CheckSetting>> {
  const ofChecks = checks.map((check) => [check.id, settingOf(check, Object.values(check.rules))]);
  const ofRules = checks.flatMap((check) =>
    Object.entries(check.rules).map(([rule, info]) => [ruleIdOf({ check: check.id, rule }), settingOf(check, [info])]),
  );
  const shape: Record<string, ReturnType<typeof settingOf>> = Object.fromEntries([...ofChecks, ...ofRules]);
  const withoutEmptyKeys = (all: Record<string, CheckSetting | undefined>): Record<string, CheckSetting> =>
    Object.fromEntries(Object.entries(all).flatMap(([id, value]) => (value ? [[id, value]] : [])));
  return z.pipe(
    optionalSection(shape, "`faultline checks` lists the checks and their rules."),
    z.transform(withoutEmptyKeys),
  );
}

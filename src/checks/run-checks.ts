import { createHash } from "node:crypto";
import type { CheckSetting } from "../config/settings.js";
import { compareText, remember, sortedUnique } from "../model/collections.js";
import { type Finding, ruleIdOf } from "../model/finding.js";
import { globMatcher } from "../model/globs.js";
import { highestLevel, LEVELS } from "../model/level.js";
import type { Check, CheckContext, Draft, Rule } from "./check.js";

type CheckSettings = Readonly<Record<string, CheckSetting>>;

const KEY_LENGTH = 16;

/** The findings of every check that the change concerns, highest level first. */
export async function runChecks(checks: readonly Check[], context: CheckContext): Promise<Finding[]> {
  const settings = context.change.policy.settings.checks;
  const isOn = (check: Check): boolean =>
    Object.keys(check.rules).some((rule) => settingFor(settings, check, rule).level !== "off");
  const running = checks.filter((check) => isOn(check) && check.concerns(context));
  const found = await Promise.all(running.map(async (check) => complete(check, await check.run(context), settings)));
  return found.flat().sort((a, b) => LEVELS.indexOf(b.level) - LEVELS.indexOf(a.level));
}

/** A rule's own setting wins over its check's. Exclusions add up. */
export function settingFor(settings: CheckSettings, check: Pick<Check, "id">, rule: string): CheckSetting {
  const [wide, narrow] = [settings[check.id], settings[ruleIdOf({ check: check.id, rule })]];
  return {
    level: narrow?.level ?? wide?.level,
    owners: narrow?.owners.length ? narrow.owners : (wide?.owners ?? []),
    exclude: [...(wide?.exclude ?? []), ...(narrow?.exclude ?? [])],
  };
}

function complete(check: Check, drafts: readonly Draft[], settings: CheckSettings): Finding[] {
  const keyOf = keyMaker(check);
  const exclusions = new Map<string, (path: string) => boolean>();
  return drafts.toSorted(inOrderOfText).flatMap((draft): Finding[] => {
    const { rule, about: _about, level: stated, title, evidence = [], causes, owners = [], ...told } = draft;
    const defaults = check.rules[rule] as Rule;
    const setting = settingFor(settings, check, rule);
    const isExcluded = remember(exclusions, rule, () => globMatcher(setting.exclude));
    if (setting.level === "off" || isExcluded(draft.file)) return [];
    const level = setting.level ?? stated ?? defaults.level;
    return [
      {
        check: check.id,
        rule,
        level: check.locked ? highestLevel([level, defaults.level]) : level,
        title: title ?? defaults.title,
        ...told,
        evidence,
        causes: sortedUnique(causes ?? [draft.file]),
        owners: sortedUnique([...owners, ...setting.owners]),
        key: keyOf(draft),
      },
    ];
  });
}

function inOrderOfText(a: Draft, b: Draft): number {
  return compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0) || compareText(a.message, b.message);
}

/** Findings about the same thing are told apart by their order. */
function keyMaker(check: Check): (draft: Draft) => string {
  const seen = new Map<string, number>();
  return ({ rule, about }) => {
    const identity = JSON.stringify([check.id, rule, about]);
    const ordinal = (seen.get(identity) ?? 0) + 1;
    seen.set(identity, ordinal);
    return createHash("sha256").update(`${identity}${ordinal}`).digest("hex").slice(0, KEY_LENGTH);
  };
}

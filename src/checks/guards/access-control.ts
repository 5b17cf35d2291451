import type { FileDiff } from "../../diff/files/file-diff.js";
import { compareText } from "../../model/collections.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Draft } from "../check.js";
import { textOf, Unreadable } from "../input/text.js";
import { at, type Data, readYaml } from "../input/yaml.js";
import type { RuleId } from "./rules.js";

const DEMANDS = ["roles", "role", "allow_if"];
const EVERYONE = /^(?:PUBLIC_ACCESS|IS_AUTHENTICATED_ANONYMOUSLY)$/;
const OTHER_SETTINGS = ["firewalls", "role_hierarchy", "access_decision_manager"];

/** One entry of `access_control`. */
interface AccessRule {
  /** All that decides which requests it applies to. */
  selector: string;
  path: string;
  /** Any one of these lets a request in. Empty when everyone may. */
  demand: string;
  line: number;
}

/** A finding in the file, at a line of its old version where the new one has none. */
type Edit = Omit<Draft<RuleId>, "file">;

/** Compares the two versions of Symfony's `security.yaml`. */
export function reviewAccessControl({ file, before, after }: FileDiff): Draft<RuleId>[] {
  const place = (edit: Edit): Draft<RuleId> => {
    const side =
      after && !edit.at ? { file: after.path } : { file: before?.path ?? file.path, at: "mergeBase" as const };
    return { ...edit, ...side, about: `${file.path} ${edit.about}`, causes: [file.path] };
  };
  try {
    const [old, now] = [sectionsOf(before), sectionsOf(after)];
    // Setting security up takes no guard away.
    if (old.length === 0) return [];
    return [...ruleEdits(rulesIn(old), rulesIn(now)), ...settingEdits(old, now)].map(place);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    const message = `Who \`${file.path}\` lets in is unknown, because ${error.message}.`;
    return [place({ rule: "may-be-lost", about: "unreadable", message })];
  }
}

/** Those that hold in production. */
function sectionsOf(file: SourceFile | undefined): Data[] {
  const [root] = file ? readYaml(textOf(file)) : [];
  return [at(root, "security"), at(root, "when@prod", "security")].flatMap((section) => section ?? []);
}

function rulesIn(sections: readonly Data[]): AccessRule[] {
  const entries = sections.flatMap((section) => at(section, "access_control")?.items ?? []);
  return entries.map((entry) => {
    const selector = spelled({
      ...entry,
      fields: new Map([...entry.fields].filter(([key]) => !DEMANDS.includes(key))),
    });
    const written = DEMANDS.flatMap((key) => at(entry, key) ?? []).flatMap((value) => [value, ...value.items]);
    const demands = written.map(({ text }) => text).filter((text) => !/^(?:|~|null)$/.test(text));
    const demand = demands.some((role) => EVERYONE.test(role)) ? "" : demands.sort(compareText).join(" or ");
    return { selector, path: (at(entry, "path") ?? at(entry, "route"))?.text ?? "^/", demand, line: entry.line };
  });
}

/** The same for every layout of a value. The order of keys counts only among firewalls, where the first match wins. */
function spelled(data: Data | undefined, isOrdered = false): string {
  if (!data || data.items.length === 1) return data ? spelled(data.items[0]) : "";
  const fields = [...data.fields].map(([key, value]) => `${key}:${spelled(value)}`);
  const items = data.items.map((item) => spelled(item));
  return `(${[data.text, ...items, ...(isOrdered ? fields : fields.sort(compareText))].join()})`;
}

function ruleEdits(before: readonly AccessRule[], after: readonly AccessRule[]): Edit[] {
  const counterpart = (rule: AccessRule, rules: readonly AccessRule[]): AccessRule | undefined =>
    rules.find(({ selector }) => selector === rule.selector);
  // A second rule for the same requests is never reached.
  const reached = (rules: readonly AccessRule[]): AccessRule[] => rules.filter((it) => counterpart(it, rules) === it);
  const [old, now] = [reached(before), reached(after)];
  const edits = [
    ...now.flatMap((rule) => editOf(counterpart(rule, old), rule)),
    ...old.filter((rule) => !counterpart(rule, now)).map(removalOf),
  ];
  const oldOrder = old.flatMap((rule) => counterpart(rule, now) ?? []);
  const moved = now.filter((rule) => oldOrder.includes(rule)).find((rule, position) => rule !== oldOrder[position]);
  if (!moved) return edits;
  const message = `The \`access_control\` rule for \`${moved.path}\` moves up, and only the first rule that matches applies.`;
  return [...edits, { rule: "changed", about: "order", message, line: moved.line }];
}

function editOf(old: AccessRule | undefined, { selector: about, path, demand, line }: AccessRule): Edit[] {
  if (old?.demand === demand) return [];
  const admitted = demand === "" ? "everyone" : `\`${demand}\``;
  if (!old) {
    const message = `A new \`access_control\` rule lets ${admitted} reach \`${path}\`.`;
    return [{ rule: demand === "" ? "may-be-lost" : "changed", about, message, line }];
  }
  const earlier = old.demand === "" ? "was open to everyone" : `asked for \`${old.demand}\``;
  const message = `\`access_control\` now lets ${admitted} reach \`${path}\`, which ${earlier}.`;
  return [{ rule: demand === "" ? "exempted" : "changed", about, message, line }];
}

/** A later rule, or the controllers, may still ask for as much. */
function removalOf({ selector: about, path, demand, line }: AccessRule): Edit {
  const what = demand === "" ? "opens" : `asks for \`${demand}\` on`;
  const message = `\`access_control\` loses the rule that ${what} \`${path}\`.`;
  return { rule: demand === "" ? "changed" : "may-be-lost", about, message, line, at: "mergeBase" };
}

function settingEdits(before: readonly Data[], after: readonly Data[]): Edit[] {
  return OTHER_SETTINGS.flatMap((key): Edit[] => {
    const [old, now] = [before, after].map((sections) => sections.flatMap((section) => at(section, key) ?? []));
    const written = (values: Data[] = []): string => values.map((it) => spelled(it, key === "firewalls")).join();
    if (written(old) === written(now)) return [];
    return [
      {
        rule: "changed",
        about: key,
        message: `Changes \`${key}\` in Symfony's security settings.`,
        line: now?.[0]?.line,
      },
    ];
  });
}

import { loadFiles } from "../../../graph/codebase.js";
import { firstOfEach, groupBy } from "../../../model/collections.js";
import { escapeRegExp, listNames } from "../../../model/text.js";
import { looksLikeComment } from "../../../source/guessed-comments.js";
import type { SourceFile } from "../../../source/source-file.js";
import type { CheckContext } from "../../check.js";
import { textOf, Unreadable } from "../../input/text.js";
import { attempt, formerPlaceOf, placeOf, type Review, unreadable } from "../drafts.js";
import { isOwn, isSettingsFile } from "../paths.js";
import type { ContractDraft } from "../rules.js";
import { holding, productionFiles } from "../search.js";
import { type Setting, settingsReadBy } from "./code.js";

type Side = "head" | "mergeBase";

// What only a developer or the build runs has no operators.
const TOOLING =
  /(?:^|\/)(?:scripts?|tools?|dev|examples?|samples?|bench\w*|docs?|\.\w+)\/|(?:^|\/)(?:\w+\.config\.[cm]?[jt]s|setup\.py|build\.rs|seed\w*\.\w+)$/;

/** Frameworks take `max-size`, `maxSize` and `MAX_SIZE` for one setting. */
const keyOf = ({ name }: Setting): string => name.replace(/[\W_]/g, "").toLowerCase();

/** The changed files are compared first. The others are read only when that shows a setting gone or newly required. */
export async function reviewSettings(context: CheckContext): Promise<Review> {
  const changed = context.files.inside.filter(
    ({ kind, path }) =>
      !TOOLING.test(path) && (kind === "source" || kind === "unsupported" || (isOwn(kind) && isSettingsFile(path))),
  );
  const [old, now, drafts]: [Setting[], Setting[], ContractDraft[]] = [[], [], []];
  for (const { file, before, after } of await context.diff.read(changed)) {
    const [was, is] = [await settingsIn(before), await settingsIn(after)];
    if (is instanceof Unreadable) drafts.push(unreadable({ file: file.path }, is));
    if (is instanceof Unreadable || was instanceof Unreadable) continue;
    old.push(...was);
    now.push(...is);
  }
  const keysOf = (settings: readonly Setting[]): Set<string> => new Set(settings.map(keyOf));
  const [kept, wasRequired] = [keysOf(now), keysOf(old.filter(({ required }) => required))];
  const dropped = firstOfEach(
    old.filter((setting) => !kept.has(keyOf(setting))),
    keyOf,
  );
  const demanded = firstOfEach(
    now.filter((setting) => setting.required && !wasRequired.has(keyOf(setting))),
    keyOf,
  );
  if (dropped.length + demanded.length === 0) return { drafts, additions: [] };

  const [base, head] = [await filesOf(context, "mergeBase"), await filesOf(context, "head")];
  const removed = dropped.filter((setting) => isRemoved(setting, base, head));
  const required: Setting[] = [];
  for (const setting of demanded) if (await isNewlyRequired(setting, base, head)) required.push(setting);
  return {
    drafts: [...drafts, ...describe(removed, "setting-removed"), ...describe(required, "setting-required")],
    additions: [],
  };
}

async function settingsIn(file: SourceFile | undefined): Promise<Setting[] | Unreadable> {
  if (!file || !isSettingsFile(file.path)) return file ? settingsReadBy(file) : [];
  const { settingsListedIn } = await import("./files.js");
  return attempt(() => settingsListedIn(textOf(file), file.path));
}

async function filesOf(context: CheckContext, side: Side): Promise<SourceFile[]> {
  const snapshot = context.change[side];
  const lists = [...snapshot.files.keys()].filter(
    (path) => isSettingsFile(path) && isOwn(context.files.kinds.of(path)),
  );
  const code = (await productionFiles(context, side)).filter(({ path }) => !isSettingsFile(path));
  return [...code, ...(await loadFiles(context.sources, snapshot, lists))];
}

/** The lines of code that hold the name. */
function mentionsOf(name: string, files: readonly SourceFile[]): string[] {
  const whole = new RegExp(`(?<![\\w-])${escapeRegExp(name)}(?![\\w-])`);
  return holding(files, name.match(/\w+/g) ?? []).flatMap(({ source }) =>
    [...source.linesHolding(name)].filter((line) => whole.test(line) && !looksLikeComment(line)),
  );
}

function isRemoved({ name, file }: Setting, base: readonly SourceFile[], head: readonly SourceFile[]): boolean {
  const isExample = ({ path }: { path: string }): boolean => isSettingsFile(path) && /env[^/]*$/.test(path);
  const reading = (files: readonly SourceFile[]): SourceFile[] => files.filter((it) => !isExample(it));
  if (mentionsOf(name, reading(head)).length > 0) return false;
  // An example may list what the code never read.
  if (isExample({ path: file })) return mentionsOf(name, reading(base)).length > 0;
  // A class may bind it by its last name, so that only its default goes.
  const last =
    name
      .split(/[.:]/)
      .at(-1)
      ?.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase()) ?? name;
  const binders = head.filter(
    ({ source }) => isSettingsFile(file) && source.matches(/@ConfigurationProperties|class \w+(?:Options|Settings)\b/),
  );
  return mentionsOf(last, binders).length === 0;
}

async function isNewlyRequired(
  setting: Setting,
  base: readonly SourceFile[],
  head: readonly SourceFile[],
): Promise<boolean> {
  const namesakesIn = async (files: readonly SourceFile[]): Promise<Setting[]> => {
    const found = await Promise.all(files.map(settingsIn));
    return found
      .flatMap((it) => (it instanceof Unreadable ? [] : it))
      .filter((other) => keyOf(other) === keyOf(setting));
  };
  const earlier = await namesakesIn(holding(base, setting.name.match(/\w+/g) ?? []));
  const defaults = await namesakesIn(head.filter(({ path }) => isSettingsFile(path) && !/env[^/]*$/.test(path)));
  const isSupplied = defaults.some(({ required }) => !required) && !isSettingsFile(setting.file);
  // The code may test for it first, or pass it in itself.
  const name = escapeRegExp(setting.name);
  const handles = new RegExp(
    `["']${name}["'](?:\\s*:|\\s+in\\s|\\]\\s*=[^=])|setdefault\\(["']${name}|\\b${name}=[^=]`,
  );
  const isHandled = mentionsOf(
    setting.name,
    head.filter(({ path }) => path === setting.file),
  ).some((line) => handles.test(line));
  return !earlier.some(({ required }) => required) && !isSupplied && !isHandled;
}

/** One finding for each file. */
function describe(settings: readonly Setting[], rule: "setting-removed" | "setting-required"): ContractDraft[] {
  return [...groupBy(settings, ({ file }) => file)].map(([file, group]) => {
    const [first, ...others] = group as [Setting, ...Setting[]];
    const names = `${others.length > 0 ? "settings" : "setting"} ${listNames(group.map(({ name }) => name))}`;
    const them = others.length > 0 ? "them" : "it";
    const place = rule === "setting-removed" ? formerPlaceOf : placeOf;
    const message =
      rule === "setting-removed"
        ? `Removes the ${names}. A deployment that sets ${them} may behave differently.`
        : `Requires the ${names}. A deployment that lacks ${them} may fail.`;
    const evidence = others.map((setting) => ({ ...place(setting), text: `\`${setting.name}\`` }));
    return { rule, about: file, message, ...place(first), evidence };
  });
}

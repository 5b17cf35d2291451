import type { PathRule } from "../config/settings.js";
import { namesOf, symbolKey } from "../decisions/links/scopes.js";
import { globMatcher } from "../model/globs.js";
import type { CodeSymbol } from "../model/symbol.js";
import { qualifiedName } from "../model/symbol.js";
import { listNames } from "../model/text.js";
import { type CheckContext, type Draft, defineCheck } from "./check.js";
import { fileLocation, symbolLocation } from "./locations.js";

export const pathRule = defineCheck({
  id: "path-rule",
  rules: {
    covered: {
      level: "high",
      title: "a rule covers this change",
      description: "The change touches a path or symbol listed under `rules`, which gives the level.",
    },
  },
  concerns: ({ change }) => change.policy.settings.rules.length > 0,
  run: (context) => context.change.policy.settings.rules.flatMap((rule) => findingFor(rule, context) ?? []),
  forecast: ({ symbol, policy }) =>
    policy.settings.rules
      .filter((rule) => globMatcher(rule.paths)(symbol.file) || namesSymbol(rule, symbol))
      .map(({ level, reason }) => ({ rule: "covered", level, title: reason?.replace(/\.$/, "") })),
});

/** Whether one of the rule's `symbols` names this symbol, or a type around it. */
function namesSymbol(rule: Pick<PathRule, "symbols">, symbol: CodeSymbol): boolean {
  return rule.symbols.some((pattern) => namesOf(symbol).includes(symbolKey(pattern)));
}

/** What moves out of a rule's paths, or is renamed away from its symbols, meets the rule too. */
function findingFor(rule: PathRule, { files, symbols, diff, change }: CheckContext): Draft<"covered"> | undefined {
  const matches = globMatcher(rule.paths);
  const paths = files.inside
    .filter(({ path, previousPath = path }) => matches(path) || matches(previousPath))
    .map(({ path }) => path);
  const namedAtBase = diff.symbols.filter(({ before }) => before && namesSymbol(rule, before.symbol));
  const formerIds = new Set(namedAtBase.map(({ before }) => before?.id));
  const named = symbols.filter(
    (symbol) => symbol.change !== "cosmetic" && (namesSymbol(rule, symbol) || formerIds.has(symbol.previousId ?? "")),
  );
  const [[path], [symbol]] = [paths, named];
  const location = symbol ? symbolLocation(symbol) : path !== undefined && fileLocation(path, change);
  if (!location) return undefined;
  const patterns = [...rule.paths, ...rule.symbols];
  const covered = listNames([...paths, ...named.map(qualifiedName)]);
  const reason = rule.reason?.replace(/\.$/, "");
  return {
    rule: "covered",
    about: patterns.join(),
    level: rule.level,
    ...(reason && { title: reason }),
    message: `${reason ? `${reason}. ` : ""}The rule for ${listNames(patterns)} covers ${covered}.`,
    ...location,
    ...(symbol && { symbol: symbol.id }),
    causes: [...paths, ...named.map(({ file }) => file)],
    owners: rule.owners,
  };
}

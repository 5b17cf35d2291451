import type { DiffedSymbol } from "../../diff/diff-code.js";
import { routesServedBy } from "../../graph/routes/routes.js";
import { groupBy } from "../../model/collections.js";
import type { ChangedSymbol } from "../../model/report.js";
import { qualifiedName } from "../../model/symbol.js";
import { listNames } from "../../model/text.js";
import { type CheckContext, type Draft, defineCheck } from "../check.js";
import { symbolLocation } from "../locations.js";
import { editedUse, type Sensitivity, sensitivityOf } from "./sensitivity.js";

type RuleId = "guard" | "security";

interface Edit extends Sensitivity {
  symbol: ChangedSymbol;
  /** A handler that is only called `POST` goes by its route. */
  name: string;
}

const MAX_EVIDENCE = 10;

const NAMED_BY_PLACE = /^(?:[A-Z]+|default|handler?|loader|action)$/;

const isEdit = ({ change }: DiffedSymbol): boolean => change === "modified" || change === "added";

const ruleOf = ({ topic }: Sensitivity): RuleId => (topic ? "security" : "guard");

export const sensitiveCode = defineCheck<RuleId>({
  id: "sensitive-code",
  rules: {
    guard: {
      level: "medium",
      title: "a guard is edited",
      description: "The code of a guard is edited.",
    },
    security: {
      level: "medium",
      title: "security code is edited",
      description:
        "Code that handles passwords, sign-in, sessions, cookies, signing, encryption or permissions is edited or added.",
    },
  },
  concerns: ({ diff }) => diff.symbols.some(isEdit),
  run: (context) => [...groupBy(sensitiveEdits(context), ruleOf).values()].map(draftOf),
  forecast({ symbol, kind, codebase, policy }) {
    const entity =
      kind === "source" ? codebase.file(symbol.file)?.symbols.find(({ id }) => id === symbol.id) : undefined;
    const found = entity && !entity.isTest && sensitivityOf(entity, codebase, policy.settings.guards);
    return found ? [{ rule: ruleOf(found) }] : [];
  },
});

/** Riskiest first. What a symbol was counts too, so that an edit cannot take away the signs. */
function sensitiveEdits({ diff, symbols, change }: CheckContext): Edit[] {
  const { base, head } = diff.comparison;
  const { guards } = change.policy.settings;
  const edits = new Map(diff.symbols.filter(isEdit).map((edit) => [edit.after?.id, edit]));
  return symbols.flatMap((symbol) => {
    const { before, after } = edits.get(symbol.id) ?? {};
    if (!after) return [];
    const found =
      sensitivityOf(after, head, guards) ?? (before && sensitivityOf(before, base, guards)) ?? editedUse(before, after);
    // A new guard takes nothing away.
    if (!found || !(before || found.topic)) return [];
    const route = NAMED_BY_PLACE.test(after.name) ? routesServedBy(head, after)[0] : undefined;
    return { ...found, symbol, name: route?.name ?? qualifiedName(symbol) };
  });
}

function draftOf(edits: readonly Edit[]): Draft<RuleId> {
  const [first, ...rest] = edits as [Edit, ...Edit[]];
  const names = [...new Set(edits.map(({ name }) => name))];
  const several = names.length > 1;
  const verb = edits.every(({ symbol }) => symbol.change === "added") ? "Adds" : "Edits";
  const topics = new Intl.ListFormat("en-GB").format(new Set(edits.flatMap(({ topic }) => topic ?? [])));
  const proof = first.use && !several ? ` with \`${first.use}\`` : "";
  return {
    rule: ruleOf(first),
    about: "",
    message: first.topic
      ? `${verb} ${listNames(names)}, which ${several ? "handle" : "handles"} ${topics}${proof}.`
      : `Edits the ${several ? "guards" : "guard"} ${listNames(names)}.`,
    ...symbolLocation(first.symbol),
    symbol: first.symbol.id,
    evidence: rest
      .slice(0, MAX_EVIDENCE)
      .map(({ symbol, name }) => ({ ...symbolLocation(symbol), text: `\`${name}\`` })),
    causes: edits.map(({ symbol }) => symbol.file),
  };
}

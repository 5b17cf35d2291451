import type { DiffedSymbol } from "../../diff/diff-code.js";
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
}

const MAX_EVIDENCE = 10;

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
    return found && (before || found.topic) ? { ...found, symbol } : [];
  });
}

function draftOf(edits: readonly Edit[]): Draft<RuleId> {
  const [first, ...rest] = edits as [Edit, ...Edit[]];
  const names = listNames([...new Set(edits.map(({ symbol }) => qualifiedName(symbol)))]);
  const verb = edits.every(({ symbol }) => symbol.change === "added") ? "Adds" : "Edits";
  const topics = new Intl.ListFormat("en-GB").format(new Set(edits.flatMap(({ topic }) => topic ?? [])));
  const proof = first.use && rest.length === 0 ? ` with \`${first.use}\`` : "";
  return {
    rule: ruleOf(first),
    about: "",
    message: first.topic
      ? `${verb} ${names}, which ${rest.length > 0 ? "handle" : "handles"} ${topics}${proof}.`
      : `Edits the ${rest.length > 0 ? "guards" : "guard"} ${names}.`,
    ...symbolLocation(first.symbol),
    symbol: first.symbol.id,
    evidence: rest
      .slice(0, MAX_EVIDENCE)
      .map(({ symbol }) => ({ ...symbolLocation(symbol), text: `\`${qualifiedName(symbol)}\`` })),
    causes: edits.map(({ symbol }) => symbol.file),
  };
}

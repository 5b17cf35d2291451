import type { Constraint } from "../../config/settings.js";
import { gistOf } from "../../decisions/links/links.js";
import { type DecisionRecord, isInForce } from "../../decisions/records/record.js";
import { excerpt } from "../../store/excerpt.js";
import { type CheckContext, type Draft, defineCheck } from "../check.js";
import { missingCompanions, newAdditions, newUses, type Violation } from "./violations.js";

const BROKEN = { level: "high", title: "a decision is broken", needsDecisionReview: true } as const;

export const decisionViolated = defineCheck<Violation["rule"]>({
  id: "decision-violated",
  rules: {
    "never-uses": {
      ...BROKEN,
      description: "Code newly uses what a decision's `neverUses` forbids. Critical for a critical decision.",
    },
    "never-adds": { ...BROKEN, description: "An added line matches a decision's `neverAdds`." },
    "also-changes": { ...BROKEN, description: "Code changes without any of the files in a decision's `alsoChanges`." },
    unchecked: {
      level: "medium",
      title: "a constraint could not be checked",
      description: "A pattern of `neverAdds` takes too long to match.",
    },
  },
  concerns: (context) => constrained(context).length > 0,
  async run(context) {
    const drafts = constrained(context).flatMap((record) =>
      record.constraints.map(async (constraint) =>
        (await violationsOf(constraint, context)).map((found) => findingFor(found, record)),
      ),
    );
    return (await Promise.all(drafts)).flat();
  },
});

function constrained({ decisions }: CheckContext): DecisionRecord[] {
  return decisions.records.filter(({ constraints, status }) => constraints.length > 0 && isInForce(status));
}

async function violationsOf(constraint: Constraint, context: CheckContext): Promise<Violation[]> {
  return [
    ...newUses(constraint, context),
    ...(await newAdditions(constraint, context)),
    ...missingCompanions(constraint, context),
  ];
}

function findingFor({ what, about, ...violation }: Violation, record: DecisionRecord): Draft<Violation["rule"]> {
  const gist = gistOf(record);
  const said = `“${excerpt(gist.text)}”`;
  const isCertain = violation.rule !== "unchecked";
  return {
    ...violation,
    about: `${record.path} ${violation.file} ${about}`,
    ...(isCertain && record.severity === "critical" && { level: "critical" }),
    message: isCertain ? `${what}, against \`${record.path}\`: ${said}` : `${what} in \`${record.path}\`.`,
    remedy: isCertain ? "Keep to the decision, or change it first." : "Write the pattern without nested repeats.",
    evidence: [{ file: record.file, line: gist.line, at: "base", text: record.title }],
    owners: record.owners,
  };
}

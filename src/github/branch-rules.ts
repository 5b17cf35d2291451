import { type GitHub, PAGE_SIZE } from "./client.js";

/** The names of the checks and statuses that rulesets require on a branch. Classic branch protection is not among them. */
export async function requiredChecks({ api, repository }: GitHub, branch: string): Promise<string[]> {
  const rules = await api.paginate(api.repos.getBranchRules, { ...repository, branch, per_page: PAGE_SIZE });
  return rules
    .flatMap((rule) => (rule.type === "required_status_checks" ? (rule.parameters?.required_status_checks ?? []) : []))
    .map(({ context }) => context);
}

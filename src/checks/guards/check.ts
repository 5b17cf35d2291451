import type { ClassifiedFile } from "../../diff/files/classify-files.js";
import { type CheckContext, defineCheck } from "../check.js";
import { RULES } from "./rules.js";

const SYMFONY_SECURITY = /(?:^|\/)config\/(?:packages\/(?:prod\/)?)?security\.ya?ml$/;

export const guardRemoved = defineCheck({
  id: "guard-removed",
  rules: RULES,
  concerns: (context) => changesCode(context) || context.files.inside.some(controlsAccess),
  async run(context) {
    const inCode = changesCode(context) ? (await import("./review.js")).reviewGuards(context) : [];
    const settings = context.files.inside.filter(controlsAccess);
    if (settings.length === 0) return inCode;
    const { reviewAccessControl } = await import("./access-control.js");
    return [...inCode, ...(await context.diff.read(settings)).flatMap(reviewAccessControl)];
  },
});

function changesCode({ diff }: CheckContext): boolean {
  return diff.symbols.some(({ change }) => change !== "cosmetic");
}

function controlsAccess({ path, previousPath = path, kind }: ClassifiedFile): boolean {
  if (kind === "test" || kind === "vendored" || kind === "ignored") return false;
  return SYMFONY_SECURITY.test(path) || SYMFONY_SECURITY.test(previousPath);
}

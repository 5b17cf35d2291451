import type { ClassifiedFile } from "../../diff/files/classify-files.js";
import { defineCheck } from "../check.js";
import { isGraphql, isOwn, isProtobuf, isSettingsFile, mayBeOpenApi } from "./paths.js";
import { RULES } from "./rules.js";

const isSchema = (path: string): boolean => isProtobuf(path) || isGraphql(path);

function mayHoldContract({ path, previousPath = path, kind }: ClassifiedFile): boolean {
  return (
    isOwn(kind) &&
    (kind === "source" || [path, previousPath].some((at) => isSchema(at) || isSettingsFile(at) || mayBeOpenApi(at)))
  );
}

export const apiContract = defineCheck({
  id: "api-contract",
  rules: RULES,
  reads: isSchema,
  concerns: ({ files }) => files.inside.some(mayHoldContract),
  run: async (context) => (await import("./review.js")).reviewContracts(context),
});

import { type CheckContext, defineCheck } from "../check.js";
import { belongsTo, ECOSYSTEMS, type EcosystemFiles } from "./registry.js";
import { RULES } from "./rules.js";

function touched({ files }: CheckContext): EcosystemFiles[] {
  const paths = files.inside.filter(({ kind }) => kind !== "vendored" && kind !== "ignored").map(({ path }) => path);
  return ECOSYSTEMS.filter((ecosystem) => paths.some((path) => belongsTo(ecosystem, path)));
}

export const dependency = defineCheck({
  id: "dependency",
  rules: RULES,
  reads: (path) => /(?:^|\/)(?:Gemfile|[^/]+\.gemspec)$/.test(path),
  concerns: (context) => touched(context).length > 0,
  run: async (context) => (await import("./review.js")).reviewDependencies(touched(context), context),
});

import type { Route } from "../../../graph/routes/route.js";
import type { SourceFile } from "../../../source/source-file.js";
import { fitOf, parseUrl } from "./urls.js";

const CONFIGURATION = /(?:^|\/)next\.config\.[cm]?[jt]s$/;
const REWRITE = /\bsource:\s*(["'`])(\/[^"'`\n]*)\1,\s*destination:/g;

/** Whether Next.js is told to rewrite or redirect the route's path, so that another route may answer for it. */
export function isRewritten(route: Route, files: readonly SourceFile[]): boolean {
  const url = parseUrl(route.path);
  const patterns = files
    .filter(({ path }) => CONFIGURATION.test(path))
    .flatMap(({ source }) => [...source.text.matchAll(REWRITE)].map(([, , pattern = ""]) => pattern));
  return patterns.some((pattern) => {
    const fit = url && fitOf(url, pattern);
    return fit !== undefined && fit.strength > 0 && fit.skipped.length === 0;
  });
}

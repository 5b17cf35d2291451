// Prints a Next.js application's routes for bench/routes.js, without running the application. The paths
// come from the functions with which Next.js 15.5 finds them, and the methods from the TypeScript compiler.
//
//   node bench/support/next-routes.js FOLDER_WITH_NEXT_INSTALLED APPLICATION > routes.txt
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import ts from "typescript6";

const METHOD = /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;
const pageExtensions = ["tsx", "ts", "jsx", "js"];

const [installed, root] = process.argv.slice(2).map((path) => resolve(path));
const fromNext = (path) => createRequire(join(installed, "index.js"))(`next/dist/${path}`);
const entries = fromNext("build/entries");
const { pagesDir, appDir } = fromNext("lib/find-pages-dir").findPagesDir(root);
const matcher = fromNext("server/lib/find-page-file").createValidFileMatcher(pageExtensions, appDir);
const inSource = (appDir ?? pagesDir).startsWith(join(root, "src"));

const mapping = (pagesType, pagePaths) =>
  entries.createPagesMapping({ isDev: false, pageExtensions, pagePaths, pagesType, pagesDir, appDir });

function methodsIn(file) {
  const program = ts.createProgram([file], { allowJs: true, noResolve: true, noLib: true });
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
  return exported.map(({ name }) => name).filter((name) => METHOD.test(name));
}

if (pagesDir) {
  const mapped = await mapping("pages", await entries.collectPagesFiles(pagesDir, matcher));
  const { pageRoutes, pageApiRoutes } = entries.processPageRoutes(mapped, root, inSource);
  for (const { route } of pageRoutes) console.log(`GET ${route}`);
  for (const { route } of pageApiRoutes) console.log(`ANY ${route}`);
}
if (appDir) {
  const mapped = await mapping("app", (await entries.collectAppFiles(appDir, matcher)).appPaths);
  const { appRoutes, appRouteHandlers } = entries.processAppRoutes(mapped, matcher, root, inSource);
  for (const { route } of appRoutes) console.log(`GET ${route}`);
  for (const { route, filePath } of appRouteHandlers)
    for (const method of methodsIn(filePath)) console.log(`${method} ${route}`);
}

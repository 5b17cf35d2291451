import { posix } from "node:path";
import { type Expr, member, moduleOf } from "../../expression.js";
import { fileModule, type ModuleTarget, type Project } from "../../modules.js";
import { folderOf, prefixesOf } from "../../toolkit/folders.js";
import type { DeclarationIndex } from "../../toolkit/modules/declaration-index.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { literalText } from "../extract/syntax.js";
import { argumentsOf, calledName, isCall } from "./syntax.js";

/** The name under which a route file offers its routes to the file that loads it. */
export const FILE_ROUTES = "<routes>";

const [FILE, CONTROLLERS] = ["file:", "controllers:"];

/** The routes of the file at `base_path('routes/api.php')` or `__DIR__ . '/auth.php'`. */
export function routesOfFile(path: SyntaxNode | undefined): Expr | undefined {
  if (!path) return undefined;
  if (path.type === "parenthesized_expression") return routesOfFile(path.namedChildren[0]);
  const helper = isCall(path) ? /^(base|app)_path$/.exec(calledName(path))?.[1] : undefined;
  const written = literalText(helper ? argumentsOf(path)[0] : (path.field("right") ?? path));
  const start = path.field("left")?.text === "__DIR__" ? "./" : helper === "app" ? "app/" : "";
  return written?.endsWith(".php") ? member(moduleOf(FILE + start + written), FILE_ROUTES) : undefined;
}

/** The class of `'Admin\UserController@show'`, whose namespace starts with one that another file sets. */
export function controllerNamed(written: string): Expr {
  const parts = written.split("\\").filter(Boolean);
  return member(moduleOf(CONTROLLERS + parts.slice(0, -1).join(".")), parts.at(-1) ?? "");
}

/** For the specifiers that this file makes up. */
export function laravelModule(
  specifier: string,
  from: string,
  project: Project,
  declared: DeclarationIndex,
): ModuleTarget | undefined {
  if (specifier.startsWith(FILE)) {
    const written = specifier.slice(FILE.length);
    const starts = written.startsWith(".") ? [folderOf(from)] : prefixesOf(from);
    const path = starts.map((start) => posix.join(".", start, written)).find((it) => project.has(it));
    return path ? fileModule(path) : "outside";
  }
  if (!specifier.startsWith(CONTROLLERS)) return undefined;
  const ending = `.${specifier.slice(CONTROLLERS.length)}`.replace(/\.$/, "");
  // Of namesakes, `routes/api.php` means the one under `Api`, and any other file the outermost.
  const own = `.${posix.parse(from).name.toLowerCase()}.`;
  const rank = (namespace: string): number => (`${namespace}.`.toLowerCase().includes(own) ? 0 : namespace.length);
  const files = (name: string): string[] => {
    const fitting = declared.named(name).filter(({ namespace }) => `.${namespace}`.endsWith(ending));
    const [best] = fitting.sort((a, b) => rank(a.namespace) - rank(b.namespace));
    return best ? [best.path] : [];
  };
  return { id: `${specifier} ${from}`, files };
}

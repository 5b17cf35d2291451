import type * as t from "@babel/types";
import { remember } from "../../../model/collections.js";
import type { Project } from "../../modules.js";
import type { Framework } from "../../routing.js";
import { inFolder } from "../../toolkit/folders.js";
import { joinPath } from "../modules/paths.js";
import { Applications } from "../routes/applications.js";
import { itemsOf } from "../routes/arguments.js";
import { exportedRoutes, nodesOf } from "../routes/file-routes.js";
import { dottedName, stringOf, uncast } from "../syntax/nodes.js";

// Remix, and React Router as a framework: each route is a module, found by its name or listed in `app/routes.ts`.

const PACKAGES = ["@remix-run/react", "@remix-run/dev", "@react-router/dev"];

const EXPORTS = { default: "GET", loader: "GET", clientLoader: "GET", action: "POST", clientAction: "POST" };

// A folder whose name ends in a plus only shortens the names in it, as `remix-flat-routes` has it.
const NAMED_MODULE = /^app\/routes\/((?:[^/]+\+\/)*[^/]+?)(?:\/(?:route|index|_layout))?\.[jt]sx?$/;
// With `react-router-auto-routes` every folder does, and a name that starts with a plus is no route.
const NESTED_MODULE = /^app\/routes\/(?!(?:.*\/)?\+)(.+?)(?:\/_layout)?\.[jt]sx?$/;
const NO_MODULE = /(?:^|\/)__|\.(?:server|client)$/;

const ONLY_LAYOUT = /(?:^|[./])_(?!index$)[^./]*$/;

const applications = new Applications(PACKAGES, "react-router.config");

/** For each application, the paths of the modules that its `routes.ts` lists. */
const listings = new WeakMap<Project, Map<string, Map<string, string[]>>>();

export const remix: Framework = {
  name: "remix",
  packages: PACKAGES,
  conventions: {
    paths: /(?:^|\/)app\/.*\.[jt]sx?$/,
    wiringPaths: /(?:^|\/)app\/routes\.[jt]s$/,
    claims: (path, project) => /\/routes\.[jt]s$/.test(path) || pathsOf(path, project).length > 0,
    factsOf: (path, project) =>
      pathsOf(path, project).flatMap((served) => exportedRoutes({ path, project, router: "remix" }, served, EXPORTS)),
  },
};

function pathsOf(path: string, project: Project): string[] {
  const location = applications.locate(path, project);
  if (!location) return [];
  const folder = inFolder(location.root, "app");
  const config = [`${folder}/routes.ts`, `${folder}/routes.js`].find((candidate) => project.has(candidate));
  const known = remember(listings, project, () => new Map<string, Map<string, string[]>>());
  const listed = config && remember(known, config, () => readListing(nodesOf(config, project), folder)).get(path);
  if (listed) return listed;
  const text = config ? project.text(config) : "flatRoutes";
  const form = text.includes("autoRoutes") ? NESTED_MODULE : /flatRoutes/.test(text) ? NAMED_MODULE : undefined;
  const [, name] = form?.exec(location.inside) ?? [];
  return name === undefined || NO_MODULE.test(name) || ONLY_LAYOUT.test(name) ? [] : [pathFromName(name)];
}

/** `_auth.users.$id_.edit` serves `/users/:id/edit`. Square brackets keep what they hold as it is. */
function pathFromName(name: string): string {
  const segments = name.replace(/\+?\//g, ".").match(/(?:\[[^\]]*\]|[^.[])+/g) ?? [];
  const shown = segments.filter((segment) => !segment.startsWith("_") && segment !== "index" && segment !== "route");
  const written = shown.map((segment) =>
    segment
      .replace(/_$/, "")
      .replace(/^\((.*)\)$/, "$1?")
      .replace(/^\$$/, "*")
      .replace(/^\$/, ":")
      .replace(/[[\]]/g, ""),
  );
  return written.join("/");
}

/** `route("path", "file", [...])`, `index("file")`, `layout("file", [...])` and `prefix("path", [...])`. */
function readListing(nodes: readonly t.Node[], folder: string): Map<string, string[]> {
  const listing = new Map<string, string[]>();
  const prefixes = new Map<t.Node, string>();
  for (const node of nodes) {
    if (node.type !== "CallExpression") continue;
    const helper = dottedName(node.callee);
    const [first, second] = node.arguments.map(stringOf);
    const path = `${prefixes.get(node) ?? ""}/${helper === "route" || helper === "prefix" ? (first ?? "") : ""}`;
    const file = helper === "route" ? second : helper === "index" ? first : undefined;
    if (file !== undefined) remember(listing, joinPath(folder, file), () => []).push(path);
    for (const child of itemsOf(node.arguments.at(-1)))
      prefixes.set(uncast(child.type === "SpreadElement" ? child.argument : child), path);
  }
  return listing;
}

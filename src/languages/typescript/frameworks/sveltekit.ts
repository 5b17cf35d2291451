import { lastName } from "../../expression.js";
import type { Framework, RoutingFact } from "../../routing.js";
import { folderOf } from "../../toolkit/folders.js";
import { Applications } from "../routes/applications.js";
import {
  exportedMiddleware,
  exportedRoutes,
  HTTP_METHODS,
  type PlacedFile,
  placeRules,
  withoutGroups,
} from "../routes/file-routes.js";

const ENDPOINT = { ...Object.fromEntries(HTTP_METHODS.map((method) => [method, method])), fallback: "ANY" };

export const sveltekit: Framework = {
  name: "sveltekit",
  packages: ["@sveltejs/kit"],
  conventions: placeRules("sveltekit", new Applications(["@sveltejs/kit"], undefined), [
    { pattern: /^src\/routes\/(.*\/)?\+server\.[jt]s$/, factsOf: routes(ENDPOINT) },
    { pattern: /^src\/routes\/(.*\/)?\+page(?:@[^/]*)?\.svelte$/, factsOf: routes({ default: "GET" }) },
    { pattern: /^src\/routes\/(.*\/)?\+page(?:\.server)?\.[jt]s$/, factsOf: routes({ load: "GET", actions: "POST" }) },
    { pattern: /^src\/routes\/(?:.*\/)?\+layout(?:\.server)?\.[jt]s$/, wires: true, factsOf: layout },
    { pattern: /^src\/hooks\.server(?:\/index)?\.[jt]s$/, wires: true, factsOf: hooks },
  ]),
};

function routes(methods: Record<string, string>): (file: PlacedFile) => RoutingFact[] {
  return (file) => exportedRoutes(file, withoutGroups(file.groups[0] ?? ""), methods);
}

/** A layout's `load` runs before its pages are shown, but not before their actions or any endpoint. */
function layout(file: PlacedFile): RoutingFact[] {
  const declaredIn = { folder: folderOf(file.path), name: /^\+page/ };
  return [
    {
      kind: "use",
      router: file.router,
      offset: 0,
      middleware: exportedMiddleware(file, ["load"], ""),
      declaredIn,
      methods: ["GET"],
    },
  ];
}

/** `handle`, and then each hook that it names in `sequence(a, b)`. */
function hooks(file: PlacedFile): RoutingFact[] {
  const { definitions, references } = file.project.facts(file.path);
  const middleware = exportedMiddleware(file, ["handle"], "");
  const sequence = references.find(
    ({ kind, target }) => kind === "call" && lastName(target, definitions) === "sequence",
  );
  for (const value of sequence?.arguments?.positional ?? []) {
    const name = lastName(value.op === "call" ? value.callee : value, definitions);
    if (name && sequence) middleware.push({ name, value, start: sequence.offset, end: sequence.offset });
  }
  return [{ kind: "use", router: file.router, offset: 0, middleware }];
}

import type { Conventions } from "../../meaning.js";

// Next.js, Nuxt, SvelteKit, Remix and their like serve or run these by their path.
const FOUND_BY_PATH =
  /(?:^|\/)(?:app\/(?:.*\/)?(?:page|layout|route|template|loading|error|not-found|default)|pages\/api\/.*|server\/(?:api|routes|middleware|plugins)\/.*|\+[\w.@]+|hooks\.(?:server|client))\.\w+$|^(?:(?:apps|packages)\/[^/]+\/)?(?:src\/)?(?:middleware|proxy|instrumentation)\.\w+$|^[\w.-]+\.config\.\w+$/;

export const CONVENTIONS: Conventions = {
  spellsOwnName: /\b(?:this\.constructor|new\.target)\.name\b/,
  spellsName: /§\.name\b/,
  names:
    /^(?:toJSON|toString|valueOf|then|get(?:ServerSide|Static|Initial)(?:Props|Paths)|generate(?:Metadata|StaticParams)|ng[A-Z]\w+|on(?:Module|Application)[A-Z]\w+|GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/,
  placeOf: (path) => (FOUND_BY_PATH.test(path) ? path.replace(/^src\/|\.\w+$/g, "") : ""),
  readsNamesIn: FOUND_BY_PATH,
  ownPlace: /\b__(?:dir|file)name\b|\bimport\.meta\.(?:url|dirname|filename|glob|resolve)/,
  routesInOrder: true,
};

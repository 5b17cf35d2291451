// Compares the routes that Faultline reads in a clone with a list from elsewhere, on method and full path.
//
//   node bench/routes.js CLONE LIST [--prefix /api] [--only REGEX] [--files REGEX] [--sample] [--cli PATH]
//
// LIST is an OpenAPI file (JSON or YAML), or text with a `METHOD /path` on each line and `#` for comments.
// --prefix  goes before every path of the list, as an OpenAPI file's server does.
// --only    keeps the routes of both sides whose `METHOD /path` matches, for a list that covers part of them.
// --files   keeps the routes that are declared in matching files, for a repository with several applications.
// --sample  says that the list is a sample, which measures recall alone.
//
// Parameters are equal whatever their names and syntax. `ANY` on either side fits every method.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { parse } from "yaml";
import { DIST_CLI } from "./support/process.js";

const METHOD = /^(?:get|post|put|patch|delete|head|options)$/;
const PARAMETER = /\(\?P?<\w+>[^)]*\)|\{[^}]*\}+|\[+[^\]]*\]+|<[^>]*>|[:$*]\w*\??/g;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    prefix: { type: "string", default: "" },
    only: { type: "string", default: "" },
    files: { type: "string", default: "" },
    sample: { type: "boolean", default: false },
    cli: { type: "string", default: DIST_CLI },
  },
});
const [clone, list] = positionals;
if (!clone || !list) throw new Error("Give a clone and a list of its routes.");

function listedRoutes() {
  const text = readFileSync(list, "utf8");
  if (/\.(?:json|ya?ml)$/.test(list)) {
    return Object.entries(parse(text).paths).flatMap(([path, item]) =>
      Object.keys(item).flatMap((method) => (METHOD.test(method) ? [{ method: method.toUpperCase(), path }] : [])),
    );
  }
  return [...text.matchAll(/^([A-Z]+)\s+(\S+)/gm)].map(([, method, path]) => ({ method, path }));
}

function foundRoutes() {
  const args = [values.cli, "routes", "--format", "json", "--repo", clone];
  const { routes } = JSON.parse(execFileSync(process.execPath, args, { maxBuffer: 2 ** 30, encoding: "utf8" }));
  return routes.filter(({ file }) => new RegExp(values.files).test(file));
}

/** One for each method and shape of path. */
function distinct(routes) {
  const kept = routes.filter(({ method, path }) => new RegExp(values.only).test(`${method} ${path}`));
  const shaped = kept.map((route) => {
    const shape = route.path.replace(PARAMETER, "{}").split("/").filter(Boolean).join("/");
    return [`${route.method} ${shape}`, { ...route, shape }];
  });
  return [...new Map(shaped).values()];
}

function absentFrom(others, routes) {
  const fits = (a, b) => a.shape === b.shape && (a.method === b.method || a.method === "ANY" || b.method === "ANY");
  return routes.filter((route) => !others.some((other) => fits(route, other)));
}

function share(label, all, wrong) {
  const right = all.length - wrong.length;
  return `${label} ${(right / all.length).toFixed(3)} (${right} of ${all.length})`;
}

const listed = distinct(listedRoutes().map((route) => ({ ...route, path: values.prefix + route.path })));
if (listed.length === 0) throw new Error(`${list} holds no routes to compare.`);
const found = distinct(foundRoutes());
const missed = absentFrom(found, listed);
const extra = values.sample ? [] : absentFrom(listed, found);
for (const { method, path } of missed) console.log(`missed  ${method} ${path}`);
for (const { method, path, file, line } of extra) console.log(`extra   ${method} ${path}  ${file}:${line}`);
if (!values.sample) console.log(share("precision", found, extra));
console.log(share("recall", listed, missed));

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Ajv } from "ajv";
import addFormats from "ajv-formats";

// The package's entry point would load every edition of the description, some 400 MB.
const folder = createRequire(import.meta.url)
  .resolve("@octokit/openapi")
  .replace(/index\.js$/, "generated");
const description = JSON.parse(readFileSync(`${folder}/api.github.com.json`, "utf8"));

const bodies = addFormats(new Ajv({ strict: false }));
const parameters = addFormats(new Ajv({ strict: false, coerceTypes: true }));

function dereferenced(node) {
  if (Array.isArray(node)) return node.map(dereferenced);
  if (node === null || typeof node !== "object") return node;
  if (node.$ref)
    return dereferenced(
      node.$ref
        .split("/")
        .slice(1)
        .reduce((parent, key) => parent[key], description),
    );
  const entries = Object.entries(node).filter(([key]) => key !== "discriminator");
  return Object.fromEntries(entries.map(([key, value]) => [key, dereferenced(value)]));
}

function compile(route: string) {
  const [method, path] = route.split(" ");
  const operation = description.paths[path][method.toLowerCase()];
  const listed = dereferenced(operation.parameters ?? []);
  const body = dereferenced(operation.requestBody?.content["application/json"].schema);
  return {
    parameters: parameters.compile({
      type: "object",
      properties: Object.fromEntries(listed.map(({ name, schema }) => [name, schema])),
      required: listed.filter(({ required }) => required).map(({ name }) => name),
      additionalProperties: false,
    }),
    // GitHub ignores a misspelt field, which is exactly what a test should notice.
    body: bodies.compile(body?.properties ? { ...body, additionalProperties: false } : (body ?? { type: "null" })),
  };
}

const compiled = new Map();

/** How a request departs from GitHub's published description, if it does. */
export function departure(route: string, params: object, body: unknown) {
  if (!compiled.has(route)) compiled.set(route, compile(route));
  const operation = compiled.get(route);
  if (!operation.parameters({ ...params })) return parameters.errorsText(operation.parameters.errors);
  return operation.body(body ?? null) ? undefined : bodies.errorsText(operation.body.errors);
}

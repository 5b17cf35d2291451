import { objectOf, readJson } from "./json.js";

const FIELDS = ["extends", "references", "include", "name", "imports", "exports", "main", "module"];
const COMPILER_OPTIONS = ["baseUrl", "paths"];

/** What a `tsconfig.json` or `package.json` says about where imports lead. Empty for one that says nothing. */
export function resolutionSettings(manifest: string): string {
  const json = readJson(manifest);
  const options = objectOf(json.get("compilerOptions"));
  const values = [...FIELDS.map((field) => json.get(field)), ...COMPILER_OPTIONS.map((name) => options.get(name))];
  return values.some((value) => value !== undefined) ? JSON.stringify(values) : "";
}

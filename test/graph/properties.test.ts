import fc from "fast-check";
import { expect, test } from "vitest";
import { commitCodebase, describeUses, usesInWholeGraph, usesOnDemand } from "../support/codebase.js";
import { reportOn } from "../support/report.js";

const SEED = 20261225;

// Few names and few files, so that shadowing, aliases of aliases and cycles are common.
const FILES = 4;
const name = fc.constantFrom("alpha", "beta", "gamma");
const type = fc.constantFrom("One", "Two");
const anyName = fc.oneof(name, type);
const file = fc.nat(FILES - 1).map((n) => `m${n}`);

function template(strings: TemplateStringsArray, ...parts: fc.Arbitrary<string>[]) {
  return fc.tuple(...parts).map((values) => String.raw({ raw: strings }, ...values));
}

const use = fc.oneof(
  template`${name}()`,
  template`${name}`,
  template`space.${name}()`,
  template`new ${type}().${name}()`,
  template`item.${name}()`,
  template`${name}().${name}()`,
  template`${name}.${name}()`,
  template`new space.${type}()`,
);

const typescript = fc.oneof(
  template`export function ${name}(item: ${type}) { return ${use}; }`,
  template`function ${name}(item) { ${use}; return ${use}; }`,
  template`export class ${type} extends ${type} { ${name}(item: ${type}) { this.${name}(); return ${use}; } }`,
  template`export class ${type} { constructor() { ${use}; } ${name}() { return this; } }`,
  template`export const ${name} = { ${name}, ${name}(item) { return ${use}; } };`,
  template`export const ${name} = new ${type}();`,
  template`import { ${anyName} } from "./${file}";`,
  template`import { ${anyName} as ${anyName} } from "./${file}";`,
  template`import ${anyName} from "./${file}";`,
  template`import * as space from "./${file}";`,
  template`export * from "./${file}";`,
  template`export { ${anyName} as ${anyName} } from "./${file}";`,
  template`export { default as ${anyName} } from "./${file}";`,
  template`export default ${anyName};`,
  template`export default function (item) { return ${use}; }`,
);

const pythonUse = use.map((text) => text.replace("new ", ""));

const python = fc.oneof(
  template`def ${name}(item: ${type}):\n    return ${pythonUse}`,
  template`class ${type}(${type}):\n    def ${name}(self, item):\n        self.${name}()\n        return ${pythonUse}`,
  template`class ${type}:\n    def __init__(self):\n        self.${name} = ${pythonUse}\n    def ${name}(self):\n        return self`,
  template`${name} = ${pythonUse}`,
  template`from .${file} import ${anyName}`,
  template`from .${file} import ${anyName} as ${anyName}`,
  template`from .${file} import *`,
  template`from . import ${file} as space`,
);

function project(statement: fc.Arbitrary<string>) {
  return fc.array(fc.array(statement, { minLength: 3, maxLength: 8 }), { minLength: FILES, maxLength: FILES });
}

function filesOf(modules: string[][], folder: string, extension: string) {
  return modules.map((statements, n): [string, string] => [
    `${folder}/m${n}.${extension}`,
    `${statements.join("\n")}\n`,
  ]);
}

test.each([
  ["ts", typescript],
  ["py", python],
])("callers found on demand are those of the whole graph, in random .%s projects", async (extension, statement) => {
  const projects = fc.sample(project(statement), { seed: SEED, numRuns: 150 });
  const open = await commitCodebase(
    Object.fromEntries(projects.flatMap((modules, n) => filesOf(modules, `p${n}`, extension))),
  );
  const whole = describeUses(usesInWholeGraph(await open()));
  expect(whole.length).toBeGreaterThan(500);
  expect(describeUses(usesOnDemand(await open()))).toEqual(whole);
});

/** One repository with many projects, each of which has an edit to its `target`. */
function editedProjects() {
  const target = (value: number) => `export function target() { return ${value}; }`;
  const count = fc.nat(99).map(String);
  const caller = fc.oneof(typescript, template`export function use${count}() { return target(); }`);
  const projects = fc
    .sample(project(caller), { seed: SEED, numRuns: 25 })
    .map((modules, n) => modules.slice(n % FILES));
  const version = (value: number) =>
    Object.fromEntries(
      projects.flatMap((modules, n) => [
        [`p${n}/target.ts`, `${target(value)}\n`],
        ...filesOf(
          modules.map((statements) => ['import { target } from "./target";', ...statements]),
          `p${n}`,
          "ts",
        ),
      ]),
    );
  const scores = async (moreEdits = {}) => {
    const { symbols } = await reportOn(version(1), { ...version(2), ...moreEdits });
    return Object.fromEntries(symbols.filter(({ score }) => score > 0).map(({ id, score }) => [id, score]));
  };
  return { files: version(2), scores, count: projects.length };
}

test("reformatting never changes a score", async () => {
  const { files, scores } = editedProjects();
  const before = await scores();
  expect(new Set(Object.values(before)).size).toBeGreaterThan(1);
  const reformat = (text: string) =>
    text
      .replaceAll('"', "'")
      .replaceAll("{ ", "{\r\n\t// why\r\n\t")
      .replaceAll("; }", "\n}")
      .replaceAll("()", "( /* none */ )");
  const reformatted = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, reformat(text)]));
  expect(await scores(reformatted)).toEqual(before);
});

test("adding a caller never lowers a score", async () => {
  const { scores, count } = editedProjects();
  const before = await scores();
  const caller = 'import { target } from "./target";\nexport const extra = () => target();\n';
  const extras = Object.fromEntries(Array.from({ length: count }, (_, n) => [`p${n}/extra.ts`, caller]));
  const after = await scores(extras);
  expect(Object.keys(after)).toHaveLength(count);
  for (const [id, score] of Object.entries(before)) expect(after[id], id).toBeGreaterThanOrEqual(score);
});

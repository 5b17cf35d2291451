import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { expect, test } from "vitest";
import type { Codebase } from "../../src/graph/codebase.js";
import { commitCodebase, describeUses, usesInWholeGraph, usesOnDemand } from "../support/codebase.js";
import { reportOn } from "../support/report.js";

const SEED = 20261225;

// Few names and few files, so that shadowing, aliases of aliases and cycles are common.
const FILES = 4;
const name = fc.constantFrom("alpha", "beta", "gamma");
// Legal names that the resolver or JavaScript's objects also use for something else.
const specialName = fc.constantFrom("default", "default", "default", "__call", "__any", "__proto__", "toString");
const member = fc.oneof(name, specialName);
const type = fc.constantFrom("One", "Two");
const anyName = fc.oneof(name, type);
const exported = fc.oneof(anyName, specialName);
const file = fc.nat(FILES - 1).map((n) => `m${n}`);

function template(strings: TemplateStringsArray, ...parts: fc.Arbitrary<string>[]) {
  return fc.tuple(...parts).map((values) => String.raw({ raw: strings }, ...values));
}

function useOf(variable: fc.Arbitrary<string>) {
  return fc.oneof(
    template`${variable}()`,
    template`${variable}`,
    template`space.${member}()`,
    template`new ${type}().${member}()`,
    template`item.${member}()`,
    template`${variable}().${member}()`,
    template`${variable}.${member}()`,
    template`new space.${type}()`,
  );
}

const use = useOf(name);

const typescript = fc.oneof(
  template`export function ${name}(item: ${type}) { return ${use}; }`,
  template`function ${name}(item) { ${use}; return ${use}; }`,
  template`export class ${type} extends ${type} { ${member}(item: ${type}) { this.${member}(); return ${use}; } }`,
  template`export class ${type} { constructor() { ${use}; } ${member}() { return this; } }`,
  template`export const ${name} = { ${name}, ${member}(item) { return ${use}; } };`,
  template`export const ${name} = new ${type}();`,
  template`import { ${anyName} } from "./${file}";`,
  template`import { ${exported} as ${anyName} } from "./${file}";`,
  template`import ${anyName} from "./${file}";`,
  template`import * as space from "./${file}";`,
  template`export * from "./${file}";`,
  template`export * as ${name} from "./${file}";`,
  template`export { ${exported} as ${exported} } from "./${file}";`,
  template`export default ${anyName};`,
  template`export default function (item) { return ${use}; }`,
);

const pythonUse = useOf(member).map((text) => text.replace("new ", ""));

const python = fc.oneof(
  template`def ${member}(item: ${type}):\n    return ${pythonUse}`,
  template`class ${type}(${type}):\n    def ${member}(self, item):\n        self.${member}()\n        return ${pythonUse}`,
  template`class ${type}:\n    def __init__(self):\n        self.${member} = ${pythonUse}\n    def ${member}(self):\n        return self`,
  template`${member} = ${pythonUse}`,
  template`from .${file} import ${exported}`,
  template`from .${file} import ${exported} as ${exported}`,
  template`from .${file} import *`,
  template`from . import ${file} as space`,
);

function project(statement: fc.Arbitrary<string>, minLength = 0) {
  return fc.array(fc.array(statement, { minLength, maxLength: 10, size: "max" }), {
    minLength: FILES,
    maxLength: FILES,
  });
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
  let edges = 0;
  const agree = fc.asyncProperty(project(statement), async (modules) => {
    const open = await commitCodebase(Object.fromEntries(filesOf(modules, "p", extension)));
    const whole = describeUses(usesInWholeGraph(await open()));
    edges += whole.length;
    expect(describeUses(usesOnDemand(await open()))).toEqual(whole);
  });
  await fc.assert(agree, { seed: SEED, numRuns: 150 });
  expect(edges).toBeGreaterThan(200);
});

// Both searches above share the resolver, so they agree even where it loses a name.
test.each([
  {
    "a.py": "def default():\n    return 1\n",
    "b.py": "from a import *\n",
    "c.py": "from b import *\ndef use():\n    return default()\n",
  },
  {
    "a.ts": "export class A { default() { return 1; } }",
    "b.ts": 'export * from "./a";',
    "c.ts": 'import { A } from "./b";\nexport const use = (a: A) => a.default();',
  },
  {
    "a.ts": "export default function () { return 1; }",
    "b.ts": 'export * as a from "./a";',
    "c.ts": 'import { a } from "./b";\nexport const use = () => a.default();',
  },
])("what is named default keeps its callers behind a barrel (%#)", async (files) => {
  const [path, text] = Object.entries(files)[0];
  const { symbols } = await reportOn(files, { [path]: text.replace("1", "2") });
  expect(symbols[0].callers.map(({ name }) => name)).toEqual(["use"]);
});

test("function bodies that are parsed when asked for give the uses of a full parse, in this project's source", async () => {
  const root = fileURLToPath(new URL("../../src/", import.meta.url));
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((path) =>
    /^(?:graph|source|model)\b.*\.ts$/.test(path),
  );
  const files = Object.fromEntries(paths.map((path) => [path.replaceAll("\\", "/"), readFileSync(root + path)]));
  const [lazy, eager] = [await (await commitCodebase(files))(), await (await commitCodebase(files))()];
  const filesIn = (codebase: Codebase) => codebase.searches.flatMap(({ project }) => project.files);
  for (const { source } of filesIn(eager)) source.keepTokens();
  const skipping = (codebase: Codebase) => filesIn(codebase).filter(({ facts }) => facts.readMentioning).length;
  expect([skipping(lazy) > 20, skipping(eager)]).toEqual([true, 0]);
  const symbolsIn = (codebase: Codebase) => filesIn(codebase).flatMap((file) => file.symbols.map((e) => e.symbol));
  expect(symbolsIn(lazy)).toEqual(symbolsIn(eager));
  expect(describeUses(usesOnDemand(lazy))).toEqual(describeUses(usesInWholeGraph(eager)));
});

/** One repository with many projects, each of which has an edit to its `target`. */
function editedProjects() {
  const target = (value: number) => `export function target() { return ${value}; }`;
  const count = fc.nat(99).map(String);
  const caller = fc.oneof(typescript, template`export function use${count}() { return target(); }`);
  const projects = fc
    .sample(project(caller, 3), { seed: SEED, numRuns: 25 })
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

// Pull requests that change many methods of one name, so that a search for the name finds all of them.
import { files, lines } from "./text.js";

const brokenCount = (report) => report.symbols.filter(({ brokenCallers }) => brokenCallers.length > 0).length;
const calledCount = (report) => report.symbols.filter(({ callers }) => callers.length > 0).length;

/** One file for each type, which `version(n, isEdited)` writes, beside the `shared` files. */
function eachTypeEdited({ shared = () => ({}), version, holds }) {
  return {
    size: 2000,
    build: (size) => ({
      history: [{ ...shared(size), ...files(size, (n) => version(n, false)) }],
      edit: files(size, (n) => version(n, true)),
      holds: (report) => holds(report, size),
    }),
  };
}

const GO_MODULE = { "go.mod": "module example.com/shop\n\ngo 1.22\n" };

const goType = (n, method) => [
  `items/item${n}.go`,
  `package items\n\ntype Item${n} struct{}\n\n${method}\nfunc Label${n}(item Item${n}) string {\n\treturn item.Name()\n}\n`,
];
const goMethod = (n, value) => `func (Item${n}) Name() string {\n\treturn "${value}"\n}\n`;

export const NAMESAKES = {
  "Go types that lose Name()": eachTypeEdited({
    shared: () => GO_MODULE,
    version: (n, isEdited) => goType(n, isEdited ? "" : goMethod(n, n)),
    holds: (report, size) => brokenCount(report) === size,
  }),
  "Go methods behind one interface": eachTypeEdited({
    shared: () => ({
      ...GO_MODULE,
      "items/named.go":
        "package items\n\ntype Named interface {\n\tName() string\n}\n\nfunc Show(it Named) string {\n\treturn it.Name()\n}\n",
    }),
    version: (n, isEdited) => goType(n, goMethod(n, isEdited ? "new" : "old")),
    holds: (report, size) => report.symbols.filter(({ callers }) => callers.length === 2).length === size,
  }),
  "Java methods renamed alike": eachTypeEdited({
    shared: (size) =>
      files(size, (n) => [
        `src/main/java/shop/Page${n}.java`,
        `package shop;\n\nclass Page${n} {\n  String show(Item${n} item) {\n    return item.name();\n  }\n}\n`,
      ]),
    version: (n, isEdited) => [
      `src/main/java/shop/Item${n}.java`,
      `package shop;\n\nclass Item${n} {\n  String ${isEdited ? "title" : "name"}() {\n    return "item " + ${n};\n  }\n}\n`,
    ],
    holds: (report, size) => brokenCount(report) === size,
  }),
  "Python overrides of one method": eachTypeEdited({
    shared: () => ({
      "shop/base.py":
        "class Job:\n    def run(self):\n        return 0\n\n\ndef start(job: Job):\n    return job.run()\n",
    }),
    version: (n, isEdited) => [
      `shop/job${n}.py`,
      `from shop.base import Job\n\n\nclass Job${n}(Job):\n    def run(self):\n        return super().run() + ${isEdited ? 2 : 1}\n`,
    ],
    holds: (report, size) => calledCount(report) === size,
  }),
  "Python methods with tests and untyped callers": eachTypeEdited({
    shared: (size) =>
      files(size, (n) => [
        `tests/test_job${n}.py`,
        `from shop.job${n} import Job${n}\n\n\ndef test_run():\n    assert Job${n}().run()\n`,
      ]),
    version: (n, isEdited) => [
      `shop/job${n}.py`,
      `class Job${n}:\n    def run(self):\n        return ${isEdited ? 2 : 1}\n\n\ndef start(job):\n    return job.run()\n`,
    ],
    // A report reads at most 1,200 test files for the nearest tests.
    holds: (report, size) => report.symbols.filter(({ tests }) => tests.length === 1).length === Math.min(size, 1200),
  }),
  "Rust types whose new() takes more": eachTypeEdited({
    shared: (size) => ({
      "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
      "src/lib.rs": lines(size, (n) => `pub mod item${n};`),
    }),
    version: (n, isEdited) => [
      `src/item${n}.rs`,
      `pub struct Item${n};\n\nimpl Item${n} {\n    pub fn new(${isEdited ? "_id: u32" : ""}) -> Self {\n        Item${n}\n    }\n}\n\npub fn make() -> Item${n} {\n    Item${n}::new()\n}\n`,
    ],
    holds: (report, size) => brokenCount(report) === size,
  }),
  "TypeScript classes that lose name()": eachTypeEdited({
    version: (n, isEdited) => [
      `src/item${n}.ts`,
      `export class Item${n} {\n${isEdited ? "" : `  name() {\n    return ${n};\n  }\n`}}\n\nexport const label${n} = (item: Item${n}) => item.name();\n`,
    ],
    holds: (report, size) => brokenCount(report) === size,
  }),
};

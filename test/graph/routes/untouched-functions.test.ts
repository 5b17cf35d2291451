import { describe, expect, it } from "vitest";
import { untouchedFunctions } from "../../../src/graph/routes/untouched-functions.js";
import type { SourceFile } from "../../../src/source/source-file.js";
import { commitCodebase } from "../../support/codebase.js";

const SETUP = `import { secure } from "./secure";
const held = pick();
function pick() { return admin; }
function setup() { secure(held); }
function start() { setup(); }
export function format() { return 1; }
function log() {}
class Shop { constructor() { this.size = 1; } }
function open() { return new Shop(); }
`;

const ALL = ["pick", "setup", "start", "format", "log", "constructor", "open"];

async function fileOf(text: string) {
  const open = await commitCodebase({ "setup.ts": text });
  return (await open()).file("setup.ts") as SourceFile;
}

describe("the functions of a changed file that may bear on routes", () => {
  it.each([
    ["are only the edited one when nothing names it", "return 1", "return 2", ["format"]],
    ["include those that reach it through a variable", "return admin", "return site", ["pick", "setup", "start"]],
    ["include those that call an edited constructor", "size = 1", "size = 2", ["constructor", "open"]],
    ["include one that is deleted", "function log() {}\n", "", ["log"]],
    ["are all when an import differs", "./secure", "./open", ALL],
    ["are all when a variable differs", "held = pick()", "held = site", ALL],
  ])("%s", async (_, from, to, touched) => {
    const untouched = untouchedFunctions(await fileOf(SETUP), await fileOf(SETUP.replace(from, to)));
    expect(ALL.filter((name) => !untouched.some((entity) => entity.name === name))).toEqual(touched);
  });
});

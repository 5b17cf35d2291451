import { spawnSync } from "node:child_process";
import { setFlagsFromString } from "node:v8";
import { expect, test, vi } from "vitest";
import { tuneForLongRuns, tuneForShortRuns } from "../../src/model/engine.js";

vi.mock("node:v8", () => ({ setFlagsFromString: vi.fn() }));

test("regular expressions that ran before the engine was tuned still run after it", () => {
  tuneForShortRuns();
  tuneForLongRuns();
  const flags = vi.mocked(setFlagsFromString).mock.calls.flat();
  const script = `
    const [word, group] = [/[a-c]+\\d/g, /x(y+)z/];
    word.test("ab1") && group.test("xyz");
    for (const flags of ${JSON.stringify(flags)}) require("node:v8").setFlagsFromString(flags);
    let length = 0;
    for (let turn = 0; turn < 1000; turn++) {
      length += "ab1 c2".replace(word, "_").length + "ab1".replace(word, (found) => found).length;
      length += group.exec("axyyz" + turn)[1].length + group.exec("€xyz" + turn)[1].length;
    }
    console.log(length);`;
  const { signal, stdout } = spawnSync(process.execPath, ["--eval", script], { encoding: "utf8" });
  expect([signal, stdout]).toEqual([null, expect.stringContaining("9000")]);
});

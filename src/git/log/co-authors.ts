import type { Git } from "../process/git.js";

/** The value of each `Co-authored-by` trailer in the commits that `head` has and `base` lacks. */
export async function coAuthorsOf(git: Git, base: string, head: string): Promise<string[]> {
  const format = "--format=%(trailers:key=Co-authored-by,valueonly)";
  const output = await git.run(["log", format, "--end-of-options", `${base}..${head}`, "--"]);
  return output.split("\n").filter(Boolean);
}

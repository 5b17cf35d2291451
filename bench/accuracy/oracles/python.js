// Needs a Python that has Jedi: the one in $PYTHON, or `python3`.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { trackedFiles } from "../tracked-files.js";

export function analyse(clone) {
  const script = fileURLToPath(new URL("python_calls.py", import.meta.url));
  const output = execFileSync(process.env.PYTHON ?? "python3", [script, clone], {
    input: JSON.stringify(trackedFiles(clone, ".py")),
    stdio: ["pipe", "pipe", "inherit"],
    maxBuffer: 2 ** 30,
  });
  return JSON.parse(output);
}

export function isConstructor({ name }) {
  return ["__init__", "__new__", "__post_init__"].includes(name);
}

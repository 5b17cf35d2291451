// Needs `go` on the path.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { trackedFiles } from "../tracked-files.js";

export function analyse(clone) {
  const program = fileURLToPath(new URL("go_calls.go", import.meta.url));
  const output = execFileSync("go", ["run", program, clone], {
    input: JSON.stringify([...trackedFiles(clone, ".go"), ...trackedFiles(clone, "go.mod")]),
    stdio: ["pipe", "pipe", "inherit"],
    env: { ...process.env, CGO_ENABLED: "0" },
    maxBuffer: 2 ** 30,
  });
  return JSON.parse(output);
}

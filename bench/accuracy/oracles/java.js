// Needs a JDK, 17 or later, as `java`. No dependency is on the class path, so calls that hang on one are unresolved.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { trackedFiles } from "../tracked-files.js";

export function analyse(clone) {
  const program = fileURLToPath(new URL("JavaCalls.java", import.meta.url));
  const paths = trackedFiles(clone, ".java").filter((path) => !path.endsWith("module-info.java"));
  const output = execFileSync("java", ["-Xss16m", program, clone], {
    input: paths.join("\n"),
    stdio: ["pipe", "pipe", "inherit"],
    maxBuffer: 2 ** 30,
  });
  return JSON.parse(output);
}

/** A method named after its class. */
export function isConstructor({ id, name }) {
  return id.includes(`${name}.${name}`) && /^\p{Lu}/u.test(name);
}

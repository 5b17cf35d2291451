// Needs a JDK, 17 or later, as `java`, and a Kotlin 2.3 compiler in the folder that `KOTLIN_HOME` names. Its classic
// frontend analyses the clone as one module. Only the libraries that come with the compiler are on the class path, so
// calls that hang on another are unresolved. Java files are read for their declarations, and are no callers.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { trackedFiles } from "../tracked-files.js";

export { isConstructor } from "./java.js";

export function analyse(clone) {
  if (!process.env.KOTLIN_HOME) throw new Error("Set KOTLIN_HOME to the folder that holds the compiler's lib/.");
  const jar = (name) => join(process.env.KOTLIN_HOME, "lib", `${name}.jar`);
  const program = fileURLToPath(new URL("KotlinCalls.java", import.meta.url));
  const libraries = ["kotlin-stdlib", "kotlin-test", "kotlinx-coroutines-core-jvm"].map(jar);
  const paths = [".kt", ".java"].flatMap((extension) => trackedFiles(clone, extension));
  const output = execFileSync("java", ["-Xss16m", "-cp", jar("kotlin-compiler"), program, clone, ...libraries], {
    input: paths.filter((path) => !path.endsWith("module-info.java")).join("\n"),
    stdio: ["pipe", "pipe", "inherit"],
    maxBuffer: 2 ** 30,
  });
  return JSON.parse(output);
}

export function isCaller(path) {
  return path.endsWith(".kt");
}

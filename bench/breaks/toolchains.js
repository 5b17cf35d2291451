// Each toolchain lists the errors of a folder as it is on disk, without their line numbers.
import { spawn, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import ts from "typescript6";

function typescript(folder, paths) {
  const options = {
    allowImportingTsExtensions: true,
    module: ts.ModuleKind.Preserve,
    noEmit: true,
    skipLibCheck: true,
    strict: true,
    target: ts.ScriptTarget.ESNext,
    types: [],
  };
  const host = ts.createCompilerHost(options);
  const parsed = new Map();
  host.getSourceFile = (name, version) => {
    const text = readFileSync(name, "utf8");
    if (parsed.get(name)?.text !== text) parsed.set(name, ts.createSourceFile(name, text, version));
    return parsed.get(name);
  };
  const roots = paths.map((path) => join(folder, path));
  const errors = () => {
    const program = ts.createProgram(roots, options, host);
    const found = roots.flatMap((root) => program.getSemanticDiagnostics(program.getSourceFile(root)));
    const textOf = ({ messageText }) => messageText.messageText ?? messageText;
    return [...program.getSyntacticDiagnostics(), ...found].map(
      (each) => `${each.file.fileName.slice(folder.length + 1)} ${textOf(each)}`,
    );
  };
  return { errors };
}

function go(folder) {
  const errors = () => {
    // Every analyser type-checks first, so the cheapest one will do.
    const env = { ...process.env, GOPROXY: "off", GOTOOLCHAIN: "local" };
    const { stderr, error } = spawnSync("go", ["vet", "-assign", "./..."], { cwd: folder, env, encoding: "utf8" });
    if (error) throw new Error("go could not be run", { cause: error });
    return [...stderr.matchAll(/(\S+\.go):\d+:\d+: (.*)/g)].map(([, path, message]) => `${path} ${message}`);
  };
  return { errors };
}

function java(folder, paths) {
  const program = fileURLToPath(new URL("Errors.java", import.meta.url));
  const flags = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"];
  const child = spawn("java", [...flags, program, ...paths], { cwd: folder, stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const errors = async () => {
    child.stdin.write("\n");
    const found = [];
    for (let line = await lines.next(); line.value !== ""; line = await lines.next()) {
      if (line.done) throw new Error("javac stopped early");
      found.push(line.value);
    }
    return found;
  };
  return { errors, close: () => child.stdin.end() };
}

export const TOOLCHAINS = {
  typescript: { extension: ".ts", open: typescript },
  go: { extension: ".go", open: go },
  java: { extension: ".java", open: java },
};

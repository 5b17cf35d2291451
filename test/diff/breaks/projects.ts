import type { Report } from "../../../src/model/report.js";

export const GO_MOD = { "go.mod": "module example.com/m\n\ngo 1.22\n" };

export const CARGO = { "Cargo.toml": '[package]\nname = "m"\nedition = "2021"\n' };

export const java = (name: string, code: string) => ({ [`src/main/java/a/${name}.java`]: `package a;\n${code}\n` });

export const csharp = (name: string, code: string) => ({ [`${name}.cs`]: `namespace N;\n${code}\n` });

export const go = (name: string, code: string) => ({ ...GO_MOD, [`${name}.go`]: `package m\n${code}\n` });

export const rust = (code: string) => ({ ...CARGO, "src/lib.rs": `${code}\n` });

/** The findings of the two checks for breaks, as `rule file:line`, with the file's folder left out. */
export function breaksIn({ findings }: Report) {
  return findings
    .filter(({ check }) => check.startsWith("broken-"))
    .map(({ rule, file, line }) => `${rule} ${file.split("/").at(-1)}:${line}`);
}

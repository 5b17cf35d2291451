import { reportOn } from "../../support/report.js";
import type { Files } from "../../support/repository.js";

export async function contractFindings(before: Files, edits: Files) {
  return (await reportOn(before, edits)).findings.filter(({ check }) => check === "api-contract");
}

/** Each finding above `low`, as `rule file:line`. */
export async function alarms(before: Files, edits: Files) {
  const findings = (await contractFindings(before, edits)).filter(({ level }) => level !== "low");
  return findings.map(({ rule, file, line }) => `${rule} ${file}:${line}`);
}

/** The alarms for one replacement in one of the files. */
export function alarmsFor(files: Record<string, string>, path: string, from: string, to: string) {
  if (!files[path]?.includes(from)) throw new Error(`${path} does not hold ${from}`);
  return alarms(files, { [path]: files[path].replace(from, () => to) });
}

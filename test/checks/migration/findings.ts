import { reportOn } from "../../support/report.js";
import type { Files } from "../../support/repository.js";

export const USERS = "CREATE TABLE users (id int PRIMARY KEY, email text, nick text);\n";

export async function findingsOn(before: Files, edits: Files, landed?: Files) {
  const { findings } = await reportOn({ "README.md": "", ...before }, edits, { landed });
  return findings.filter(({ check }) => check === "migration");
}

/** The findings above low, each as its rule and the first name in its message: `drop-column users.email`. */
export async function hazardsOf(before: Files, edits: Files, landed?: Files) {
  const findings = (await findingsOn(before, edits, landed)).filter(({ level }) => level !== "low");
  return findings.map(({ rule, message }) =>
    /^(unreadable|edited|deleted|conflict)$/.test(rule) ? rule : `${rule} ${/`([^`]*)`/.exec(message)?.[1]}`,
  );
}

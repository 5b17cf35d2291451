import { isRequired } from "../operations.js";
import { databaseOf } from "../paths.js";
import type { MigrationDraft } from "../rules.js";
import type { Step } from "./net-effects.js";

/** A step's finding. Its message is the action, the subject between backticks, the detail and the outcome. */
export interface Verdict extends Pick<MigrationDraft, "rule" | "remedy"> {
  action: string;
  subject: string;
  /** Left out when several subjects share a finding. */
  detail?: string;
  outcome?: string;
  /** What to look for in the code at the head. */
  names?: { table: string; column?: string };
}

const EXPAND_FIRST = "Add the new one, move the code over, and drop the old one in a later release.";
const VALIDATE_LATER = "On PostgreSQL, add it as `NOT VALID` and validate it in a later migration.";
const INDEX_FIRST = "On PostgreSQL, build its index `CONCURRENTLY` first.";

const WITHOUT_LOCKING: Readonly<Record<string, string>> = {
  "foreign key": VALIDATE_LATER,
  "check constraint": VALIDATE_LATER,
  "unique constraint": INDEX_FIRST,
  "primary key": INDEX_FIRST,
};

/** One set of rules for every tool. A string says what a harmless step does: "adds `users.bio`". */
export function verdictOn(step: Exclude<Step, { kind: "unreadable" }>): Verdict | string | undefined {
  if (step.kind === "other") return step.summary;
  if (step.kind === "run-code") {
    return { rule: "data-rewrite", action: "Runs", subject: step.name, outcome: ", which may rewrite data" };
  }
  return "column" in step ? onColumn(step) : onTable(step);
}

function onTable(step: Extract<Step, { table: string }>): Verdict | string {
  const { table: subject } = step;
  const names = { table: subject };
  switch (step.kind) {
    case "create-table":
      return `creates \`${subject}\``;
    case "drop-table":
      return { rule: "drop-table", action: `Drops the ${step.noun ?? "table"}`, subject, ...lossOf(step, names) };
    case "rename-table": {
      const detail = ` to \`${step.to}\``;
      const effect = step.isRecreated
        ? { outcome: " and puts a new table in its place" }
        : { remedy: EXPAND_FIRST, names };
      return { rule: "rename-table", action: "Renames the table", subject, detail, ...effect };
    }
    case "empty-table": {
      const remedy = "Add a condition, or make sure that the rows can be restored.";
      return { rule: "delete-all", action: "Deletes every row of", subject, remedy };
    }
    case "add-constraint":
      return constraint(step, step.constraint);
    case "add-index":
      return onIndex(step);
    case "change-rows": {
      const action = step.verb === "updates" ? "Rewrites rows of" : "Deletes rows of";
      return { rule: "data-rewrite", action, subject, remedy: "On a large table, do it in batches." };
    }
    case "rebuild-table":
      return { rule: "data-rewrite", action: "Rebuilds", subject, outcome: " by copying every row into a new table" };
    default:
      return `${step.kind === "copy-rows" ? "inserts rows into" : "alters"} \`${subject}\``;
  }
}

/** Code may go on naming what is created again, so there only the data is at stake. */
function lossOf({ isRecreated }: Step, names: NonNullable<Verdict["names"]>): Partial<Verdict> {
  if (!isRecreated) return { names };
  return { outcome: " and creates it again, empty", remedy: "Alter it in place, or copy its data over." };
}

const mayBePostgres = ({ file }: Step): boolean => (databaseOf(file) ?? "postgres") === "postgres";

function constraint(step: Step & { table: string }, kind: string): Verdict {
  const remedy = mayBePostgres(step) ? WITHOUT_LOCKING[kind] : undefined;
  const outcome = ", which fails if an existing row breaks it, and blocks writes while they are checked";
  return { rule: "constraint", action: `Adds a ${kind} to`, subject: step.table, outcome, ...(remedy && { remedy }) };
}

function onIndex(step: Extract<Step, { kind: "add-index" }>): Verdict | string {
  if (step.unique && !step.concurrent && !mayBePostgres(step)) return constraint(step, "unique index");
  // MySQL and ClickHouse build an index while writes go on, and SQLite has one writer anyway.
  if (step.concurrent || !mayBePostgres(step)) return `adds an index to \`${step.table}\``;
  return {
    rule: "blocking-index",
    action: step.unique ? "Adds a unique index to" : "Adds an index to",
    subject: step.table,
    outcome: ", which blocks writes while it is built",
    remedy: "On PostgreSQL, build it `CONCURRENTLY`, outside a transaction.",
  };
}

function onColumn(step: Extract<Step, { column: unknown }>): Verdict | string {
  const column = typeof step.column === "string" ? step.column : step.column.name;
  const subject = `${step.table}.${column}`;
  const names = { table: step.table, column };
  switch (step.kind) {
    case "drop-column":
      return { rule: "drop-column", action: "Drops", subject, ...lossOf(step, names) };
    case "rename-column": {
      const detail = ` to \`${step.to}\``;
      return { rule: "rename-column", action: "Renames", subject, detail, remedy: EXPAND_FIRST, names };
    }
    case "add-column":
      if (!isRequired(step.column))
        return step.column.unique ? constraint(step, "unique column") : `adds \`${subject}\``;
      return {
        rule: "required-column",
        action: "Adds the required column",
        subject,
        outcome: " without a default. Existing rows and running code have no value for it",
        remedy: "Give it a default, or add it as optional and fill it first.",
      };
    case "set-not-null": {
      const remedy = "Fill it, and deploy code that always writes it, first.";
      return {
        rule: "constraint",
        action: "Makes",
        subject,
        outcome: " required, which fails if a row has no value",
        remedy,
      };
    }
    case "change-type":
      return {
        rule: "type-change",
        action: step.unsure ? "May change the type of" : "Changes the type of",
        subject,
        ...(step.to && { detail: ` to \`${step.to}\`` }),
        outcome: ", which may lock and rewrite the table",
      };
    default:
      return `alters \`${subject}\``;
  }
}

import { isRequired } from "../operations.js";
import { databaseOf } from "../paths.js";
import type { MigrationDraft } from "../rules.js";
import type { Step } from "./net-effects.js";

/** A step's finding. Its message lacks the full stop, since the code that `names` it may follow. */
export interface Verdict extends Pick<MigrationDraft, "rule" | "about" | "message" | "remedy"> {
  names?: { table: string; column?: string };
}

const EXPAND_FIRST = "Add the new one, move the code over, and drop the old one in a later release.";

/** One set of rules for every tool. A string says what a harmless step does, to follow "The migration". */
export function verdictsOn(step: Step): (Verdict | string)[] {
  if (step.kind === "other") return step.summary ? [step.summary] : [];
  if (step.kind === "unreadable") {
    const message = `The migration cannot be read in full, because ${step.cause}`;
    return [{ rule: "unreadable", about: step.file, message, remedy: "Read it for drops and locks yourself." }];
  }
  if (step.kind === "run-code") {
    return [{ rule: "data-rewrite", about: step.name, message: `Runs \`${step.name}\`, which may rewrite data` }];
  }
  return "column" in step ? onColumn(step) : [onTable(step)];
}

function onTable(step: Extract<Step, { table: string }>): Verdict | string {
  const { table } = step;
  const shown = `\`${table}\``;
  const about = table;
  switch (step.kind) {
    case "create-table":
      return `creates ${shown}`;
    case "drop-table":
      return { rule: "drop-table", about, message: `Drops the ${step.noun ?? "table"} ${shown}`, names: { table } };
    case "rename-table": {
      const message = `Renames the table ${shown} to \`${step.to}\``;
      return { rule: "rename-table", about, message, remedy: EXPAND_FIRST, names: { table } };
    }
    case "empty-table":
      return {
        rule: "delete-all",
        about,
        message: `Deletes every row of ${shown}`,
        remedy: "Add a condition, or make sure that the rows can be restored.",
      };
    case "add-constraint":
      return constraint(step, `Adds a ${step.constraint} to ${shown}`, step.constraint);
    case "add-index":
      return onIndex(step);
    case "change-rows": {
      const message = `${step.verb === "updates" ? "Rewrites" : "Deletes"} rows of ${shown}`;
      return {
        rule: "data-rewrite",
        about: `${step.verb} ${table}`,
        message,
        remedy: "On a large table, do it in batches.",
      };
    }
    case "rebuild-table":
      return { rule: "data-rewrite", about, message: `Rebuilds ${shown} by copying every row into a new table` };
    default:
      return step.kind === "copy-rows" ? `inserts rows into ${shown}` : `alters ${shown}`;
  }
}

const mayBePostgres = ({ file }: Step): boolean => (databaseOf(file) ?? "postgres") === "postgres";

const WITHOUT_LOCKING: Readonly<Record<string, string>> = {
  "foreign key": "On PostgreSQL, add it as `NOT VALID` and validate it in a later migration.",
  "check constraint": "On PostgreSQL, add it as `NOT VALID` and validate it in a later migration.",
  "unique constraint": "On PostgreSQL, build its index `CONCURRENTLY` first.",
  "primary key": "On PostgreSQL, build its index `CONCURRENTLY` first.",
};

function constraint(step: Step & { table: string }, action: string, kind: string): Verdict {
  const remedy = mayBePostgres(step) ? WITHOUT_LOCKING[kind] : undefined;
  const message = `${action}, which is locked while its rows are checked`;
  return { rule: "constraint", about: `${kind} ${step.table}`, message, ...(remedy && { remedy }) };
}

function onIndex(step: Extract<Step, { kind: "add-index" }>): Verdict | string {
  const shown = `\`${step.table}\``;
  if (step.unique && !step.concurrent && !mayBePostgres(step))
    return constraint(step, `Adds a unique index to ${shown}`, "unique index");
  // MySQL and ClickHouse build an index while writes go on, and SQLite has one writer anyway.
  if (step.concurrent || !mayBePostgres(step)) return `adds an index to ${shown}`;
  return {
    rule: "blocking-index",
    about: step.table,
    message: `Adds ${step.unique ? "a unique" : "an"} index to ${shown}, which blocks writes while it is built`,
    remedy: "On PostgreSQL, build it `CONCURRENTLY`, outside a transaction.",
  };
}

function onColumn(step: Extract<Step, { column: unknown }>): (Verdict | string)[] {
  const { table } = step;
  const column = typeof step.column === "string" ? step.column : step.column.name;
  const about = `${table}.${column}`;
  const shown = `\`${about}\``;
  switch (step.kind) {
    case "drop-column":
      return [{ rule: "drop-column", about, message: `Drops ${shown}`, names: { table, column } }];
    case "rename-column":
      return [
        {
          rule: "rename-column",
          about,
          message: `Renames ${shown} to \`${step.to}\``,
          remedy: EXPAND_FIRST,
          names: { table, column },
        },
      ];
    case "add-column": {
      if (isRequired(step.column)) {
        const message = `Adds the required column ${shown} without a default. Existing rows and running code have no value for it`;
        return [
          {
            rule: "required-column",
            about,
            message,
            remedy: "Give it a default, or add it as optional and fill it first.",
          },
        ];
      }
      return step.column.unique
        ? [constraint(step, `Adds the unique column \`${column}\` to \`${table}\``, "unique constraint")]
        : [`adds ${shown}`];
    }
    case "set-not-null": {
      const message = `Makes ${shown} required, which fails if a row has no value`;
      return [{ rule: "constraint", about, message, remedy: "Fill it, and deploy code that always writes it, first." }];
    }
    case "change-type": {
      const change = `${step.unsure ? "May change" : "Changes"} the type of ${shown}${step.to ? ` to \`${step.to}\`` : ""}`;
      return [{ rule: "type-change", about, message: `${change}, which may lock and rewrite the table` }];
    }
    default:
      return [`alters ${shown}`];
  }
}

import type { Draft, Rule } from "../check.js";

export const RULES = {
  "drop-table": { level: "high", title: "a table is dropped", description: "A migration drops an existing table." },
  "drop-column": { level: "high", title: "a column is dropped", description: "A migration drops an existing column." },
  "rename-table": { level: "high", title: "a table is renamed", description: "A migration renames an existing table." },
  "rename-column": {
    level: "high",
    title: "a column is renamed",
    description: "A migration renames an existing column.",
  },
  "delete-all": {
    level: "high",
    title: "a table is emptied",
    description: "A migration runs `TRUNCATE`, or `DELETE` without a condition.",
  },
  "required-column": {
    level: "high",
    title: "a required column has no default",
    description:
      "A required column without a default joins an existing table. Medium where MySQL is set to fill it in.",
  },
  edited: {
    level: "high",
    title: "a merged migration is edited",
    description: "A migration that is on the base branch changes its meaning or its version.",
  },
  deleted: {
    level: "high",
    title: "a merged migration is deleted",
    description: "A migration that is on the base branch is deleted, and not squashed.",
  },
  "type-change": {
    level: "medium",
    title: "a column's type changes",
    description: "An existing column's type changes.",
  },
  constraint: {
    level: "medium",
    title: "existing rows get a constraint",
    description: "A constraint is added to an existing table, and checked at once.",
  },
  "blocking-index": {
    level: "medium",
    title: "an index blocks writes",
    description: "An index is built on an existing table in a way that blocks writes.",
  },
  "data-rewrite": {
    level: "medium",
    title: "data is rewritten",
    description: "A migration updates or deletes rows, copies a table, or runs code of its own.",
  },
  unreadable: {
    level: "medium",
    title: "a migration cannot be read",
    description: "A migration, or a statement in one, cannot be read.",
  },
  conflict: {
    level: "medium",
    title: "two migrations conflict",
    description: "Two migrations claim one version or parent once merged with the base branch.",
  },
  missing: {
    level: "medium",
    title: "a migration may be missing",
    description: "The declared schema changes, and no migration does.",
  },
  summary: { level: "low", title: "the schema changes", description: "Whatever else the new migrations do." },
} satisfies Record<string, Rule>;

export type MigrationDraft = Draft<keyof typeof RULES>;

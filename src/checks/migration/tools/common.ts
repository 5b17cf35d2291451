import { type Call, itemsOf, nameIn, tableIn } from "../code/values.js";
import type { SchemaEdit } from "../operations.js";

const DESTROYS =
  /^(?:safe|create)?(drop|remove|delete|rename)(table|column|tablecolumn|field|model)s?(?:ifexists)?(?:migration)?$/;

/**
 * Most tools, and most teams' own helpers, spell a drop or a rename alike: `dropColumn(table, column)`.
 * So these are read in every migration, whether its tool is known or not.
 */
export function commonCall(call: Call): SchemaEdit[] {
  // FluentMigrator puts the verb first: `Delete.Column("email")`.
  const lead =
    call.receiver?.kind === "name" && /^(?:Delete|Rename)$/.test(call.receiver.name) ? call.receiver.name : "";
  const [, verb, noun] = DESTROYS.exec(`${lead}${call.name}`.replaceAll("_", "").toLowerCase()) ?? [];
  if (!verb) return [];
  const unknown: SchemaEdit = { kind: "unreadable", cause: `\`${call.name}\` may ${verb} a table or column` };
  const needed = (noun === "table" ? 1 : 2) + Number(verb === "rename");
  // A connection may come first.
  const firstText = call.positional.findIndex(({ kind }) => kind === "text");
  const skipped = Math.max(0, Math.min(firstText, call.positional.length - needed));
  const [first, second, ...rest] = call.positional.slice(skipped);
  if (call.positional.length < needed || noun === "field" || noun === "model") return [unknown];
  const table = tableIn(first);
  if (noun === "table") {
    if (verb === "rename") return [{ kind: "rename-table", table, to: tableIn(second) }];
    return itemsOf(first).map((name) => ({ kind: "drop-table", table: tableIn(name) }));
  }
  if (verb === "rename") return [{ kind: "rename-column", table, column: nameIn(second), to: nameIn(rest[0]) }];
  const more = /s$/i.test(call.name) ? rest.filter(({ kind }) => kind === "text") : [];
  return [...itemsOf(second), ...more].map((column) => ({ kind: "drop-column", table, column: nameIn(column) }));
}

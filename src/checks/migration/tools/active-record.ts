import { tableize } from "inflection";
import { type Call, receiversOf, tableIn } from "../code/values.js";
import type { SchemaEdit } from "../operations.js";

const DELETES = /delete|destroy|truncate/i;
const DELETES_ALL = /^(?:delete_all|destroy_all|truncate)$/;
// These leave a query with every row of its table.
const KEEPS_ALL_ROWS = /^(?:table|connection|query|all|unscoped|in_batches|withTrashed|withoutGlobalScopes)$/;
const IS_MODEL = /^[A-Z](?:\w*[a-z]\w*)$/;
const NO_MODEL = /^(?:Rails|File|FileUtils|Dir|Storage|Cache|Redis|Schema|Artisan|Config|Base)$/;

/** For a call that writes or deletes, on a model or on a query that starts at one or at `DB::table("users")`. */
export function changesRecords(call: Call): SchemaEdit | undefined {
  const chain = receiversOf(call);
  const table = tableOf(call, chain);
  if (table === undefined) return undefined;
  if (!DELETES.test(call.name)) return { kind: "change-rows", table, verb: "updates" };
  const takesAll = call.positional.length === 0 && (DELETES_ALL.test(call.name) || chain.length > 0);
  // A query that is kept in a variable may be narrowed by another statement.
  const related = [...chain, ...chain.flatMap(({ chained }) => chained)].filter((other) => other !== call);
  const isUnfiltered = takesAll && related.every(({ name }) => KEEPS_ALL_ROWS.test(name));
  return isUnfiltered ? { kind: "empty-table", table } : { kind: "change-rows", table, verb: "deletes" };
}

function tableOf(call: Call, chain: readonly Call[]): string | undefined {
  const named = chain.find(({ name }) => name === "table");
  if (named) return tableIn(named.positional[0]);
  const root = (chain.at(-1) ?? call).receiver;
  const model = root?.kind === "name" ? (root.name.split(".").at(-1) ?? "") : "";
  const isOfConnection = chain.some(({ name }) => name === "connection");
  return IS_MODEL.test(model) && !NO_MODEL.test(model) && !isOfConnection ? tableize(model) : undefined;
}

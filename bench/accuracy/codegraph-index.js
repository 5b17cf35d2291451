// Prints the index that `@colbymchenry/codegraph` left in a clone, in the JSON form of `faultline graph`.
//
//   node bench/accuracy/codegraph-index.js CLONE > graph.json
//
// It needs Node 22.13 or later, as that tool does, and never runs the tool: `codegraph init CLONE` comes first.
//
// Its edges get the kind that Faultline gives to the same thing. So the calls that it synthesises (from an interface
// to an implementation, from an event to a handler) become `dispatch`, and are not held against it as false calls.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";

const SYMBOL_KINDS = new Map([
  ["function", "function"],
  ["component", "function"],
  ["method", "method"],
  ["class", "class"],
  ["struct", "class"],
  ["enum", "class"],
  ["interface", "type"],
  ["trait", "type"],
  ["type_alias", "type"],
  ["route", "route"],
  ["file", "module"],
]);

const EDGE_KINDS = new Map([
  ["calls", "call"],
  ["instantiates", "call"],
  ["decorates", "call"],
  ["references", "reference"],
  ["extends", "inherit"],
  ["implements", "inherit"],
  ["overrides", "dispatch"],
]);

function readSymbols(index) {
  const rows = index.prepare("SELECT id, name, kind, file_path, start_line, end_line FROM nodes ORDER BY id").all();
  return rows.map((row) => ({
    id: row.id,
    name: row.name,
    kind: SYMBOL_KINDS.get(row.kind) ?? "variable",
    file: row.file_path,
    startLine: row.start_line,
    endLine: row.end_line,
  }));
}

function readEdges(index) {
  const query = `
    SELECT source, target, edges.kind, provenance, coalesce(line, start_line) AS line
    FROM edges JOIN nodes ON nodes.id = source ORDER BY source, target, line`;
  return index
    .prepare(query)
    .all()
    .flatMap(({ source: from, target: to, kind: given, provenance, line }) => {
      const kind = given === "calls" && provenance === "heuristic" ? "dispatch" : EDGE_KINDS.get(given);
      return kind ? [{ from, to, kind, line }] : [];
    });
}

const [clone, ...extra] = process.argv.slice(2);
const file = join(clone ?? "", ".codegraph", "codegraph.db");
if (!clone || extra.length > 0 || !existsSync(file)) {
  console.error(
    clone ? `There is no ${file}. Run "codegraph init" in the clone first.` : "Usage: codegraph-index.js CLONE",
  );
  process.exit(2);
}

const index = new DatabaseSync(file, { readOnly: true });
console.log(JSON.stringify({ symbols: readSymbols(index), edges: readEdges(index) }));

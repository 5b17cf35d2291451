import { createRequire as __createRequire } from "node:module";import { fileURLToPath as __fileURLToPath } from "node:url";const require = __createRequire(import.meta.url);const __dirname = __fileURLToPath(new URL(".", import.meta.url));
import{exportDatabase,insertRows,openDatabase,queryRows}from"./chunk-WWZXI3JB.js";function because(file){let skipped=file.facts.unparsed?.[0];return file.source.problem?file.source.problem:skipped?`of a syntax error at line ${file.source.lineAt(skipped.start)}`:"a chain of calls or re-exports in it is too long"}function unreadNotice(file){return{code:"not-parsed",message:`\`${file.path}\` could not be parsed because ${because(file)}.`,file:file.path}}function hiddenCallersNotice(file){return{code:"caller-not-parsed",message:`\`${file.path}\` may hold callers, but could not be \
analysed because ${because(file)}.`,file:file.path}}function oversizedNotices(codebase){return codebase.searches.flatMap(({project})=>project.filesIn("production").filter(file=>file.source.unread)).map(({path})=>({code:"too-large",message:`\`${path}\` is too large to search for callers. List it under \`ignore\` if it holds none.`,file:path}))}var FORMAT_VERSION=1,SCHEMA=`
  PRAGMA user_version = ${FORMAT_VERSION};
  CREATE TABLE symbols (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, kind TEXT NOT NULL, file TEXT NOT NULL,
    start_line INTEGER NOT NULL, end_line INTEGER NOT NULL, is_test INTEGER NOT NULL
  ) WITHOUT ROWID;
  CREATE TABLE edges (
    from_id TEXT NOT NULL, to_id TEXT NOT NULL, kind TEXT NOT NULL, line INTEGER NOT NULL, type_only INTEGER NOT NULL,
    PRIMARY KEY (to_id, from_id, line, kind, type_only)
  ) WITHOUT ROWID;`,SYMBOL_COLUMNS="s.id, s.name, s.kind, s.file, s.start_line AS startLine, s.end_line AS endLine",IS_FUNCTION="kind IN ('function', 'method') AND NOT is_test",CALLERS=`
  SELECT id, via, line, typeOnly FROM (
    SELECT e.from_id AS id, e.to_id AS via, e.line, e.type_only AS typeOnly,
      row_number() OVER (PARTITION BY e.from_id ORDER BY e.type_only, e.kind = 'reference', e.line, e.to_id) AS rank
    FROM json_each(?) AS wanted CROSS JOIN edges e ON e.to_id = wanted.value JOIN symbols s ON s.id = e.from_id
    WHERE NOT s.is_test AND (? OR NOT e.type_only)
  ) WHERE rank = 1 ORDER BY id`,GraphStore=class _GraphStore{constructor(database){this.database=database}database;static async open(){let database=await openDatabase();return database.run(SCHEMA),new _GraphStore(database)}addSymbols(symbols){let rows=symbols.map(s=>[s.id,s.name,s.kind,s.file,s.startLine,s.endLine,Number(s.isTest)]);insertRows(this.database,"INSERT OR IGNORE INTO symbols VALUES (?, ?, ?, ?, ?, ?, ?)",rows)}addEdges(edges){let rows=edges.map(edge=>[edge.from,edge.to,edge.kind,edge.
line,edge.typeOnly?1:0]);insertRows(this.database,"INSERT OR IGNORE INTO edges VALUES (?, ?, ?, ?, ?)",rows)}callersOf(ids,{typeUses}){return ids.length===0?[]:queryRows(this.database,CALLERS,[JSON.stringify(ids),Number(typeUses)])}totals(){let sql=`SELECT
      (SELECT count(*) FROM symbols WHERE ${IS_FUNCTION}) AS functions,
      (SELECT count(*) FROM (SELECT DISTINCT from_id, to_id FROM edges JOIN symbols ON id = from_id WHERE NOT is_test)) AS edges`;return queryRows(this.database,sql)[0]??{functions:0,edges:0}}mostCalled(){let sql=`
      SELECT ${SYMBOL_COLUMNS}, count(DISTINCT e.from_id) AS directCallers
      FROM (SELECT * FROM symbols WHERE ${IS_FUNCTION}) s
      JOIN edges e ON e.to_id = s.id AND e.from_id <> s.id JOIN symbols caller ON caller.id = e.from_id AND NOT caller.is_test
      GROUP BY s.id ORDER BY directCallers DESC, s.id`;return queryRows(this.database,sql)}symbols(){return queryRows(this.database,`SELECT ${SYMBOL_COLUMNS} FROM symbols s ORDER BY s.file, s.start_line, s.id`)}edges(){return queryRows(this.database,'SELECT from_id AS "from", to_id AS "to", kind, line, type_only AS typeOnly FROM edges ORDER BY 1, 2, 4, 3, 5').map(({typeOnly,...edge})=>typeOnly?{...edge,typeOnly:!0}:edge)}export(){return exportDatabase(this.database)}close(){this.database.close()}};export{unreadNotice,hiddenCallersNotice,oversizedNotices,GraphStore};

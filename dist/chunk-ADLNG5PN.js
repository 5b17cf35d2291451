import{exportDatabase,insertRows,openDatabase,queryRows}from"./chunk-5ROJ3WK4.js";import{routeTableOf,usesOfClass}from"./chunk-VYOZS2NR.js";import{namedIn}from"./chunk-D5C5MWG6.js";var FORMAT_VERSION=1,SCHEMA=`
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
      GROUP BY s.id ORDER BY directCallers DESC, s.id`;return queryRows(this.database,sql)}symbols(){return queryRows(this.database,`SELECT ${SYMBOL_COLUMNS} FROM symbols s ORDER BY s.file, s.start_line, s.id`)}edges(){return queryRows(this.database,'SELECT from_id AS "from", to_id AS "to", kind, line, type_only AS typeOnly FROM edges ORDER BY 1, 2, 4, 3, 5').map(({typeOnly,...edge})=>typeOnly?{...edge,typeOnly:!0}:edge)}export(){return exportDatabase(this.database)}close(){this.database.close()}};function routesWrappedBy(search,symbol,uses){let table=routeTableOf(search),ofClass=symbol.kind==="method"&&table.files.middlewareMethods.includes(symbol.name)?usesOfClass(search,search.resolver.hierarchy.ownerOf(symbol)):[];return[...new Set([symbol.file,...[...uses,...ofClass].map(({file})=>file)])].flatMap(file=>table.middlewareIn(file)).filter(it=>symbolsRunBy(search,it).includes(symbol)).flatMap(middleware=>table.wrappedBy(middleware)).filter(route=>route.symbol!==symbol)}function symbolsRunAround(search,symbol){
return routeTableOf(search).servedBy(symbol).filter(route=>route.symbol===symbol).flatMap(route=>route.middleware).flatMap(one=>symbolsRunBy(search,one))}function symbolsRunBy(search,{entity,name,file,start,end}){if(entity?.isType){let instance={is:"instance",type:entity,typeArguments:[]},methods=routeTableOf(search).files.middlewareMethods.flatMap(method=>namedIn(search.resolver.members.of(instance,method,0)));return[entity,...methods.map(method=>method.entity).filter(({kind})=>kind==="method")]}
if(entity||name!=="")return entity?[entity]:[];let home=search.project.file(file);return home.source.references.filter(({kind,offset})=>kind==="call"&&offset>=start&&offset<end).flatMap(reference=>search.resolve(home,reference).targets.map(target=>target.entity)).filter(({isSymbol})=>isSymbol)}function wrappingEdge({symbol},middleware){return{from:symbol.id,to:middleware.id,kind:"call",line:symbol.symbol.startLine}}function wrappingEdges(search){let middleware=new Set(routeTableOf(search).all.flatMap(
route=>route.middleware));return[...new Set([...middleware].flatMap(one=>symbolsRunBy(search,one)))].flatMap(symbol=>routesWrappedBy(search,symbol,search.usesOf(symbol,"production").uses).map(route=>wrappingEdge(route,symbol)))}export{routesWrappedBy,symbolsRunAround,wrappingEdge,wrappingEdges,GraphStore};

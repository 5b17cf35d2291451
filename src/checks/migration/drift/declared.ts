import type { Outline, OutlineCall } from "../../../languages/outline.js";
import type { SourceText } from "../../../source/source-text.js";
import { declarationsOf } from "../code/declarations.js";
import { loadSqlParser } from "../sql/parser.js";
import { readSql } from "../sql/read-sql.js";
import { prismaDeclarations } from "./prisma.js";
import type { SchemaFormat } from "./schema-files.js";

/** A column, or something else that a migration would have to make. */
export interface Declaration {
  name: string;
  /** What of it the database holds. */
  definition: string;
  line: number;
}

interface Reader {
  /** The paths of the migrations that go with it. A project without any builds its schema another way. */
  migrations: RegExp;
  read(source: SourceText): Declaration[] | Promise<Declaration[]>;
}

export const READERS: Readonly<Record<SchemaFormat, Reader>> = {
  prisma: { migrations: /\/migration\.sql$/, read: ({ text }) => prismaDeclarations(text) },
  python: { migrations: /(?:^|\/)(?:migrations\/\d|versions\/)[^/]*\.py$/, read: pythonColumns },
  drizzle: { migrations: /\.sql$/, read: drizzleColumns },
  // A tool writes these two, one column to a line.
  rails: {
    migrations: /\.rb$/,
    read: (source) => listed(source, /^\s*create_table "(\w+)"|^\s*t\.(?!index|check)\w+ "(\w+)"/gm),
  },
  efCore: {
    migrations: /\.cs$/,
    read: (source) => listed(source, /\.Entity\("[\w.]*?(\w+)"|\.Property<.*>\("(\w+)"/g),
  },
  sql: { migrations: /\.(?:sql|rb)$/, read: sqlColumns },
};

/** @param pattern Finds a table in its first group, or one of its columns in the second. */
function listed(source: SourceText, pattern: RegExp): Declaration[] {
  let table = "";
  return [...source.text.matchAll(pattern)].flatMap(({ 0: whole, 1: opened, 2: column, index }) => {
    table = opened ?? table;
    return column ? { name: `${table}.${column}`, definition: "", line: source.lineAt(index + whole.length - 1) } : [];
  });
}

async function sqlColumns(source: SourceText): Promise<Declaration[]> {
  await loadSqlParser();
  return readSql(source.text, (offset) => source.lineAt(offset)).flatMap((operation) => {
    if (operation.kind !== "create-table") return [];
    const { table, columns = [], line } = operation;
    return columns.map(({ name }) => ({ name: `${table}.${name}`, definition: "", line }));
  });
}

const literal = (value: Outline | undefined): string | undefined => {
  if (value?.kind === "text")
    return value.parts.every((part) => typeof part === "string") ? value.parts.join("") : undefined;
  return value?.kind === "name" && /^(?:true|\d+)$/.test(value.name) ? value.name : undefined;
};

function declaredCalls(source: SourceText, sign: RegExp): [string, OutlineCall][] {
  const outline = sign.test(source.text) ? source.outline() : undefined;
  const declarations = outline ? [...declarationsOf(outline)] : [];
  return declarations.flatMap(([name, value]): [string, OutlineCall][] =>
    value.kind === "call" ? [[name.replaceAll("'", ""), value]] : [],
  );
}

const PYTHON_COLUMN = /^(?:\w+Field|ForeignKey|Column|mapped_column)$/;

/** Django's fields and SQLAlchemy's columns. They go by name alone, since one may move to a base class. */
function pythonColumns(source: SourceText): Declaration[] {
  if (/\bmanaged\s*=\s*False/.test(source.text)) return [];
  return declaredCalls(source, /\bdjango\.db\b|\bmodels\.Model\b|Column\(|mapped_column\(/).flatMap(([name, call]) => {
    const isOfForm = call.receiver?.kind === "name" && /^(?:forms|serializers)$/.test(call.receiver.name);
    if (!name || isOfForm || !PYTHON_COLUMN.test(call.name)) return [];
    const stored = /olumn$/.test(call.name) ? call.positional[0] : call.named.get("db_column");
    const definition = ["max_length", "null", "unique"].map((key) => literal(call.named.get(key))).join();
    return { name: literal(stored) ?? name, definition, line: source.lineAt(call.start) };
  });
}

function drizzleColumns(source: SourceText): Declaration[] {
  return declaredCalls(source, /\bdrizzle-orm\b/).flatMap(
    ([
      ,
      {
        name,
        positional: [table, columns],
      },
    ]) => {
      if (!/table$/i.test(name) || columns?.kind !== "record") return [];
      return [...columns.fields].flatMap(([key, column]) => {
        const chain = chainOf(column);
        const [type] = chain;
        if (!type) return [];
        // A method that starts with `$` is for Drizzle's client.
        const definition = chain
          .flatMap((call) => (call.name.startsWith("$") ? [] : call.name))
          .sort()
          .join();
        return {
          name: `${literal(table)}.${literal(type.positional[0]) || key}`,
          definition,
          line: source.lineAt(type.start),
        };
      });
    },
  );
}

const chainOf = (value: Outline | undefined): OutlineCall[] =>
  value?.kind === "call" ? [...chainOf(value.receiver), value] : [];

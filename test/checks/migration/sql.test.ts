import { describe, expect, it } from "vitest";
import { reportOn } from "../../support/report.js";
import { findingsOn, hazardsOf, USERS } from "./findings.js";

const BASE = { "db/migrations/001_users.sql": USERS };
const adding = (sql: string) => hazardsOf(BASE, { "db/migrations/002_next.sql": sql });

describe("a SQL migration", () => {
  it.each([
    ["ALTER TABLE users DROP COLUMN email;", ["drop-column users.email"]],
    ['alter table only public."users" drop if exists "email" cascade', ["drop-column users.email"]],
    ["ALTER TABLE `users` DROP `email`, DROP KEY k, DROP nick;", ["drop-column users.email", "drop-column users.nick"]],
    [
      "ALTER TABLE [dbo].[users] DROP COLUMN [email], [nick]\nGO\n",
      ["drop-column users.email", "drop-column users.nick"],
    ],
    ["ALTER TABLE users DROP key;", ["drop-column users.key"]],
    [`ALTER TABLE \${schema}.users DROP COLUMN email;`, ["drop-column users.email"]],
    ["DROP TABLE IF EXISTS a, b CASCADE;", ["drop-table a", "drop-table b"]],
    ["DROP SCHEMA audit CASCADE;", ["drop-table audit"]],
    ["DROP TABLE IF EXISTS users; CREATE TABLE users (id int);", ["drop-table users"]],
    ["ALTER TABLE users RENAME TO people;", ["rename-table users"]],
    ["RENAME TABLE users TO people;", ["rename-table users"]],
    ["ALTER TABLE users RENAME nick TO alias;", ["rename-column users.nick"]],
    ["ALTER TABLE users CHANGE nick alias varchar(8);", ["rename-column users.nick"]],
    ["EXEC sp_rename 'users.nick', 'alias', 'COLUMN';", ["rename-column users.nick"]],
    ["TRUNCATE TABLE users RESTART IDENTITY;", ["delete-all users"]],
    ["DELETE FROM users;", ["delete-all users"]],
    ["DELETE FROM users WHERE 1 = 1;", ["delete-all users"]],
    ["WITH gone AS (DELETE FROM users RETURNING id) SELECT 1;", ["delete-all users"]],
    ["ALTER TABLE users ADD age int NOT NULL;", ["required-column users.age"]],
    ["ALTER TABLE users ADD (age int NOT NULL, bio text);", ["required-column users.age"]],
    ['ALTER TABLE users ALTER nick TYPE varchar(8) COLLATE "C";', ["type-change users.nick"]],
    ["ALTER TABLE users MODIFY nick varchar(8);", ["type-change users.nick"]],
    ["ALTER TABLE users MODIFY nick text NOT NULL;", ["constraint users.nick"]],
    ["ALTER TABLE users ALTER COLUMN nick SET NOT NULL;", ["constraint users.nick"]],
    ["ALTER TABLE users ADD CONSTRAINT c FOREIGN KEY (id) REFERENCES t (id);", ["constraint users"]],
    ["ALTER TABLE users ADD UNIQUE KEY k (email);", ["constraint users"]],
    ["CREATE INDEX i ON users (email);", ["blocking-index users"]],
    ["UPDATE users SET nick = lower(nick);", ["data-rewrite users"]],
    ["DELETE FROM users WHERE nick IS NULL;", ["data-rewrite users"]],
    ["DO $$ BEGIN IF true THEN ALTER TABLE users DROP COLUMN email; END IF; END $$;", ["drop-column users.email"]],
    ["DO $x$ BEGIN EXECUTE 'DROP TABLE users'; END $x$;", ["drop-table users"]],
    ["SET @s = IF(1, 'ALTER TABLE users DROP COLUMN email', 'SELECT 1');", ["drop-column users.email"]],
    ["CREATE PROCEDURE p() BEGIN IF 1 THEN DROP TABLE users; END IF; END; CALL p();", ["drop-table users"]],
    ["CREATE FUNCTION f() RETURNS void AS $$ BEGIN TRUNCATE users; END $$; SELECT f();", ["delete-all users"]],
    ["IF EXISTS (SELECT 1) BEGIN DELETE FROM users; END", ["delete-all users"]],
    ["-- down\nDROP TABLE users;", ["drop-table users"]],
    ["FROBNICATE users; DROP TABLE users;", ["drop-table users", "unreadable"]],
    ["ALTER TABLE users FROB x, DROP email;", ["drop-column users.email", "unreadable"]],
    ["INSERT INTO t VALUES ('it\\'s; fine'); DROP TABLE users;", ["drop-table users"]],
    ["INSERT INTO t VALUES ('C:\\'); DROP TABLE users; SELECT 'a';", ["drop-table users"]],
    ["SELECT 'never closed; DROP TABLE users;", ["unreadable"]],
    ["-- migrate:down\nSELECT 1;\n-- migrate:up\nDROP TABLE users;", ["drop-table users"]],
    ["CREATE TABLE IF NOT EXISTS users (id int); ALTER TABLE users DROP email;", ["drop-column users.email"]],
    ["ALTER TABLE users DROP email, ADD email int;", ["drop-column users.email"]],
    ["ALTER TABLE users RENAME email TO old; ALTER TABLE users DROP old;", ["drop-column users.email"]],
    [`DELETE FROM users WHERE ${"(".repeat(900)}id = 1${")".repeat(900)};`, ["data-rewrite users"]],
    [
      `DELETE FROM users WHERE ${"id = 1 OR ".repeat(400)}id = 2; DROP TABLE a;`,
      ["drop-table a", "data-rewrite users"],
    ],
  ])("is a hazard: %s", async (sql, expected) => {
    expect(await adding(sql)).toEqual(expected);
  });

  it.each([
    "-- DROP TABLE users;\n/* TRUNCATE users; */ INSERT INTO notes VALUES ('DROP TABLE users;');",
    "-- +goose Up\nALTER TABLE users ADD bio text;\n-- +goose Down\nALTER TABLE users DROP bio;",
    "ALTER TABLE users ADD age int NOT NULL DEFAULT 0, ADD n bigserial NOT NULL, ADD key varchar(8);",
    "ALTER TABLE users ADD n int NOT NULL AUTO_INCREMENT;",
    "ALTER TABLE users DROP CONSTRAINT c, ALTER nick DROP NOT NULL, ALTER nick DROP DEFAULT, DROP PRIMARY KEY;",
    "ALTER TABLE users ADD CONSTRAINT c CHECK (id > 0) NOT VALID; ALTER TABLE users VALIDATE CONSTRAINT c;",
    "ALTER TABLE users MODIFY nick TEXT COMMENT 'shown';",
    "CREATE UNIQUE INDEX CONCURRENTLY i ON users (email); DROP INDEX j; DROP VIEW v;",
    "ALTER TABLE users ADD INDEX i (email), ALGORITHM=INPLACE, LOCK=NONE;",
    "CREATE TABLE t (a int); ALTER TABLE t ADD b int NOT NULL, DROP a; CREATE INDEX i ON t (b); TRUNCATE t;",
    "CREATE TEMP TABLE t AS SELECT * FROM users; DROP TABLE t;",
    "DROP TABLE IF EXISTS posts; CREATE TABLE posts (id int);",
    "ALTER TABLE users ADD tmp int; ALTER TABLE users DROP tmp;",
    "CREATE FUNCTION f() RETURNS void AS $$ BEGIN DELETE FROM users; END $$ LANGUAGE plpgsql;",
    "PRAGMA foreign_keys = off; CREATE TRIGGER t AFTER DELETE ON a BEGIN SELECT 1; DELETE FROM users; END;",
    "DELIMITER //\nCREATE PROCEDURE p() BEGIN IF 1 THEN DROP TABLE users; END IF; DELETE FROM users; END//\nDELIMITER ;",
    "-- Up\nSELECT 1;\n-- Down\nDROP TABLE users;",
    "GRANT TRUNCATE, DELETE ON users TO app;",
  ])("is harmless: %s", async (sql) => {
    expect(await adding(sql)).toEqual([]);
  });

  const rebuilding = (columns: string, copied: string) =>
    `CREATE TABLE new_users (${columns}); INSERT INTO new_users (${copied}) SELECT ${copied} FROM users;
     DROP TABLE users; ALTER TABLE new_users RENAME TO users; CREATE INDEX i ON users (id);`;

  it.each([
    [rebuilding("id int, email text, nick text", "id, email, nick"), ["data-rewrite users"]],
    [rebuilding("id int, nick text", "id, nick"), ["drop-column users.email", "data-rewrite users"]],
    [
      rebuilding("id int, email text, nick text, age int NOT NULL", "id, email, nick"),
      ["required-column users.age", "data-rewrite users"],
    ],
    [
      `ALTER TABLE users RENAME TO old; ${USERS} INSERT INTO users SELECT * FROM old; DROP TABLE old;`,
      ["data-rewrite users"],
    ],
    [
      "ALTER TABLE users ADD n int; UPDATE users SET n = nick; ALTER TABLE users DROP nick; ALTER TABLE users RENAME n TO nick;",
      ["type-change users.nick", "data-rewrite users"],
    ],
  ])("loses only what a copy leaves out: %#", async (sql, expected) => {
    expect(await adding(sql)).toEqual(expected);
  });

  it.each([
    ["src/main/resources/db/migration/V2_1__tidy.sql", 1],
    ["prisma/migrations/20260101000000_tidy/migration.sql", 1],
    ["drizzle/0002_tidy.sql", 1],
    ["sql/schema/002_tidy.sql", 1],
    ["store/000002_tidy.up.sql", 1],
    ["migrations/2026-01-01-000000_tidy/up.sql", 1],
    ["migrations/000002_tidy.down.sql", 0],
    ["migrations/2026-01-01-000000_tidy/down.sql", 0],
    ["db/migration/U2__tidy.sql", 0],
    ["test/migrations/002_tidy.sql", 0],
    ["queries/cleanup.sql", 0],
    ["db/seeds/001_users.sql", 0],
    ["db/migration/V3__scale_down.sql", 1],
  ])("is known by its path: %s", async (path, count) => {
    expect(await hazardsOf({}, { [path]: "DROP TABLE users;" })).toHaveLength(count);
  });

  it("does not count what another migration of the same change created", async () => {
    const edits = {
      "migrations/9_a.sql": "CREATE TABLE t (a int, b int);",
      "migrations/10_b.sql": "ALTER TABLE t DROP a;",
    };
    expect(await hazardsOf({}, edits)).toEqual([]);
  });

  it("says once what is repeated for each database", async () => {
    const drop = "\n\nALTER TABLE users DROP email;";
    const findings = await findingsOn({}, { "migrations/mysql/2_a.sql": drop, "migrations/sqlite/2_a.sql": drop });
    expect(findings).toMatchObject([{ line: 3, causes: ["migrations/mysql/2_a.sql", "migrations/sqlite/2_a.sql"] }]);
  });

  it("puts lesser hazards of one kind in one finding", async () => {
    const sql = "ALTER TABLE users ALTER email TYPE int;\nALTER TABLE users ALTER nick TYPE int;";
    const [finding, ...others] = await findingsOn(BASE, { "db/migrations/002.sql": sql });
    expect(finding?.message).toContain("type of `users.email` and `users.nick`,");
    expect([finding?.evidence.map(({ line }) => line), others]).toEqual([[2], []]);
  });

  it("says that a column which is dropped and added again loses its data", async () => {
    const [finding] = await findingsOn(BASE, {
      "db/migrations/002.sql": "ALTER TABLE users DROP email, ADD email int;",
    });
    expect(finding?.message).toBe("Drops `users.email` and creates it again, empty.");
  });

  it("sums up what is harmless in one line, and is no blind spot", async () => {
    const sql = "ALTER TABLE users ADD bio text; CREATE TABLE posts (id int);";
    const report = await reportOn(BASE, {
      "db/migrations/002.up.sql": sql,
      "db/migrations/002.down.sql": "DROP TABLE posts;",
    });
    expect(report.findings).toMatchObject([{ level: "low", message: "Creates `posts`; adds `users.bio`." }]);
  });
});

describe("the evidence for a drop", () => {
  const citedBy = async (sql: string, code: Record<string, string>) => {
    const [finding] = await findingsOn({ ...BASE, ...code }, { "db/migrations/002.sql": sql });
    return finding?.evidence.map(({ file, line }) => `${file}:${line}`);
  };

  it("is the queries and models that name the column", async () => {
    const cited = await citedBy("ALTER TABLE users DROP last_seen;", {
      "a.go": "package a\n\nconst q = `\n  SELECT\n    last_seen\n  FROM\n    users`\n",
      "b.py": "class User(Base):\n    id = Column()\n    last_seen = Column()\n",
      "c.ts": "export const f = (user) => user.lastSeen;\n",
      "queries/d.sql": "SELECT u.last_seen FROM public.users u;\n",
      "joined.py": 'q = "select d.last_seen from users u join devices d on d.id = u.id"\n',
      "comment.py": "# select last_seen from users\n",
      "other.py": 'def f(db):\n    db.run("select last_seen from devices")\n    db.run("select id from users")\n',
      "tests/test_a.py": 'q = "select last_seen from users"\n',
    });
    expect(cited).toEqual(["a.go:5", "b.py:3", "c.ts:1", "queries/d.sql:1"]);
  });

  it("is the queries that name the table, and not an import", async () => {
    const cited = await citedBy("DROP TABLE users;", {
      "a.ts": 'export const f = () => knex("users").first();\n',
      "b.py": "from users import names\n",
      "c.ts": 'import all from "users";\n',
      "d.py": "q = 'select 1 from \"users\"'\n",
    });
    expect(cited).toEqual(["a.ts:1", "d.py:1"]);
  });
});

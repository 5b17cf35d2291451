import { describe, expect, it } from "vitest";
import { reportOn } from "../../support/report.js";
import { hazardsOf, USERS } from "./findings.js";

const FIRST = "db/migrations/001_users.sql";
const SECOND = "db/migrations/002_bio.sql";
const BIO = "ALTER TABLE users ADD bio text;";
const BASE = { [FIRST]: USERS, [SECOND]: BIO };

const django = (parents: string[], rest = "operations = []") =>
  `class Migration(migrations.Migration):\n    dependencies = [${parents.map((name) => `("shop", "${name}")`)}]\n    ${rest}\n`;
const alembic = (id: string, parent: string) =>
  `revision = "${id}"\ndown_revision = ${parent}\ndef upgrade():\n    pass\n`;
const changelog = (...changes: string[]) =>
  `<databaseChangeLog>${changes.map((change, id) => `<changeSet id="${id}" author="a">${change}</changeSet>`).join("\n")}</databaseChangeLog>`;
const list = (...statements: string[]) =>
  `package db\nvar version = len(migrations)\nvar migrations = []func(tx *sql.Tx){\n${statements.map((sql) => `func(tx *sql.Tx) { tx.Exec("${sql}") },\n`).join("")}}\n`;

describe("a migration that is on the base branch", () => {
  it.each([
    ["a type is edited", { [FIRST]: USERS.replace("nick text", "nick int") }, ["edited"]],
    ["a statement is added", { [FIRST]: `${USERS}CREATE INDEX i ON users (id);` }, ["edited"]],
    ["it is renumbered", { [SECOND]: null, "db/migrations/003_bio.sql": BIO }, ["edited"]],
    ["it is deleted", { [SECOND]: null }, ["deleted"]],
    ["only its layout changes", { [SECOND]: '-- Bio\nalter table "users"\n  add column if not exists bio TEXT' }, []],
    ["only its way down changes", { [SECOND]: `${BIO}\n-- +goose Down\nDROP TABLE users;` }, []],
    ["its folder moves", { [SECOND]: null, "store/migrations/002_bio.sql": BIO }, []],
    [
      "it is squashed",
      { [FIRST]: null, [SECOND]: null, "db/migrations/003_all.sql": "CREATE TABLE users (id int, bio text);" },
      [],
    ],
    ["it is folded into the first", { [FIRST]: USERS.replace("text)", "text, bio text)"), [SECOND]: null }, []],
  ])("%s", async (_, edits, expected) => {
    expect(await hazardsOf(BASE, edits)).toEqual(expected);
  });

  it("may be edited when it is repeatable", async () => {
    const path = "db/migration/R__view.sql";
    expect(await hazardsOf({ [path]: "CREATE VIEW v AS SELECT 1" }, { [path]: "CREATE VIEW v AS SELECT 2" })).toEqual(
      [],
    );
  });

  it("keeps its meaning when only Django's own options change", async () => {
    const path = "shop/migrations/0001_a.py";
    const adding = (options: string) => ({
      [path]: django([], `operations = [AddField("a", "b", CharField(${options}))]`),
    });
    expect(await hazardsOf(adding("null=True"), adding('choices=[("a", "A")], null=True'))).toEqual([]);
    expect(await hazardsOf(adding("null=True"), adding("null=True, max_length=3"))).toEqual(["edited"]);
  });

  it("changes its meaning when it gains a PostgreSQL extension", async () => {
    const doing = (operations: string) => ({ "shop/migrations/0001_a.py": django([], `operations = [${operations}]`) });
    expect(await hazardsOf(doing(""), doing("TrigramExtension()"))).toEqual(["edited"]);
  });

  it("may go once a Django squash replaces it", async () => {
    const before = {
      "shop/migrations/0001_a.py": django([]),
      "shop/migrations/0001_all.py": django([], 'replaces = [("shop", "0001_a")]'),
    };
    expect(await hazardsOf(before, { "shop/migrations/0001_a.py": null })).toEqual([]);
  });

  it.each([
    [
      "db/changelog.xml",
      changelog,
      ['<dropTable tableName="a"/>', '<dropTable tableName="b"/>', '<dropIndex indexName="i"/>'],
    ],
    ["db/migrations.go", list, ["DROP TABLE a", "DROP TABLE b", "DROP INDEX i"]],
  ])("is told from a new one in the same file: %s", async (path, write, [a = "", b = "", harmless = ""]) => {
    expect(await hazardsOf({ [path]: write(a) }, { [path]: write(a, b) })).toEqual(["drop-table b"]);
    expect(await hazardsOf({ [path]: write(a, b) }, { [path]: write(harmless, b) })).toEqual(["edited"]);
  });
});

describe("two migrations", () => {
  const third = { "db/migrations/003_a.sql": "SELECT 1;" };

  it("conflict when the base branch has taken the version", async () => {
    expect(await hazardsOf(BASE, third, { "db/migrations/3_b.sql": "SELECT 2;" })).toEqual(["conflict"]);
    expect(await hazardsOf(BASE, third, { "db/migrations/004_b.sql": "SELECT 2;" })).toEqual([]);
  });

  it("may share a number where others already do", async () => {
    const before = { ...BASE, "db/migrations/002_age.sql": "SELECT 1;" };
    expect(await hazardsOf(before, third, { "db/migrations/003_b.sql": "SELECT 2;" })).toEqual([]);
  });

  it("conflict when they follow the same Alembic revision, unless a third joins them", async () => {
    const before = { "alembic/versions/a.py": alembic("aaa", "None") };
    const [mine, theirs] = [
      { "alembic/versions/b.py": alembic("bbb", '"aaa"') },
      { "alembic/versions/c.py": alembic("ccc", '"aaa"') },
    ];
    expect(await hazardsOf(before, mine, theirs)).toEqual(["conflict"]);
    expect(
      await hazardsOf(before, { ...mine, "alembic/versions/d.py": alembic("ddd", '("bbb", "ccc")') }, theirs),
    ).toEqual([]);
  });

  it("conflict when they follow the same Django migration", async () => {
    const before = { "shop/migrations/0001_a.py": django([]) };
    const next = django(["0001_a"]);
    expect(
      await hazardsOf(before, { "shop/migrations/0002_b.py": next }, { "shop/migrations/0002_c.py": next }),
    ).toEqual(["conflict"]);
  });
});

describe("a declared schema that changes alone", () => {
  const prisma = (field: string) => ({ "prisma/schema.prisma": `model User {\n  id Int @id\n  ${field}\n}\n` });
  const migrations = { "prisma/migrations/1_init/migration.sql": USERS };

  it.each([
    ["nick String\n  bio String?", ["missing User.bio"]],
    ["nick String @unique", ["missing User.nick"]],
    ["nick   String // shown", []],
    ['alias String @map("nick")', []],
    ["nick String\n  posts Post[]", []],
  ])("in Prisma: %s", async (field, expected) => {
    const found = await hazardsOf({ ...migrations, ...prisma("nick String") }, prisma(field));
    expect(found).toEqual(expected);
  });

  it("is no finding with a migration, or in a project that has none", async () => {
    const edits = prisma("bio String?");
    expect(await hazardsOf(prisma(""), edits)).toEqual([]);
    expect(
      await hazardsOf({ ...migrations, ...prisma("") }, { ...edits, "prisma/migrations/2_bio/migration.sql": BIO }),
    ).toEqual([]);
  });

  it.each([
    [
      "shop/models.py",
      "shop/migrations/0001_a.py",
      "class A(models.Model):\n    a = models.TextField()\n    #",
      "b = models.TextField()",
      "b",
    ],
    [
      "db/schema.ts",
      "drizzle/0000_a.sql",
      'import "drizzle-orm";\nexport const t = pgTable("t", { a: text(), # });',
      "b: text()",
      "t.b",
    ],
    ["db/schema.rb", "db/migrate/1_a.rb", 'create_table "t" do |t|\n  #\nend', 't.text "b"', "t.b"],
  ])("in %s", async (path, migration, template, column, name) => {
    const before = { [migration]: "", [path]: template.replace("#", "") };
    expect(await hazardsOf(before, { [path]: template.replace("#", column) })).toEqual([`missing ${name}`]);
    expect(await hazardsOf(before, { [path]: `${before[path]}\n\n` })).toEqual([]);
  });
});

it("a Rails schema that says that it is generated is still compared, and not scored", async () => {
  const schema = (column: string) => ({
    "db/schema.rb": `# This file is auto-generated. Instead of editing this file, migrate.\ncreate_table "t" do |t|\n  ${column}\nend\n`,
  });
  const report = await reportOn({ "db/migrate/1_a.rb": "", ...schema("") }, schema('t.text "b"'));
  expect([report.symbols, report.findings.map(({ rule }) => rule)]).toEqual([[], ["missing"]]);
});

import { describe, expect, it } from "vitest";
import { reportOn } from "../../support/report.js";
import { findingsOn, hazardsOf } from "./findings.js";

type Case = [body: string, expected: string[]];

function tool(name: string, path: string, wrap: (body: string) => string, cases: Case[], before = {}) {
  describe(name, () => {
    it.each(cases)("reads %s", async (body, expected) => {
      expect(await hazardsOf(before, { [path]: wrap(body) })).toEqual(expected);
    });
  });
}

const django = (operations: string) => `from django.db import migrations, models

def fill(apps, editor):
    """Drop table users"""
    apps.get_model("shop", "Order").objects.filter(note="").update(note="-")

def wipe(apps, editor):
    Order = apps.get_model("shop", "Order")
    Order.objects.all().delete()

class Migration(migrations.Migration):
    operations = [${operations}]
`;

tool(
  "Django",
  "shop/migrations/0002_next.py",
  django,
  [
    ['migrations.RemoveField(model_name="order", name="note")', ["drop-column order.note"]],
    ['migrations.RemoveField("order", "note"), migrations.DeleteModel("Order")', ["drop-table order"]],
    ['*[migrations.RemoveField("order", name) for name in ("a", "b")]', ["drop-column order.a", "drop-column order.b"]],
    ['migrations.DeleteModel("Draft")', []],
    ['migrations.RenameField("order", "note", "memo")', ["rename-column order.note"]],
    ['migrations.RenameField("order", "code", "key")', []],
    ['migrations.RenameModel("Order", "Sale")', ["rename-table order"]],
    ['migrations.AddField("order", "n", models.IntegerField())', ["required-column order.n"]],
    ['migrations.AddField("order", "n", models.IntegerField(default=0))', []],
    ['migrations.AddField("order", "tags", models.ManyToManyField(to="shop.Tag"))', []],
    ['migrations.AlterField("order", "note", models.CharField(max_length=9, null=True, help_text="x"))', []],
    ['migrations.AlterField("order", "note", models.CharField(max_length=5, null=True))', ["type-change order.note"]],
    ['migrations.AlterField("order", "note", models.CharField(max_length=9))', ["constraint order.note"]],
    ['migrations.AddIndex("order", models.Index(fields=["note"]))', ["blocking-index order"]],
    ['AddIndexConcurrently("order", models.Index(fields=["note"]))', []],
    ['migrations.RunSQL("CREATE TABLE t (a int)", "DROP TABLE users")', []],
    ['migrations.RunSQL(sql=["DROP TABLE " "users"], reverse_sql="DROP TABLE t")', ["drop-table users"]],
    ["migrations.RunSQL(load())", ["unreadable"]],
    ["migrations.RunPython(fill, wipe)", ["data-rewrite fill"]],
    ["migrations.RunPython(wipe)", ["delete-all order", "data-rewrite wipe"]],
    ["migrations.RunPython(migrations.RunPython.noop, wipe)", []],
    ['migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("Order")])', []],
    [
      'migrations.SeparateDatabaseAndState(database_operations=[migrations.DeleteModel("Order")])',
      ["drop-table order"],
    ],
    ["migrations.RemoveField((", ["unreadable"]],
  ],
  {
    "shop/migrations/0001_initial.py": django(`
      migrations.CreateModel("Order", [("note", models.CharField(max_length=9, null=True)), ("code", models.TextField(db_column="c"))]),
      migrations.CreateModel("Draft", [], options={"proxy": True})`),
  },
);

const alembic = (body: string) => `from alembic import op
revision = "b"
down_revision: str = "a"
TABLE = "users"

def drop(name):
    op.drop_column(TABLE, name)

def upgrade():
    ${body}

def downgrade():
    drop("bio")
`;

tool("Alembic", "alembic/versions/ab12_next.py", alembic, [
  ['op.add_column("users", sa.Column("bio", sa.Text()))', []],
  ['drop("email")', ["drop-column users.email"]],
  ['for name in ["a", "b"]: op.drop_table(name)', ["drop-table a", "drop-table b"]],
  ['with op.batch_alter_table("users") as batch: batch.drop_column("email")', ["drop-column users.email"]],
  ['op.add_column("users", sa.Column("n", sa.Integer, nullable=False, default=0))', ["required-column users.n"]],
  ['op.add_column("users", sa.Column("n", sa.Integer, nullable=False, server_default="0"))', []],
  ['op.alter_column("users", "nick", new_column_name="alias")', ["rename-column users.nick"]],
  ['op.alter_column("users", "nick", type_=sa.Integer())', ["type-change users.nick"]],
  ['op.create_index(op.f("i"), "users", ["nick"])', ["blocking-index users"]],
  ['op.create_index("i", "users", ["nick"], postgresql_concurrently=True)', []],
  ['op.create_foreign_key(None, "users", "teams", ["team"], ["id"])', ["constraint users"]],
  ['op.get_bind().execute(sa.text(f"TRUNCATE {TABLE}"))', ["delete-all users"]],
  ['op.execute("DELETE FROM {} WHERE id = 1".format(TABLE))', ["data-rewrite users"]],
  ['op.execute(sa.table("users").update().values(a=1))', ["data-rewrite users"]],
  ["upgrade()", []],
]);

const efCore = (body: string) => `public partial class Next : Migration {
  protected override void Up(MigrationBuilder b) { ${body} }
  protected override void Down(MigrationBuilder b) { b.DropTable(name: "Posts"); }
}`;

tool("EF Core", "Data/Migrations/20260101000000_Next.cs", efCore, [
  ['b.DropColumn(name: "Email", table: "Users");', ["drop-column Users.Email"]],
  ['b.RenameColumn("Nick", "Users", "Alias");', ["rename-column Users.Nick"]],
  ['b.AddColumn<int>(name: "Age", table: "Users", nullable: false);', ["required-column Users.Age"]],
  ['b.AddColumn<int>(name: "Age", table: "Users", nullable: false, defaultValue: 0);', []],
  ['b.AlterColumn<int>(name: "A", table: "Users", type: "int", oldType: "text");', ["type-change Users.A"]],
  ['b.AlterColumn<int>(name: "A", table: "Users", type: "int", nullable: true, oldType: "int");', []],
  ['b.CreateTable(name: "T", columns: t => new { Id = t.Column<int>() }); b.CreateIndex("I", "T", "Id");', []],
  ['b.Sql(@"DELETE FROM ""Users""");', ["delete-all Users"]],
  ['var t = "Users"; b.Sql($"DROP TABLE {t}");', ["drop-table Users"]],
  ['b.Sql("""\n  DROP TABLE Users\n  """);', ["drop-table Users"]],
]);

const knex = (body: string) =>
  `exports.up = async (knex) => { ${body} };\nexports.down = (knex) => knex.schema.dropTable("posts");`;

tool("Knex", "migrations/20260101000000_next.js", knex, [
  ['await knex.schema.table("users", (t) => t.dropColumns("a", "b"));', ["drop-column users.a", "drop-column users.b"]],
  ['await knex.schema.alterTable("users", function (t) { t.renameColumn("a", "b"); });', ["rename-column users.a"]],
  ['await knex.schema.alterTable("users", (t) => { t.integer("n").notNullable(); });', ["required-column users.n"]],
  ['await knex.schema.alterTable("users", (t) => { t.integer("n").notNullable().defaultTo(0); });', []],
  ['await knex.schema.alterTable("users", (t) => { t.text("n").alter(); });', ["type-change users.n"]],
  [
    'await knex.schema.createTable("t", (t) => { t.text("n").notNullable().index(); }).dropTable("u");',
    ["drop-table u"],
  ],
  ['await Promise.all(["a", "b"].map((name) => knex.schema.dropTable(name)));', ["drop-table a", "drop-table b"]],
  ['await knex("users").del();', ["delete-all users"]],
  ['await knex("users").del().where({ id: 1 }); new Map().delete("a");', ["data-rewrite users"]],
  ['await knex.raw("ALTER TABLE ?? DROP ??", ["users", "a"]); knex.raw("now()");', ["drop-column users.a"]],
]);

const typeorm = (body: string) => `export class Next1700000000000 implements MigrationInterface {
  name = "Next1700000000000";
  public async up(runner: QueryRunner): Promise<void> { ${body} }
  public async down(runner: QueryRunner): Promise<void> { await runner.query("DROP TABLE posts"); }
}`;

tool("TypeORM", "src/migration/1700000000000-Next.ts", typeorm, [
  ['await runner.query(`ALTER TABLE "users" DROP COLUMN "email"`);', ["drop-column users.email"]],
  ['await runner.dropColumn("users", "email");', ["drop-column users.email"]],
  ['await runner.dropTable("users", true);', ["drop-table users"]],
  ['await runner.renameColumn("users", "a", "b");', ["rename-column users.a"]],
  ['await runner.addColumn("users", new TableColumn({ name: "n", type: "int" }));', ["required-column users.n"]],
  ['await runner.addColumn("users", new TableColumn({ name: "n", type: "int", isNullable: true }));', []],
]);

tool(
  "Sequelize",
  "migrations/20260101000000-next.js",
  (body) => `module.exports = { async up(queryInterface) { ${body} }, down: (q) => q.dropTable("posts") };`,
  [
    ['await queryInterface.removeColumn("users", "email", { transaction });', ["drop-column users.email"]],
    ['await queryInterface.addColumn("users", "n", { type: INTEGER, allowNull: false });', ["required-column users.n"]],
    ['await queryInterface.addColumn("users", "n", INTEGER);', []],
  ],
);

tool("Kysely", "migrations/0002-next.ts", (body) => `export async function up(db: Kysely<unknown>) { ${body} }`, [
  ['await db.schema.alterTable("users").dropColumn("email").execute();', ["drop-column users.email"]],
  [
    'await db.schema.alterTable("users").addColumn("n", "int", (c) => c.notNull()).execute();',
    ["required-column users.n"],
  ],
  ["await sql`DROP TABLE users`.execute(db);", ["drop-table users"]],
]);

const goose = (body: string) => `package migrations
func init() { goose.AddMigration(forth, back) }
func forth(tx *sql.Tx) error { ${body}; return nil }
func back(tx *sql.Tx) error { tx.Exec("DROP TABLE posts"); return nil }
`;

tool("SQL in Go", "db/migrations/00002_next.go", goose, [
  ["_, err := tx.Exec(`alter table users drop column email`)", ["drop-column users.email"]],
  ['q := "DELETE FROM users"; q += " WHERE id = 1"; tx.Exec(q)', ["data-rewrite users"]],
  ['for _, t := range []string{"a"} { tx.Exec(fmt.Sprintf("DROP TABLE %s", t)) }', ["drop-table a"]],
  ['log.Printf("DROP TABLE users"); describe("Drop table users")', []],
  ['db.Migrator().DropColumn(&User{}, "email")', ["drop-column {User}.email"]],
]);

tool(
  "SQL in Java",
  "src/main/java/db/migration/V2__Next.java",
  (body) => `class V2__Next extends BaseJavaMigration { public void migrate(Context c) { ${body} } }`,
  [['try (var s = c.statement()) { s.execute("DROP TABLE " + "users"); }', ["drop-table users"]]],
);

tool(
  "Liquibase XML",
  "db/changelog/changes.xml",
  (body) => `<databaseChangeLog><changeSet id="1" author="a">${body}</changeSet></databaseChangeLog>`,
  [
    ['<dropColumn tableName="users" columnName="email"/>', ["drop-column users.email"]],
    ['<!-- <dropTable tableName="users"/> --><rollback><dropTable tableName="users"/></rollback>', []],
    [
      '<addColumn tableName="users"><column name="n"><constraints nullable="false"/></column></addColumn>',
      ["required-column users.n"],
    ],
    ['<delete tableName="users"><where>id = 1</where></delete>', ["data-rewrite users"]],
    ["<sql><![CDATA[TRUNCATE users]]></sql>", ["delete-all users"]],
    ["<dropTable", ["unreadable"]],
  ],
);

tool(
  "Liquibase YAML",
  "db/changelog/changes.yaml",
  (body) =>
    `databaseChangeLog:\n  - changeSet:\n      id: 1\n      changes:\n        - ${body}\n      rollback:\n        - dropTable: {tableName: a}\n`,
  [
    ["dropTable: {tableName: users}", ["drop-table users"]],
    [
      "addColumn: {tableName: users, columns: [column: {name: n, constraints: {nullable: False}}]}",
      ["required-column users.n"],
    ],
    ["sql: {sql: TRUNCATE users}", ["delete-all users"]],
    ["sql: TRUNCATE users", ["delete-all users"]],
    ["dropTable: {", ["unreadable"]],
  ],
);

describe("a migration in code", () => {
  it("names the line of the statement within a string", async () => {
    const findings = await findingsOn({}, { "migrations/2_a.go": goose("tx.Exec(`\nSELECT 1;\nDROP TABLE users`)") });
    expect(findings.map(({ line }) => line)).toEqual([5]);
  });

  it("does not pass silently in a language that is not read", async () => {
    const report = await reportOn(
      { "a.txt": "" },
      { "priv/repo/migrations/20260101000000_a.exs": "drop table(:users)\n" },
    );
    expect(report.findings).toMatchObject([{ check: "migration", rule: "unreadable", level: "medium" }]);
  });

  it("ends quickly when helpers multiply", async () => {
    const helpers = Array.from({ length: 40 }, (_, n) => `const f${n} = () => { f${n + 1}(); f${n + 1}(); };`);
    expect(await hazardsOf({}, { "migrations/2_a.js": `${helpers.join("\n")}\n${knex("f0();")}` })).toEqual([
      "unreadable",
    ]);
  });

  it("lists none of its boilerplate as symbols", async () => {
    const report = await reportOn({ "a.txt": "" }, { "alembic/versions/ab12_next.py": alembic("pass") });
    expect(report.symbols).toEqual([]);
  });

  it("is not the code that runs migrations", async () => {
    const runner = 'package db\nfunc Migrate() { tx.Exec("TRUNCATE schema_version") }\n';
    expect(await findingsOn({}, { "db/migrate.go": runner })).toEqual([]);
  });
});

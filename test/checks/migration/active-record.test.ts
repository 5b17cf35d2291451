import { describe, expect, it } from "vitest";
import { reportOn } from "../../support/report.js";
import { findingsOn, hazardsOf } from "./findings.js";

const RAILS = "db/migrate/20260102000000_next.rb";
const rails = (body: string, method = "change") => `class Next < ActiveRecord::Migration[8.0]
  def ${method}
    ${body}
  end

  def down
    drop_table :orders
  end

  def patiently
    yield
  end

  def tidy
    remove_column :users, :nick
  end
end
`;
const RAILS_BEFORE = { "db/migrate/20260101000000_first.rb": rails("create_table(:users) { |t| t.string :email }") };

describe("Rails", () => {
  it.each<[string, string[]]>([
    ["safety_assured { remove_column :users, :email, :string }", ["drop-column users.email"]],
    ["%w[a b].freeze.each { |name| drop_table name }", ["drop-table a", "drop-table b"]],
    ["tidy", ["drop-column users.nick"]],
    ["patiently { drop_table :users }", ["drop-table users"]],
    ["drop_table(:users) { |t| t.string :email, null: false }", ["drop-table users"]],
    ["%i[a b].each { |name| remove_column :users, name }", ["drop-column users.a", "drop-column users.b"]],
    ["change_table(:users) { |t| t.remove :a; t.rename :b, :c }", ["drop-column users.a", "rename-column users.b"]],
    ["change_table(:users) { |t| t.integer :age, null: false }", ["required-column users.age"]],
    ["reversible { |way| way.up { drop_table :a }; way.down { drop_table :b } }", ["drop-table a"]],
    ["revert { add_column :users, :a, :text }", ["unreadable"]],
    ["create_table(:posts, force: true) { |t| t.references :user, null: false; t.timestamps; t.index :a }", []],
    ["create_table :users, force: true", ["drop-table users"]],
    ["add_column :users, :admin, :boolean, null: false, default: false", []],
    ["add_reference :users, :team", ["blocking-index users"]],
    ["add_reference :users, :team, index: { algorithm: :concurrently }, foreign_key: { validate: false }", []],
    ["remove_reference :users, :team", ["drop-column users.team_id"]],
    ["add_timestamps :users, null: true", []],
    ["add_timestamps :users", ["required-column users.created_at", "required-column users.updated_at"]],
    ["add_index :users, :email, algorithm: :concurrently", []],
    ["add_foreign_key :users, :teams", ["constraint users"]],
    ["change_column_null :users, :email, false", ["constraint users.email"]],
    ["change_column_null :users, :email, true", []],
    ["change_column :users, :email, :text", ["type-change users.email"]],
    ['change_column :users, :email, :string, default: ""', []],
    ["execute <<~SQL.squish\n ALTER TABLE users\n DROP COLUMN email\n SQL", ["drop-column users.email"]],
    ["LineItem.delete_all", ["delete-all line_items"]],
    ["User.where(email: nil).delete_all", ["data-rewrite users"]],
    ["User.find_each { |user| user.update!(email: '') }", ["data-rewrite users"]],
    ["Rails.cache.delete('users')", []],
  ])("reads %s", async (body, expected) => {
    expect((await hazardsOf(RAILS_BEFORE, { [RAILS]: rails(body) })).sort()).toEqual(expected);
  });

  it("gives no row to the migration or the schema's dump", async () => {
    const schema = (column: string) =>
      `ActiveRecord::Schema[8.0].define(version: 1) do\n  create_table "users" do |t|\n${column}  end\nend\n`;
    const edits = { [RAILS]: rails("add_column :users, :bio, :text", "up"), "db/schema.rb": schema('t.text "bio"\n') };
    const report = await reportOn({ "db/schema.rb": schema("") }, edits);
    expect(report.findings.map(({ message }) => message)).toEqual(["Adds `users.bio`."]);
    expect(report.symbols).toEqual([]);
  });
});

const LARAVEL = "database/migrations/2026_01_02_000000_next.php";
const laravel = (body: string) => `<?php
use Illuminate\\Database\\Migrations\\Migration;

return new class extends Migration {
    public function up(): void { ${body} }
    public function down(): void { Schema::drop('orders'); }
};
`;
const onUsers = (body: string) => `Schema::table('users', function (Blueprint $table) { $table->${body}; });`;
const LARAVEL_BEFORE = {
  "database/migrations/2026_01_01_000000_first.php": laravel(
    "Schema::create('users', fn ($table) => $table->string('email')->nullable());",
  ),
};

describe("Laravel", () => {
  it.each<[string, string[]]>([
    [onUsers("dropColumn(['a', 'b'])"), ["drop-column users.a", "drop-column users.b"]],
    [onUsers("dropSoftDeletes()"), ["drop-column users.deleted_at"]],
    [onUsers("renameColumn('email', 'mail')"), ["rename-column users.email"]],
    [onUsers("text('bio')"), ["required-column users.bio"]],
    [onUsers("text('bio')->nullable(); $table->timestamps(); $table->boolean('on')->default(false)"), []],
    [onUsers("foreignIdFor(Team::class)->constrained()"), ["constraint users", "required-column users.team_id"]],
    [onUsers("text('email')->nullable()->change()"), ["type-change users.email"]],
    [onUsers("string('email')->change()"), ["constraint users.email"]],
    [onUsers("index('email')"), ["blocking-index users"]],
    ["Schema::connection('old')->dropIfExists('users');", ["drop-table users"]],
    ["Schema::rename('users', 'people');", ["rename-table users"]],
    ["Schema::create('posts', function ($table) { $table->id(); $table->string('slug')->unique(); });", []],
    ["DB::statement('ALTER TABLE `users` DROP COLUMN `email`');", ["drop-column users.email"]],
    ["DB::table('users')->delete();", ["delete-all users"]],
    ["$old = DB::table('users'); $old->whereNull('email'); $old->delete();", ["data-rewrite users"]],
    ["User::query()->update(['email' => '']);", ["data-rewrite users"]],
    ["Role::create(['name' => 'editor']); Storage::disk('a')->delete('b');", []],
  ])("reads %s", async (body, expected) => {
    expect((await hazardsOf(LARAVEL_BEFORE, { [LARAVEL]: laravel(body) })).sort()).toEqual(expected);
  });
});

describe("Doctrine", () => {
  it.each<[string, string[]]>([
    ["$this->addSql('ALTER TABLE users DROP email');", ["drop-column users.email"]],
    ["$table = $schema->getTable('users'); $table->dropColumn('email');", ["drop-column users.email"]],
    ["$schema->getTable('users')->addColumn('bio', 'text', ['notnull' => false]);", []],
    ["$schema->dropTable('users');", ["drop-table users"]],
  ])("reads %s", async (body, expected) => {
    const text = `<?php
use Doctrine\\Migrations\\AbstractMigration;
final class Version20260102000000 extends AbstractMigration {
    public function up(Schema $schema): void { ${body} }
    public function down(Schema $schema): void { $this->addSql('DROP TABLE orders'); }
}`;
    expect(await hazardsOf({}, { "migrations/Version20260102000000.php": text })).toEqual(expected);
  });
});

describe("code that still names a dropped column", () => {
  const rubyModel = (line: string) => `class User < ApplicationRecord\n  ${line}\nend\n`;
  it.each<[string, string, number[]]>([
    ["app/models/user.rb", rubyModel("validates :email, presence: true"), [2]],
    ["app/models/user.rb", rubyModel('self.ignored_columns += ["email"]'), []],
    ["app/models/user.rb", rubyModel("def email = account.email"), []],
    ["app/models/team.rb", "class Team < ApplicationRecord\n  validates :email\nend\n", []],
    ["app/views/users/show.html.erb", "<%= @user.email %>\n", [1]],
    ["app/jobs/mail.rb", "User.find_by(email: address)\n", [1]],
    [
      "app/Models/User.php",
      "<?php\nclass User extends Model\n{\n  protected $fillable = [\n    'email',\n  ];\n}",
      [5],
    ],
    ["app/Jobs/Mail.php", "<?php\nUser::where('email', $address)->first();\n", [2]],
    ["resources/views/user.blade.php", "{{ $user->email }}\n", [1]],
  ])("%s: %s", async (path, text, lines) => {
    const [finding] = await findingsOn({ [path]: text }, { [RAILS]: rails("remove_column :users, :email") });
    expect(finding?.evidence.map(({ line }) => line)).toEqual(lines);
  });
});

it.each([
  ["'mysql'", "false", "medium"],
  ["env('DB_CONNECTION', 'mysql')", "env('DB_STRICT', false)", "medium"],
  ["'mysql'", "true", "high"],
  ["'pgsql'", "false", "high"],
])("Laravel's required column on %s with strict mode %s is %s", async (connection, strict, level) => {
  const settings = `<?php return [
  'default' => ${connection},
  'connections' => [
    'pgsql' => ['driver' => 'pgsql'],
    'mysql' => [
      'driver' => 'mysql',
      'strict' => ${strict},
    ],
    'old' => [
      'driver' => 'mysql',
      'strict' => false,
    ],
  ],
];`;
  const next = { "database/migrations/2026_01_02_000000_next.php": laravel(onUsers("text('bio')")) };
  const findings = await findingsOn({ ...LARAVEL_BEFORE, "config/database.php": settings }, next);
  expect(findings).toMatchObject([{ rule: "required-column", level }]);
});

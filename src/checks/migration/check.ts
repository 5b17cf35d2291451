import type { ClassifiedFile, ClassifiedFiles } from "../../diff/files/classify-files.js";
import type { ChangedFile } from "../../model/report.js";
import { defineCheck } from "../check.js";
import { mayDeclareSchema, schemaFormatOf } from "./drift/schema-files.js";
import { formatOf, isInMigrationFolder, isOwnMigration, versionOf } from "./paths.js";
import { RULES } from "./rules.js";

function filesToRead({ inside, kinds }: ClassifiedFiles): ClassifiedFile[] {
  const isMigration = (path: string | undefined): boolean => path !== undefined && isOwnMigration(path, kinds);
  return inside.filter(({ path, previousPath }) => isMigration(path) || isMigration(previousPath));
}

const schemaFiles = ({ inside, kinds }: ClassifiedFiles): ClassifiedFile[] =>
  inside.filter(({ path }) => mayDeclareSchema(path) && !/test|vendored|ignored/.test(kinds.of(path)));

const isNumberedCode = (path: string): boolean => formatOf(path) === "code" && versionOf(path) !== undefined;

/** A dump of the schema repeats the migrations that come with it. Alone, it may be what is run. */
const mirrorsMigrations = (path: string, changed: readonly ChangedFile[]): boolean =>
  schemaFormatOf(path) === "sql" && changed.some((file) => formatOf(file.path) && versionOf(file.path));

export const migration = defineCheck({
  id: "migration",
  rules: RULES,
  reads: (path, changed) =>
    mirrorsMigrations(path, changed) ||
    (path.endsWith(".sql") &&
      (isInMigrationFolder(path) || formatOf(path.replace(/down\.sql$/, "up.sql")) === "sql")) ||
    isNumberedCode(path) ||
    /(?:^|\/)(?:db\/(?:schema\.rb|structure\.sql)|[^/]*\.prisma)$/.test(path),
  isBoilerplate: (path) =>
    isNumberedCode(path) ||
    schemaFormatOf(path) === "rails" ||
    (formatOf(path) === "code" && path.includes("/versions/")),
  concerns: ({ files }) => filesToRead(files).length > 0 || schemaFiles(files).length > 0,
  async run(context) {
    const { reviewMigrations } = await import("./review.js");
    return reviewMigrations(context, filesToRead(context.files), schemaFiles(context.files));
  },
});

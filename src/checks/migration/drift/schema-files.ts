/** The files in which a project declares its schema, by their paths. Each goes with one kind of migration. */
const SCHEMA_FILES = {
  prisma: /\.prisma$/,
  python: /(?:^|\/)(?:models?|tables|orm)(?:\/.*)?\.py$/,
  drizzle: /(?:^|\/)(?:[\w.-]*schemas?(?:\/[^/]+)?|[\w-]+\.sql)\.[jt]s$/,
  rails: /(?:^|\/)db\/schema\.rb$/,
  efCore: /ModelSnapshot\.cs$/,
  sql: /(?:^|\/)(?:schema|structure)\.sql$/,
};

export type SchemaFormat = keyof typeof SCHEMA_FILES;

export const schemaFormatOf = (path: string): SchemaFormat | undefined =>
  (Object.keys(SCHEMA_FILES) as SchemaFormat[]).find((format) => SCHEMA_FILES[format].test(path));

export const mayDeclareSchema = (path: string): boolean => schemaFormatOf(path) !== undefined;

/** A tool writes these from the migrations. */
export const isSchemaDump = (path: string): boolean => SCHEMA_FILES.rails.test(path) || SCHEMA_FILES.efCore.test(path);

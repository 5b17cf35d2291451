const DATA_FILE = /\.(?:sql|proto|graphqls?|gql|prisma|avsc|thrift|xsd|wsdl|json|ya?ml|xml|toml|properties|tf)$/i;

// Records name these in passing, and they change with every upgrade.
const MANIFEST =
  /(?:^|\/)(?:(?:package|composer|deno|[jt]sconfig[\w.-]*)\.json|pom\.xml|(?:Cargo|pyproject|[\w.]*versions)\.toml|[\w.-]*lock\.\w+)$/;

/** Whether it is a migration, a schema, a specification or configuration: not code, yet something that a record can decide. */
export function isDataFile(path: string): boolean {
  return DATA_FILE.test(path) && !MANIFEST.test(path);
}

import type { FileKind } from "../../model/report.js";

export const isProtobuf = (path: string): boolean => path.endsWith(".proto");

export const isGraphql = (path: string): boolean => /\.(?:graphqls?|gql)$/.test(path);

const NEVER_OPENAPI =
  /(?:^|\/)(?:package|composer|[jt]sconfig[\w.]*|[\w.]*[.-]lock)\.\w+$|(?:^|\/)(?:\.github|locales?|langs?|i18n|translations?)\//;

/** A description of an API, or a part of one, may have any name. */
export const mayBeOpenApi = (path: string): boolean => /\.(?:ya?ml|json)$/.test(path) && !NEVER_OPENAPI.test(path);

/** A generated schema still states the contract. */
export const isOwn = (kind: FileKind): boolean => kind !== "test" && kind !== "vendored" && kind !== "ignored";

const SETTINGS_FILE =
  /(?:^|\/)(?:application\.(?:properties|ya?ml)|microprofile-config\.properties|appsettings\.json|(?:\.?env\.(?:example|sample|template|dist)|(?:example|sample)\.env))$/;

/** A file that lists an application's settings. One for a single profile or environment only overrides them. */
export const isSettingsFile = (path: string): boolean => SETTINGS_FILE.test(path);

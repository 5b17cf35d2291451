import { loadFiles } from "../../../graph/codebase.js";
import type { CheckContext } from "../../check.js";

const LARAVEL_MIGRATION = /^((?:.*\/)?)database\/migrations\/.*\.php$/;
const SETTINGS_FILES = ["config/database.php", "app/Config/database.php"];

// A value stands alone, or as the fallback of an environment variable.
const DEFAULT_CONNECTION = /^\s*["']default["']\s*=>\s*(?:env\([^,)]*,\s*)?["'](mysql|mariadb)["']/m;
const STRICT = /^\s*["']strict["']\s*=>\s*(?:env\([^,)]*,\s*)?(\w+)/m;
const DRIVER = /["']driver["']\s*=>/;

/**
 * Whether a Laravel migration runs on MySQL outside strict mode, by the base branch's settings.
 * That gives a required column an empty value, in the existing rows and in every insert that leaves it out.
 */
export async function fillsRequiredColumns(migration: string, { change, sources }: CheckContext): Promise<boolean> {
  const application = LARAVEL_MIGRATION.exec(migration)?.[1];
  if (application === undefined) return false;
  const paths = SETTINGS_FILES.map((path) => application + path).filter((path) => change.base.files.has(path));
  const settings = await loadFiles(sources, change.base, paths);
  return settings.some(({ source }) => isLenient(source.text));
}

function isLenient(settings: string): boolean {
  const name = DEFAULT_CONNECTION.exec(settings)?.[1];
  const fromConnection = name && settings.split(new RegExp(`^\\s*["']${name}["']\\s*=>`, "m"))[1];
  // The second driver is the next connection's.
  const connection = fromConnection?.split(DRIVER, 2).join("") ?? "";
  return STRICT.exec(connection)?.[1] === "false";
}

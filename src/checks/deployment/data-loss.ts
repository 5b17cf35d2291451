import { folderOf } from "../../languages/toolkit/folders.js";
import { locationOf, type Part, type PartEdit } from "./parts.js";
import type { DeploymentDraft } from "./rules.js";

/** The endings of the resource types whose destruction loses data, whatever the provider. */
const HOLDS_DATA = new RegExp(
  `_(?:${[
    "db_instance|database|database_(?:instance|cluster)|(?:rds|docdb|neptune|redshift|msk|alloydb|elasticache|memorydb)_cluster",
    "(?:sql|mssql|mysql|postgresql)_(?:flexible_)?server|cosmosdb_account|(?:spanner|bigtable|redis|filestore)_instance",
    "(?:dynamodb|bigquery|bigtable|storage)_table|bigquery_dataset|(?:opensearch|elasticsearch)_domain|replication_group",
    "bucket|storage_(?:account|container|share)|volume|(?:compute|managed)_disk|file_system|volume_claim(?:_v1)?",
    "sqs_queue|kinesis_stream|kms_(?:crypto_)?key|key_vault|backup_vault|cognito_user_pool|secretsmanager_secret",
  ].join("|")})$`,
);

/** Settings that protect a resource, with the value that does. */
const PROTECTIONS: Readonly<Record<string, string>> = {
  "lifecycle.prevent_destroy": "true",
  deletion_protection: "true",
  deletion_protection_enabled: "true",
  "settings.deletion_protection_enabled": "true",
  enable_deletion_protection: "true",
  disable_api_termination: "true",
  purge_protection_enabled: "true",
  force_destroy: "false",
};

const typeOf = ({ name }: Part): string => name.split(".", 1)[0] ?? "";
const settingOf = (part: Part, key: string): string | undefined =>
  part.settings.find((setting) => setting.key === key)?.value;

/** Whether it is a block that keeps a resource's data when the resource leaves the configuration. */
export function keepsData(block: Part): boolean {
  return block.name === "moved" || (block.name === "removed" && settingOf(block, "lifecycle.destroy") === "false");
}

/** What an edit does to data, if anything. `keepers` are the blocks at the head that keep data. */
export function dataLoss(edit: PartEdit, keepers: readonly Part[]): DeploymentDraft | undefined {
  const { before, after } = edit;
  if (!before) return undefined;
  const isGone = !after || (settingOf(after, "count") === "0" && settingOf(before, "count") !== "0");
  if (isGone && HOLDS_DATA.test(typeOf(before)) && !keepers.some((block) => isAbout(block, before))) {
    return {
      rule: "data-removed",
      about: `${before.file} ${before.name}`,
      message: `Removes \`${before.name}\`, so the next apply destroys it with its data.`,
      remedy: "To rename it add a `moved` block, and to keep it a `removed` block with `destroy = false`.",
      ...locationOf(edit),
    };
  }
  const key =
    after && Object.keys(PROTECTIONS).find((name) => protects(before, name) && protects(after, name) === false);
  if (!key) return undefined;
  return {
    rule: "protection-off",
    about: `${after.file} ${after.name}`,
    message: `\`${after.name}\` can now be deleted: \`${key}\` no longer protects it.`,
    file: after.file,
    line: after.settings.find((setting) => setting.key === key)?.line ?? after.line,
  };
}

function isAbout(block: Part, resource: Part): boolean {
  const from = settingOf(block, "from")?.replace(/\[[^[\]]*\]/g, "") ?? "";
  // From another folder, a resource is addressed through its module.
  return folderOf(block.file) === folderOf(resource.file) ? from === resource.name : from.endsWith(`.${resource.name}`);
}

/** Undefined when an expression decides. */
function protects(part: Part, key: string): boolean | undefined {
  const value = settingOf(part, key)?.replaceAll('"', "");
  // Google's provider protects by default. Nothing is destroyed by force unless it says so.
  if (value === undefined)
    return key === "force_destroy" || (key === "deletion_protection" && part.name.startsWith("google_"));
  return value === "true" || value === "false" ? value === PROTECTIONS[key] : undefined;
}
